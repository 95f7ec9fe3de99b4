// The scatter plot: its frame, its points and their labels.

import { frame, marksNote, Scale } from "./axes.js";
import { countOf } from "./data.js";
import { byID, svg } from "./dom.js";
import { INK } from "./parts.js";
import { placePoints, pointPaths, stepsAlong } from "./points.js";

/** @import { Point } from "./points.js" */
/** @import { View } from "./view.js" */
/** @typedef {{x: number, y: number, width: number}} Label the left end of its baseline, and its width */

export class Scatter {
	/** @param {View} view */
	constructor(view) {
		this.view = view;
		this.box = byID("plot", HTMLElement);
		this.width = 0;
		this.x = this.y = new Scale([], {});
		/** @type {Point[]} Those within the frame. */
		this.points = [];
		view.on("rows", () => this.draw());
		view.on("selection", () => this.drawRings());
		view.on("hover", () => this.drawHalo());
		// On paper the picture is only scaled.
		new ResizeObserver(() => view.isPrinting || this.box.clientWidth === this.width || this.draw()).observe(this.box);
	}

	draw() {
		const { view } = this;
		const [across, up] = [view.axis("x"), view.axis("y")];
		const plottable = view.rows.filter((row) => across.column.has(row) && up.column.has(row));
		const [x, y] = [Scale.along(across, plottable, view.costUnit), Scale.along(up, plottable, view.costUnit)];
		const box = { width: this.box.clientWidth, height: this.box.clientHeight };
		const axes = frame(x, y, box);
		const placed = placePoints(view, x, y);
		const steps = stepsAlong(view, placed, x, y);
		Object.assign(this, { x, y, width: box.width, points: placed.filter((point) => x.clamp(point.x) === point.x && y.clamp(point.y) === point.y) });

		for (const layer of this.box.querySelectorAll(":scope > svg")) layer.setAttribute("viewBox", `0 0 ${box.width} ${box.height}`);
		const line = svg("path", { d: steps, fill: "none", stroke: "#7b8696", "stroke-width": 1.25 });
		byID("scatter", SVGElement).replaceChildren(axes, line, ...pointPaths(view.designs, this.points), this.tags());
		byID("x-log", HTMLInputElement).checked = x.log;
		byID("y-log", HTMLInputElement).checked = y.log;
		byID("reset-zoom", HTMLElement).hidden = !across.range && !up.range;
		byID("plot-empty", HTMLElement).hidden = this.points.length > 0;
		byID("plot-notes", HTMLElement).textContent = this.notes(steps.includes("H"), placed.length);
		this.drawRings();
		this.drawHalo();
	}

	/**
	 * @param {boolean} hasSteps
	 * @param {number} placed how many rows have a place on the axes
	 */
	notes(hasSteps, placed) {
		const { view } = this;
		const rows = this.points.map((point) => point.row);
		const [sized, objectives] = [view.numericColumn("points"), view.front.objectives.length];
		return [
			hasSteps && "The line follows the best that the front offers in these two figures.",
			hasSteps && objectives > 2 && `The front has ${objectives} objectives, so its designs off the line win in another.`,
			hasSteps && view.rows.length < view.held.length && "It is the front of all designs, so some that pass the filters may lie beyond the line.",
			sized ? `Larger points have more ${sized.name}.` : "The large points are the shortlist.",
			placed > rows.length && `Outside the zoom: ${countOf(placed - rows.length, "design")}.`,
			view.rows.length > placed && `Not drawn, for lack of a value on these axes: ${countOf(view.rows.length - placed, "design")}.`,
			...[...new Set([view.axis("x").column, view.axis("y").column])].map((column) => marksNote(column, rows)),
		]
			.filter(Boolean)
			.join(" ");
	}

	/** @param {number} row */
	pointOf(row) {
		return this.points.find((point) => point.row === row);
	}

	/** Each label takes the first place around its point that is in the frame and clear of the others, and if it can of the shortlist and nearer to no other design of it. */
	tags() {
		const shortlist = this.points.filter(({ row }) => this.view.designs.isShortlisted(row));
		const gap = (/** @type {Label} */ { x, y, width }, /** @type {Point} */ point) => Math.hypot(Math.max(x - point.x, point.x - x - width, 0), y - 4 - point.y);
		/** @type {Label[]} */
		const taken = shortlist.map(({ x, y }) => ({ x: x - 2, y: y + 4, width: 4 }));
		const pointsTaken = taken.length;
		const isFree = (/** @type {Label} */ { x, y, width }, /** @type {Label[]} */ others) =>
			x > this.x.from &&
			x + width < this.x.to &&
			y > this.y.to + 4 &&
			y < this.y.from &&
			others.every((other) => Math.abs(other.y - y) > 13 || other.x > x + width + 4 || x > other.x + other.width + 4);
		const layer = svg("g", { "font-size": 12, "font-weight": 700, fill: INK, "stroke-linejoin": "round" });
		for (const { row, text } of this.view.fronts.length > 1 ? [] : this.view.front.tags) {
			const point = this.pointOf(row);
			if (!point) continue;
			const width = 7.5 * text.length;
			const places = [-14, 24, -30, 40, -46, 56].flatMap((dy) => [-12 - width, 12].map((dx) => ({ x: point.x + dx, y: point.y + dy, width })));
			const clear = places.filter((box) => isFree(box, taken));
			const place = clear.find((box) => shortlist.every((other) => gap(box, other) >= gap(box, point) - 2)) ?? clear[0] ?? places.find((box) => isFree(box, taken.slice(pointsTaken)));
			if (!place) continue;
			taken.push(place);
			const [x, anchor] = place.x < point.x ? [place.x + width, "end"] : [place.x, "start"];
			layer.append(
				svg("line", { x1: point.x, y1: point.y, x2: x, y2: place.y - 4, stroke: INK, "stroke-width": 0.75 }),
				svg("text", { x, y: place.y, "text-anchor": anchor, stroke: "#fff", "stroke-width": 4, "paint-order": "stroke" }, text),
			);
		}
		return layer;
	}

	drawRings() {
		const points = this.view.selected.flatMap((row) => this.pointOf(row) ?? []);
		const rings = points.map(({ x, y, r }) => svg("circle", { cx: x, cy: y, r: r + 4, fill: "none", stroke: INK, "stroke-width": 1.5 }));
		byID("rings", SVGElement).replaceChildren(...rings);
	}

	drawHalo() {
		const point = this.pointOf(this.view.hovered);
		byID("halo", SVGElement).replaceChildren(point ? svg("circle", { cx: point.x, cy: point.y, r: point.r + 6 }) : "");
	}
}
