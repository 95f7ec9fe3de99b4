// The points of the scatter plot, on a canvas, since there may be tens of thousands.

import { Scale } from "./axes.js";
import { DOMINATED, LEFT_OUT, ON_FRONT, UNSAFE } from "./data.js";
import { markerPath } from "./dom.js";

/** @import { Marker } from "./data.js" */
/** @import { View } from "./view.js" */
/** @typedef {{row: number, x: number, y: number, r: number}} Point */

/**
 * Places the rows that both axes can show.
 * @param {View} view
 * @param {Scale} x
 * @param {Scale} y
 * @returns {Point[]}
 */
export function placePoints(view, x, y) {
	const size = view.markerSize && new Scale(view.markerSize, view.rows, null);
	const points = view.rows.map((row) => {
		const usual = view.designs.isShortlisted(row) ? 5.5 : 3;
		return { row, x: x.pixelOf(row), y: y.pixelOf(row), r: size ? 2 + Math.round(10 * size.pixelOf(row) || 0) : usual };
	});
	return points.filter((point) => Number.isFinite(point.x) && Number.isFinite(point.y));
}

/**
 * Draws one point on a canvas of its own, from which it is stamped.
 * @param {Marker} marker
 * @param {number} standing
 * @param {number} r
 */
export function stampOf(marker, standing, r) {
	const half = Math.ceil(1.3 * r + 2);
	const stamp = document.createElement("canvas");
	stamp.width = stamp.height = Math.ceil(2 * half * devicePixelRatio);
	const pen = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
	pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, stamp.width / 2, stamp.height / 2);
	pen.fillStyle = pen.strokeStyle = marker.colour;
	const shape = new Path2D(standing === UNSAFE ? `M${-r},${-r}L${r},${r}M${-r},${r}L${r},${-r}` : markerPath(marker, 0, 0, r));
	pen.globalAlpha = [1, 0.35, 0.55, 0.55][standing];
	if (standing === ON_FRONT || standing === DOMINATED) pen.fill(shape);
	if (standing === ON_FRONT) pen.strokeStyle = "#111827";
	if (standing !== DOMINATED) pen.stroke(shape);
	return stamp;
}

/**
 * Paints the front last, so that nothing hides it. Points that look alike and share a spot are painted once.
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 * @param {Point[]} points
 */
export function paintPoints(canvas, { designs }, points) {
	canvas.width = canvas.clientWidth * devicePixelRatio;
	canvas.height = canvas.clientHeight * devicePixelRatio;
	const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
	for (const standing of [LEFT_OUT, UNSAFE, DOMINATED, ON_FRONT]) {
		/** @type {Map<number, {stamp: HTMLCanvasElement, spots: Set<number>}>} */
		const looks = new Map();
		for (const { row, x, y, r } of points) {
			if (designs.standings[row] !== standing) continue;
			const key = designs.family.codes[row] * 100 + r;
			const look = looks.get(key) ?? { stamp: stampOf(designs.marker(designs.family.word(row)), standing, r), spots: new Set() };
			looks.set(key, look);
			const spot = (x >> 1) * 4096 + (y >> 1);
			if (look.spots.has(spot)) continue;
			look.spots.add(spot);
			const half = look.stamp.width / 2;
			pen.drawImage(look.stamp, Math.round(x * devicePixelRatio - half), Math.round(y * devicePixelRatio - half));
		}
	}
}

/**
 * Returns the row of the point within reach of a spot, or -1. One on the front wins a near tie.
 * @param {View} view
 * @param {Point[]} points
 * @param {{x: number, y: number}} spot
 */
export function rowNear({ designs }, points, spot) {
	let [nearest, least] = [-1, 14];
	for (const { row, x, y } of points) {
		const distance = Math.hypot(x - spot.x, y - spot.y) + [-4, 0, 1, 1][designs.standings[row]];
		if (distance < least) [nearest, least] = [row, distance];
	}
	return nearest;
}

/**
 * Returns path data for the steps along the best that the front offers in the two axes alone.
 * @param {View} view
 * @param {Point[]} points
 */
export function stepsAlong(view, points) {
	if (view.fronts.length > 1 || !view.x.column.better || !view.y.column.better) return "";
	// These turn the pixels so that lower is better.
	const across = view.x.column.better === "lower" ? 1 : -1;
	const down = view.y.column.better === "higher" ? 1 : -1;
	const best = points.filter(({ row }) => view.designs.standings[row] === ON_FRONT);
	let [path, record] = ["", Infinity];
	for (const { x, y } of best.sort((a, b) => across * (a.x - b.x) || down * (a.y - b.y))) {
		if (down * y >= record) continue;
		path += path ? `H${x}V${y}` : `M${x},${y}`;
		record = down * y;
	}
	return path;
}
