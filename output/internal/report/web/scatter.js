// The scatter plot: its frame, its labels, and what the pointer does in it.

import { followWidth, frame, marksNote, Scale } from "./axes.js";
import { countOf } from "./data.js";
import { byID, html, nameplate, svg } from "./dom.js";
import { paintPoints, placePoints, rowNear, stepsAlong } from "./points.js";

/** @import { Point } from "./points.js" */
/** @import { View } from "./view.js" */
/** @typedef {{x: number, y: number}} Spot */

/** A pointer that moves fewer pixels than this has clicked, not dragged. */
const LEAST_DRAG = 8;

export class Scatter {
	/** @param {View} view */
	constructor(view) {
		this.view = view;
		this.box = byID("plot", HTMLElement);
		this.x = this.y = new Scale(view.x.column, [], null);
		/** @type {Point[]} */
		this.points = [];
		/** @type {Spot | null} */
		this.dragStart = null;
		view.on("rows", () => this.draw());
		view.on("selection", () => this.drawRings());
		view.on("hover", () => this.drawHover());
		followWidth(this.box, () => this.draw());
		this.box.addEventListener("pointerdown", (event) => this.press(event));
		this.box.addEventListener("pointermove", (event) => this.move(event));
		this.box.addEventListener("pointerup", (event) => this.release(event));
		this.box.addEventListener("pointercancel", () => this.endDrag());
		this.box.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && view.hover(-1));
	}

	draw() {
		const { view } = this;
		const plottable = view.rows.filter((row) => view.x.column.has(row) && view.y.column.has(row));
		this.x = new Scale(view.x.column, plottable, view.x.log);
		this.y = new Scale(view.y.column, plottable, view.y.log);
		byID("x-log", HTMLInputElement).checked = this.x.log;
		byID("y-log", HTMLInputElement).checked = this.y.log;
		const axes = frame(this.x, this.y, this.box.getBoundingClientRect(), view.costUnit);
		this.points = placePoints(view, this.x, this.y);
		const steps = stepsAlong(view, this.points);
		byID("axes", SVGElement).replaceChildren(axes, svg("path", { class: "steps", d: steps }));
		paintPoints(byID("points", HTMLCanvasElement), view, this.points);
		byID("plot-empty", HTMLElement).hidden = this.points.length > 0;
		byID("plot-notes", HTMLElement).textContent = this.notes(steps.includes("H"));
		this.drawTags();
		this.drawRings();
		this.drawHover();
	}

	/** @param {boolean} hasSteps */
	notes(hasSteps) {
		const { view } = this;
		const rows = this.points.map((point) => point.row);
		const missing = view.rows.length - rows.length;
		const objectives = view.fronts[0].objectives.length;
		return [
			hasSteps && "The line follows the best that the front offers in these two figures.",
			hasSteps && objectives > 2 && `The front has ${objectives} objectives, so its designs off the line win in another.`,
			view.markerSize && `Larger points have more ${view.markerSize.name}.`,
			missing > 0 && `Not drawn, for lack of a value on these axes: ${countOf(missing, "design")}.`,
			...[...new Set([view.x.column, view.y.column])].map((column) => marksNote(column, rows)),
		]
			.filter(Boolean)
			.join(" ");
	}

	/** @param {number} row */
	pointOf(row) {
		return this.points.find((point) => point.row === row);
	}

	/** Each label takes the first place around its point that is in the frame and clear of the others. */
	drawTags() {
		const tags = this.view.fronts.length > 1 ? [] : this.view.fronts[0].tags;
		/** @type {{x: number, y: number, width: number}[]} */
		const taken = [];
		const layer = byID("tags", SVGElement);
		layer.replaceChildren();
		for (const { row, text } of tags) {
			const point = this.pointOf(row);
			if (!point) continue;
			const width = 7 * text.length;
			const places = [-14, 24, -30, 40, -46, 56].flatMap((dy) => [-12 - width, 12].map((dx) => ({ x: point.x + dx, y: point.y + dy, width })));
			const place =
				places.find(
					({ x, y }) =>
						x > this.x.from &&
						x + width < this.x.to &&
						y > this.y.to + 4 &&
						y < this.y.from &&
						taken.every((other) => Math.abs(other.y - y) > 14 || other.x > x + width + 4 || x > other.x + other.width + 4),
				) ?? places[0];
			taken.push(place);
			const [x, anchor] = place.x < point.x ? [place.x + width, "end"] : [place.x, "start"];
			layer.append(svg("line", { x1: point.x, y1: point.y, x2: x, y2: place.y - 4 }), svg("text", { x, y: place.y, "text-anchor": anchor }, text));
		}
	}

	drawRings() {
		const points = this.view.selected.flatMap((row) => this.pointOf(row) ?? []);
		byID("rings", SVGElement).replaceChildren(...points.map(({ x, y, r }) => svg("circle", { cx: x, cy: y, r: r + 4 })));
	}

	drawHover() {
		const { designs, hovered, x, y, markerSize } = this.view;
		const point = this.pointOf(hovered);
		const tip = byID("tip", HTMLElement);
		tip.hidden = !point;
		byID("halo", SVGElement).replaceChildren(point ? svg("circle", { cx: point.x, cy: point.y, r: point.r + 6 }) : "");
		if (!point) return;
		const columns = new Set([x.column, y.column, markerSize ?? x.column, ...designs.frontOf(hovered).objectives.map((name) => designs.column(name))]);
		const figures = [...columns].flatMap((column) => [html("dt", {}, column.heading), html("dd", {}, designs.figure(column, hovered))]);
		tip.replaceChildren(nameplate(designs, hovered), html("dl", {}, ...figures), html("small", {}, designs.standingName(hovered)));
		const left = Math.min(point.x + 16, this.box.clientWidth - tip.offsetWidth);
		const above = point.y > this.box.clientHeight / 2;
		tip.style.translate = `${Math.max(0, left)}px ${above ? point.y - 16 - tip.offsetHeight : point.y + 16}px`;
	}

	/** @param {PointerEvent} event */
	spotOf(event) {
		const { left, top } = this.box.getBoundingClientRect();
		return { x: event.clientX - left, y: event.clientY - top };
	}

	/** @param {PointerEvent} event */
	press(event) {
		if (event.button !== 0) return;
		this.dragStart = this.spotOf(event);
		this.box.setPointerCapture(event.pointerId);
	}

	/** @param {PointerEvent} event */
	move(event) {
		const [start, spot] = [this.dragStart, this.spotOf(event)];
		if (start) byID("brush", SVGElement).setAttribute("d", `M${start.x},${start.y}H${spot.x}V${spot.y}H${start.x}Z`);
		else this.view.hover(rowNear(this.view, this.points, spot));
	}

	endDrag() {
		this.dragStart = null;
		byID("brush", SVGElement).removeAttribute("d");
	}

	/** @param {PointerEvent} event */
	release(event) {
		const [start, spot] = [this.dragStart, this.spotOf(event)];
		this.endDrag();
		if (!start) return;
		if (Math.hypot(spot.x - start.x, spot.y - start.y) >= LEAST_DRAG) {
			this.limit(this.x, start.x, spot.x);
			this.limit(this.y, start.y, spot.y);
			this.view.update();
			return;
		}
		const row = rowNear(this.view, this.points, spot);
		this.view.hover(row);
		if (row >= 0) this.view.toggle(row);
	}

	/**
	 * Turns one side of a dragged box into a filter.
	 * @param {Scale} scale
	 * @param {number[]} pixels
	 */
	limit(scale, ...pixels) {
		const values = pixels.map((pixel) => Number(scale.valueAt(pixel).toPrecision(5)));
		Object.assign(this.view.ruleFor(scale.column), { low: Math.min(...values), high: Math.max(...values) });
	}
}
