// Scales, ticks and the frame that every plot has.

import { svg } from "./dom.js";
import { INK, QUIET } from "./parts.js";

/** @import { Column } from "./data.js" */
/** @import { Axis } from "./view.js" */

/** Values that span this ratio get a logarithmic axis, as in figure_axes.go. */
const LOG_RATIO = 20;

export class Scale {
	/**
	 * @param {number[]} values may hold NaN
	 * @param {{title?: string, isWhole?: boolean, log?: boolean | null, range?: number[] | null}} options
	 * Where log is null the values decide, and without a range the scale fits round them.
	 */
	constructor(values, { title = "", isWhole = false, log = null, range = null }) {
		let [low, high] = [Infinity, -Infinity];
		for (const value of values) {
			if (Number.isNaN(value) || (log && value <= 0)) continue;
			low = Math.min(low, value);
			high = Math.max(high, value);
		}
		this.log = log ?? (Math.min(low, range?.[0] ?? low) > 0 && high >= LOG_RATIO * low && low < high);
		this.title = this.log ? `${title}, log scale` : title;
		this.isWhole = isWhole;
		[low, high] = (range ?? (low > high ? [1, 10] : [low, high])).map((value) => this.warp(value));
		const margin = range ? 0 : (high - low) * 0.07 || (this.log ? 0.3 : Math.abs(low) * 0.1 || 1);
		this.low = low - margin;
		this.high = high + margin;
		/** The pixels of the two ends. */
		this.from = 0;
		this.to = 1;
	}

	/**
	 * @param {Axis} axis
	 * @param {number[]} rows
	 * @param {string} costUnit
	 */
	static along({ column, log, range }, rows, costUnit) {
		const values = rows.map((row) => column.number(row));
		return new Scale(values, { title: column.title(costUnit), isWhole: column.isWhole, log, range });
	}

	/** @param {number} value */
	warp(value) {
		return this.log ? Math.log10(value) : value;
	}

	/** @param {number} warped */
	unwarp(warped) {
		return this.log ? 10 ** warped : warped;
	}

	/**
	 * It is not finite for a value that the axis cannot show.
	 * @param {number} value
	 */
	pixel(value) {
		return this.from + ((this.warp(value) - this.low) / (this.high - this.low)) * (this.to - this.from);
	}

	/**
	 * The nearest pixel between the axis's ends.
	 * @param {number} pixel
	 */
	clamp(pixel) {
		return Math.min(Math.max(pixel, Math.min(this.from, this.to)), Math.max(this.from, this.to));
	}

	/** @param {number} pixel */
	valueAt(pixel) {
		return this.unwarp(this.low + ((pixel - this.from) / (this.to - this.from)) * (this.high - this.low));
	}

	/** @param {number} most */
	ticks(most) {
		const [low, high] = [this.unwarp(this.low), this.unwarp(this.high)];
		const ticks = this.log && high > 8 * low ? ratioTicks(low, high, most) : evenTicks(Math.max(low, 0), high, most);
		return ticks.filter((tick) => !this.isWhole || Number.isInteger(tick));
	}
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} most
 */
function evenTicks(low, high, most) {
	const rough = (high - low) / most;
	const power = 10 ** Math.floor(Math.log10(rough));
	const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
	const first = Math.ceil(low / step);
	return Array.from({ length: Math.min(Math.floor(high / step) - first + 1, most + 2) }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} most
 */
function ratioTicks(low, high, most) {
	const decades = Math.log10(high / low);
	const factors = 3 * decades <= most + 1 ? [1, 2, 5] : 2 * decades <= most + 1 ? [1, 3] : [1];
	const ticks = [];
	for (let power = Math.floor(Math.log10(low)); power <= Math.log10(high); power += Math.ceil(decades / most)) {
		ticks.push(...factors.map((factor) => Number(`${factor}e${power}`)));
	}
	return ticks.filter((tick) => low <= tick && tick <= high);
}

const tickFormat = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 7 });

/**
 * Fits both scales into a box, and returns the grid, the ticks and the titles.
 * @param {Scale} x
 * @param {Scale} y
 * @param {{width: number, height: number}} box
 */
export function frame(x, y, { width, height }) {
	const yTicks = y.ticks(Math.max(4, height / 55));
	const widest = Math.max(2, ...yTicks.map((tick) => tickFormat.format(tick).length));
	[x.from, x.to] = [12 + 7 * widest, width - 14];
	[y.from, y.to] = [height - 44, 28];
	const [grid, labels] = [svg("g", { stroke: "#edf0f4" }), svg("g", { fill: QUIET, "font-size": 12 })];
	for (const tick of x.ticks(Math.max(4, width / 90))) {
		const at = x.pixel(tick);
		grid.append(svg("line", { x1: at, x2: at, y1: y.from, y2: y.to }));
		labels.append(svg("text", { class: "tick x", x: at, y: y.from + 17, "text-anchor": "middle" }, tickFormat.format(tick)));
	}
	for (const tick of yTicks) {
		const at = y.pixel(tick);
		grid.append(svg("line", { x1: x.from, x2: x.to, y1: at, y2: at }));
		labels.append(svg("text", { class: "tick y", x: x.from - 7, y: at + 4, "text-anchor": "end" }, tickFormat.format(tick)));
	}
	const titles = svg(
		"g",
		{ class: "titles", fill: INK, "font-size": 13, "font-weight": 600 },
		svg("text", { x: (x.from + x.to) / 2, y: height - 6, "text-anchor": "middle" }, x.title),
		svg("text", { x: 0, y: 14 }, y.title),
	);
	return svg("g", {}, grid, svg("path", { d: `M${x.from},${y.to}V${y.from}H${x.to}`, fill: "none", stroke: "#aab3c0" }), labels, titles);
}

/**
 * Says how many of the values on an axis are not exact.
 * @param {Column} column
 * @param {number[]} rows
 */
export function marksNote(column, rows) {
	/** @type {Record<string, string>} */
	const meanings = { "≈": "sampled", "≥": "a lower bound", "≤": "an upper bound", "≤≈": "sampled, and only the worst found" };
	const notes = column.marks.slice(1).flatMap((mark) => {
		const count = rows.filter((row) => column.mark(row) === mark).length;
		const share = count === rows.length ? "every point" : `${count.toLocaleString("en-US")} of the points`;
		return count ? [`${mark} ${column.heading} is ${meanings[mark]} for ${share}.`] : [];
	});
	return notes.join(" ");
}
