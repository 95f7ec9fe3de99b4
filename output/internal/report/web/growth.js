// The plots of how each family grows.

import { followWidth, frame, marksNote, Scale } from "./axes.js";
import { html, markerPath, svg } from "./dom.js";

/** @import { Column, Designs } from "./data.js" */

/**
 * Draws a technology's plots. Pointing at a family, in a plot or in the table, brings it out in all.
 * @param {Designs} designs
 * @param {HTMLElement} section
 * @param {number[][]} series the rows of each family
 */
export function drawGrowth(designs, section, series) {
	for (const figure of section.querySelectorAll("figure")) {
		const draw = () => drawLines(designs, figure, designs.column(figure.dataset.column ?? ""), series);
		followWidth(figure, draw);
		draw();
	}
	section.addEventListener("pointerover", ({ target }) => {
		const family = target instanceof Element && target.closest("[data-series]")?.getAttribute("data-series");
		for (const member of section.querySelectorAll("[data-series]")) {
			member.classList.toggle("faded", Boolean(family) && member.getAttribute("data-series") !== family);
		}
	});
}

/**
 * @param {Designs} designs
 * @param {HTMLElement} figure
 * @param {Column} column
 * @param {number[][]} series
 */
function drawLines(designs, figure, column, series) {
	const lines = series.map((rows) => rows.filter((row) => column.number(row) > 0)).filter((rows) => rows.length > 0);
	const all = lines.flat();
	figure.hidden = all.length === 0;
	if (figure.hidden) return;
	const endpoints = designs.column("endpoints");
	const [x, y] = [new Scale(endpoints, all, true), new Scale(column, all, true)];
	const box = { width: figure.clientWidth, height: 320 };
	const plot = svg("svg", { width: "100%", height: box.height, role: "img", "aria-label": `${column.heading} against endpoints` });
	plot.append(frame(x, y, box, designs.frontOf(all[0]).costUnit));
	for (const rows of lines) {
		const family = designs.family.word(rows[0]);
		const marker = designs.marker(family);
		const line = svg("polyline", { points: rows.map((row) => `${x.pixelOf(row)},${y.pixelOf(row)}`).join(" ") }, svg("title", {}, family));
		const dots = rows.map((row) => {
			const words = `${designs.topology.word(row)}\n${designs.figure(column, row)} with ${endpoints.text(row)} endpoints`;
			const look = { d: markerPath(marker, x.pixelOf(row), y.pixelOf(row), 3.5), fill: column.marked.has(row) ? "#fff" : marker.colour };
			return svg("path", { ...look, "data-id": designs.column("id").word(row) }, svg("title", {}, words));
		});
		plot.append(svg("g", { class: "series", stroke: marker.colour, "data-series": family }, line, ...dots));
	}
	const note = marksNote(column, all);
	figure.replaceChildren(plot, html("figcaption", {}, note && `${note} Those are hollow.`));
}
