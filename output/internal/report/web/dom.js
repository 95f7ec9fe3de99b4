// Elements are built from text nodes and attributes only, so that no name can become markup.

/** @import { Designs, Marker, Column } from "./data.js" */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
	for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
	element.append(...children);
	return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
	return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
	return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function byID(id, type) {
	const element = document.getElementById(id);
	if (!(element instanceof type)) throw new Error(`no ${type.name} #${id}`);
	return element;
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
	const element = html("button", { type: "button", ...attributes }, ...children);
	element.addEventListener("click", action);
	return element;
}

/**
 * Replaces an element's children, and gives the focus back to the one with the same data-key.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function redraw(parent, children) {
	const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
	parent.replaceChildren(...children);
	const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
	if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * A marker's outline as path data, for SVG and canvas alike.
 * @param {Marker} marker
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
export function markerPath(marker, x, y, r) {
	if (!marker.outline) return `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0Z`;
	return `M${marker.outline.map(([dx, dy]) => `${x + r * dx},${y - r * dy}`).join("L")}Z`;
}

/** @param {Marker} marker */
export function swatch(marker) {
	const shape = svg("path", { d: markerPath(marker, 6, 6, 4.5), fill: marker.colour });
	return svg("svg", { class: "swatch", viewBox: "0 0 12 12", "aria-hidden": "true" }, shape);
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
