// What the pointer does in the plot: it tells of the designs under it, adds one to the comparison, and zooms.

import { byID } from "./dom.js";
import { pointsAt } from "./points.js";
import { Tip } from "./tip.js";

/** @import { Spot } from "./points.js" */
/** @import { Scatter } from "./scatter.js" */

/** In pixels. A drag is a box with both sides, or one long side. Anything less is a click that slipped. */
const LEAST_SIDE = 24;
const LEAST_LONG_SIDE = 60;

/** @param {Scatter} scatter */
export function connectPointer(scatter) {
	const { view, box } = scatter;
	const [tip, brush] = [new Tip(view, box), byID("brush", SVGElement)];
	/** @type {Spot | null} */
	let start = null;

	const spotOf = (/** @type {PointerEvent} */ event) => {
		const { left, top } = box.getBoundingClientRect();
		return { x: event.clientX - left, y: event.clientY - top };
	};
	const pointAt = (/** @type {Spot | null} */ spot) => {
		const points = spot ? pointsAt(view.designs, scatter.points, spot) : [];
		view.hover(points[0]?.row ?? -1);
		tip.show(points);
		return points;
	};
	const endDrag = () => {
		start = null;
		brush.removeAttribute("d");
	};

	box.addEventListener("pointerdown", (event) => {
		if (event.button !== 0 || tip.contains(event.target)) return;
		start = spotOf(event);
		box.setPointerCapture(event.pointerId);
	});
	box.addEventListener("pointermove", (event) => {
		const spot = spotOf(event);
		if (start) brush.setAttribute("d", isDrag(start, spot) ? `M${start.x},${start.y}H${spot.x}V${spot.y}H${start.x}Z` : "");
		else if (!tip.isPinned) pointAt(spot);
	});
	box.addEventListener("pointerup", (event) => {
		const [pressed, released] = [start, spotOf(event)];
		endDrag();
		if (!pressed) return;
		if (isDrag(pressed, released)) {
			zoom(scatter, pressed, released);
			return;
		}
		const points = pointAt(pressed);
		if (points.length > 0) view.select([...view.selected, points[0].row]);
		if (points.length > 1) tip.pin(points);
	});
	box.addEventListener("pointercancel", endDrag);
	box.addEventListener("pointerleave", (event) => event.pointerType !== "mouse" || tip.isPinned || pointAt(null));
	document.addEventListener("keydown", (event) => event.key === "Escape" && pointAt(null));
	view.on("rows", () => tip.show([]));
	byID("reset-zoom", HTMLElement).addEventListener("click", () => view.set({ zoom: "" }));
}

/**
 * @param {Spot} a
 * @param {Spot} b
 */
function isDrag(a, b) {
	const sides = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
	return Math.min(...sides) >= LEAST_SIDE || Math.max(...sides) >= LEAST_LONG_SIDE;
}

/**
 * Zooms to the box between two corners. A side that is hardly there leaves its axis as it is.
 * @param {Scatter} scatter
 * @param {Spot} a
 * @param {Spot} b
 */
function zoom(scatter, a, b) {
	const ends = /** @type {const} */ (["x", "y"]).flatMap((name) => {
		const scale = scatter[name];
		const pixels = Math.abs(a[name] - b[name]) >= LEAST_SIDE ? [a[name], b[name]] : [scale.from, scale.to];
		return pixels.map((pixel) => Number(scale.valueAt(pixel).toPrecision(6))).sort((low, high) => low - high);
	});
	scatter.view.set({ zoom: ends });
}
