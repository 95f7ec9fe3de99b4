// The points of the scatter plot. They are in the same SVG as the axes, so the two scale together in print and in a saved file.

import { Scale } from "./axes.js";
import { ON_FRONT } from "./data.js";
import { svg } from "./dom.js";
import { outlineOf, paintOf } from "./parts.js";

/** @import { Designs } from "./data.js" */
/** @import { View } from "./view.js" */
/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{row: number, x: number, y: number, r: number}} Point */

/** In pixels: how far the pointer reaches, and how near two points lie if they cannot be told apart. */
const REACH = 14;
const OVERLAP = 3;

/**
 * Places the rows that both axes can show, within the frame or not.
 * @param {View} view
 * @param {Scale} x
 * @param {Scale} y
 * @returns {Point[]}
 */
export function placePoints(view, x, y) {
	const [across, up, sized] = [view.axis("x").column, view.axis("y").column, view.numericColumn("points")];
	const size = sized && Scale.along({ column: sized, log: null, range: null }, view.rows, "");
	const points = view.rows.map((row) => {
		const usual = view.designs.isShortlisted(row) ? 5.5 : 3;
		const r = size ? 2 + Math.round(10 * size.pixel(sized.number(row)) || 0) : usual;
		return { row, x: x.pixel(across.number(row)), y: y.pixel(up.number(row)), r };
	});
	return points.filter((point) => Number.isFinite(point.x) && Number.isFinite(point.y));
}

/**
 * Returns the points as paths, the front's last so that nothing hides them. There may be tens of thousands, so those
 * that look alike and share a spot are drawn once, and those off the front that look alike are one path.
 * @param {Designs} designs
 * @param {Point[]} points
 */
export function pointPaths(designs, points) {
	/** @type {Map<number, Map<number, Point>>} */
	const looks = new Map();
	for (const point of points) {
		const look = (designs.family.codes[point.row] * 10 + designs.rank(point.row)) * 100 + point.r;
		const spots = looks.get(look) ?? new Map();
		looks.set(look, spots);
		const spot = (point.x >> 1) * 4096 + (point.y >> 1);
		if (!spots.has(spot)) spots.set(spot, point);
	}
	const groups = [...looks.values()].map((spots) => [...spots.values()]);
	return groups
		.sort(([a], [b]) => designs.rank(b.row) - designs.rank(a.row))
		.map((group) => {
			const [marker, standing] = [designs.marker(designs.family.word(group[0].row)), designs.standings[group[0].row]];
			const outline = outlineOf(marker, standing, group[0].r);
			const shapes = group.map(({ x, y }) => `M${x.toFixed(1)},${y.toFixed(1)}${outline}`);
			const paths = (standing === ON_FRONT ? shapes : [shapes.join("")]).map((d) => svg("path", { d }));
			return svg("g", { "data-standing": standing, ...paintOf(marker, standing) }, ...paths);
		});
}

/**
 * Returns the point nearest to a spot, if it is within reach, and all that overlap it. The one that is seen on top comes first.
 * @param {Designs} designs
 * @param {Point[]} points
 * @param {Spot} spot
 */
export function pointsAt(designs, points, spot) {
	const distance = (/** @type {Spot} */ a, /** @type {Spot} */ b) => Math.hypot(a.x - b.x, a.y - b.y);
	const near = points.filter((point) => Math.max(Math.abs(point.x - spot.x), Math.abs(point.y - spot.y)) <= REACH + OVERLAP);
	near.sort((a, b) => distance(a, spot) - distance(b, spot));
	if (near.length === 0 || distance(near[0], spot) > REACH) return [];
	// A large point covers the small ones beside its centre.
	const overlapping = near.filter((point) => distance(point, near[0]) <= OVERLAP || distance(point, spot) <= point.r);
	const isOnTop = (/** @type {Point} */ point) => designs.standings[point.row] === ON_FRONT && distance(point, spot) <= point.r;
	const depth = (/** @type {Point} */ point) => (isOnTop(point) ? -1 : Math.floor(distance(point, near[0])));
	return overlapping.sort((a, b) => depth(a) - depth(b) || designs.rank(a.row) - designs.rank(b.row));
}

/**
 * Returns path data for the steps along the best that the front offers in the two axes alone.
 * @param {View} view
 * @param {Point[]} points
 * @param {Scale} x
 * @param {Scale} y
 */
export function stepsAlong(view, points, x, y) {
	const [betterAcross, betterUp] = [view.axis("x").column.better, view.axis("y").column.better];
	if (view.fronts.length > 1 || !betterAcross || !betterUp) return "";
	// These turn the pixels so that lower is better.
	const across = betterAcross === "lower" ? 1 : -1;
	const down = betterUp === "higher" ? 1 : -1;
	const best = points.filter(({ row }) => view.designs.standings[row] === ON_FRONT);
	let [path, record] = ["", Infinity];
	for (const point of best.sort((a, b) => across * (a.x - b.x) || down * (a.y - b.y))) {
		if (down * point.y >= record) continue;
		const [left, top] = [x.clamp(point.x), y.clamp(point.y)];
		path += path ? `H${left}V${top}` : `M${left},${top}`;
		record = down * point.y;
	}
	return path;
}
