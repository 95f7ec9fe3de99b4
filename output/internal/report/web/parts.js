// The pieces that the plot, the table and the comparison share.

import { DOMINATED, ON_FRONT, UNSAFE } from "./data.js";
import { byID, html, svg } from "./dom.js";

/** @import { Column, Designs, Marker } from "./data.js" */

export const INK = "#111827";
export const QUIET = "#5b6575";

/**
 * A point's outline as path data, to follow a move to its centre.
 * @param {Marker} marker
 * @param {number} standing
 * @param {number} r
 */
export function outlineOf(marker, standing, r) {
	if (standing === UNSAFE) return `m${-r},${-r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`;
	if (!marker.outline) return `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0z`;
	const steps = marker.outline.map(([x, y], i, corners) => {
		const [lastX, lastY] = corners[i - 1] ?? [0, 0];
		return `${(r * (x - lastX)).toFixed(1)},${(r * (lastY - y)).toFixed(1)}`;
	});
	return `m${steps.join(" ")}z`;
}

/**
 * The attributes that paint a point. They are no CSS, so that a saved plot has them.
 * @param {Marker} marker
 * @param {number} standing
 * @returns {Record<string, string | number>}
 */
export function paintOf({ colour }, standing) {
	if (standing === ON_FRONT) return { fill: colour, stroke: INK };
	if (standing === DOMINATED) return { fill: colour, "fill-opacity": 0.35 };
	return { fill: "none", stroke: colour, "stroke-opacity": 0.6 };
}

/**
 * A point as the legend shows it. Without a standing it has only its family's colour and shape.
 * @param {Marker} marker
 * @param {number} [standing]
 */
export function swatch(marker, standing) {
	const paint = standing === undefined ? { fill: marker.colour } : paintOf(marker, standing);
	const shape = svg("path", { d: `M6,6${outlineOf(marker, standing ?? ON_FRONT, 4.2)}`, ...paint });
	return svg("svg", { class: "swatch", width: 12, height: 12, viewBox: "0 0 12 12", "aria-hidden": "true" }, shape);
}

/**
 * @param {Designs} designs
 * @param {number} row
 */
export function standingBadge(designs, row) {
	return html("span", { class: `badge ${["good", "", "bad", ""][designs.standings[row]]}` }, designs.standingName(row));
}

/**
 * A design's name over its routing and buffers.
 * @param {Designs} designs
 * @param {number} row
 */
export function nameplate(designs, row) {
	const parameters = designs.topology.word(row).split(/(?<=,)/);
	const name = html("span", { class: "name" }, ...parameters.flatMap((part) => [part, html("wbr")]));
	const mark = swatch(designs.marker(designs.family.word(row)));
	return html("span", { class: "design" }, mark, html("span", {}, name, html("small", {}, designs.detail(row))));
}

/**
 * The options of a menu of columns, by group.
 * @param {Column[]} columns
 */
export function columnOptions(columns) {
	return [...new Set(columns.map((column) => column.group))].map((label) => {
		const members = columns.filter((column) => column.group === label);
		return html("optgroup", { label }, ...members.map((c) => html("option", { value: c.name, title: c.meaning }, c.heading)));
	});
}

/**
 * Connects a menu of columns to its button. The choice waits for that or for Enter, since each arrow key changes a menu.
 * @param {string} id of the form
 * @param {Column[]} columns
 * @param {(name: string) => void} add
 */
export function connectAdder(id, columns, add) {
	const form = byID(id, HTMLFormElement);
	const menu = /** @type {HTMLSelectElement} */ (form.elements[0]);
	menu.append(...columnOptions(columns));
	form.addEventListener("submit", (event) => {
		event.preventDefault();
		if (menu.value) add(menu.value);
		form.reset();
	});
	menu.addEventListener("keydown", (event) => {
		if (event.key !== "Enter" || !menu.value) return;
		event.preventDefault();
		form.requestSubmit();
	});
}
