// The plots of how each family grows.

import { frame, marksNote, Scale } from "./axes.js";
import { html, svg } from "./dom.js";

/** @import { Column, Designs, Line } from "./data.js" */

/** The plots keep this size, and are scaled to their place. The lines' names stand to the right of the frame. */
const GROWTH_BOX = { width: 300, height: 310 };
const NAME_ROOM = 84;
const NAME_HEIGHT = 13;

/**
 * Draws a panel's plots. Pointing at a family, in a plot or in the table, brings it out in all.
 * @param {Designs} designs
 * @param {HTMLElement} panel
 * @param {Line[]} lines
 */
export function drawGrowth(designs, panel, lines) {
	for (const figure of panel.querySelectorAll("figure")) drawLines(designs, figure, designs.column(figure.dataset.column ?? ""), lines);
	panel.addEventListener("pointerover", ({ target }) => {
		const family = target instanceof Element && target.closest("[data-series]")?.getAttribute("data-series");
		for (const member of panel.querySelectorAll("[data-series]")) {
			member.classList.toggle("faded", Boolean(family) && member.getAttribute("data-series") !== family);
		}
	});
}

/**
 * @param {Designs} designs
 * @param {HTMLElement} figure
 * @param {Column} column
 * @param {Line[]} all
 */
function drawLines(designs, figure, column, all) {
	const lines = all.map(({ colour, rows }) => ({ colour, rows: rows.filter((row) => column.number(row) > 0) })).filter(({ rows }) => rows.length > 0);
	const drawn = lines.flatMap(({ rows }) => rows);
	figure.hidden = drawn.length === 0;
	if (figure.hidden) return;
	const endpoints = designs.column("endpoints");
	const [x, y] = [endpoints, column].map((along) => Scale.along({ column: along, log: true, range: null }, drawn, designs.frontOf(drawn[0]).costUnit));
	const viewBox = `0 0 ${GROWTH_BOX.width + NAME_ROOM} ${GROWTH_BOX.height}`;
	const plot = svg("svg", { viewBox, role: "img", "aria-label": `${column.heading} against endpoints` }, frame(x, y, GROWTH_BOX));
	const spotOf = (/** @type {number} */ row) => [x.pixel(endpoints.number(row)), y.pixel(column.number(row))];
	const ends = lines.map(({ rows }) => spotOf(rows[rows.length - 1]));
	const heights = ends.map(([, height]) => height);
	const nameHeights = spreadApart(heights, y.from);
	for (const [i, { colour, rows }] of lines.entries()) {
		const family = designs.family.word(rows[0]);
		const dots = rows.map((row) => {
			const [cx, cy] = spotOf(row);
			const words = `${designs.topology.word(row)}\n${designs.figure(column, row)} with ${endpoints.text(row)} endpoints`;
			return svg("circle", { cx, cy, r: 3, fill: column.mark(row) ? "#fff" : colour, "data-id": designs.id.word(row) }, svg("title", {}, words));
		});
		const leader = svg("path", { class: "leader", d: `M${ends[i]}L${x.to + 2},${nameHeights[i]}` });
		const name = svg("text", { x: x.to + 4, y: nameHeights[i] + 4, fill: colour }, family);
		plot.append(svg("g", { class: "series", stroke: colour, "data-series": family }, leader, svg("polyline", { points: rows.map(spotOf).join(" ") }), ...dots, name));
	}
	const note = marksNote(column, drawn);
	figure.replaceChildren(plot, html("figcaption", {}, note && `${note} Those are hollow.`));
}

/**
 * Moves names down until none overlap, and then up again as far as they pass the bottom.
 * @param {number[]} heights
 * @param {number} bottom
 */
function spreadApart(heights, bottom) {
	const order = [...heights.keys()].sort((a, b) => heights[a] - heights[b]);
	const spread = [...heights];
	let last = -Infinity;
	for (const [place, i] of order.entries()) {
		last = Math.min(Math.max(heights[i], last + NAME_HEIGHT), bottom - NAME_HEIGHT * (order.length - 1 - place));
		spread[i] = last;
	}
	return spread;
}
