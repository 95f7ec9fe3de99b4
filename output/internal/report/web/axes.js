// Scales, ticks and the frame that every plot has.

import { svg } from "./dom.js";

/** @import { Column } from "./data.js" */

/** Values that span this ratio get a logarithmic axis, as in figure_axes.go. */
const LOG_RATIO = 20;

export class Scale {
	/**
	 * @param {Column} column
	 * @param {number[]} rows
	 * @param {boolean | null} log null to let the values decide
	 */
	constructor(column, rows, log) {
		let [low, high] = [Infinity, -Infinity];
		for (const row of rows) {
			const value = column.number(row);
			if (Number.isNaN(value) || (log && value <= 0)) continue;
			[low, high] = [Math.min(low, value), Math.max(high, value)];
		}
		this.column = column;
		this.log = log ?? (low > 0 && high >= LOG_RATIO * low && low < high);
		if (low > high) [low, high] = [1, 10];
		[low, high] = [this.warp(low), this.warp(high)];
		const margin = (high - low) * 0.07 || (this.log ? 0.3 : Math.abs(low) * 0.1 || 1);
		this.low = low - margin;
		this.high = high + margin;
		/** The pixels of the two ends. */
		this.from = 0;
		this.to = 1;
	}

	/** @param {number} value */
	warp(value) {
		return this.log ? Math.log10(value) : value;
	}

	/** @param {number} warped */
	unwarp(warped) {
		return this.log ? 10 ** warped : warped;
	}

	/** @param {number} value */
	pixel(value) {
		return this.from + ((this.warp(value) - this.low) / (this.high - this.low)) * (this.to - this.from);
	}

	/**
	 * It is not finite for a value that the axis cannot show.
	 * @param {number} row
	 */
	pixelOf(row) {
		return this.pixel(this.column.number(row));
	}

	/** @param {number} pixel */
	valueAt(pixel) {
		return this.unwarp(this.low + ((pixel - this.from) / (this.to - this.from)) * (this.high - this.low));
	}

	/** @param {number} most */
	ticks(most) {
		const [low, high] = [this.unwarp(this.low), this.unwarp(this.high)];
		const ticks = this.log && high > 8 * low ? ratioTicks(low, high, most) : evenTicks(Math.max(low, 0), high, most);
		return ticks.filter((tick) => !this.column.isWhole || Number.isInteger(tick));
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
	return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(12)));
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
 * @param {string} costUnit
 */
export function frame(x, y, { width, height }, costUnit) {
	const yTicks = y.ticks(Math.max(4, height / 55));
	const widest = Math.max(2, ...yTicks.map((tick) => tickFormat.format(tick).length));
	[x.from, x.to] = [12 + 7 * widest, width - 10];
	[y.from, y.to] = [height - 44, 28];
	const group = svg("g", { class: "frame" });
	for (const tick of x.ticks(Math.max(4, width / 90))) {
		const at = x.pixel(tick);
		group.append(svg("line", { x1: at, x2: at, y1: y.from, y2: y.to }));
		group.append(svg("text", { x: at, y: y.from + 17, "text-anchor": "middle" }, tickFormat.format(tick)));
	}
	for (const tick of yTicks) {
		const at = y.pixel(tick);
		group.append(svg("line", { x1: x.from, x2: x.to, y1: at, y2: at }));
		group.append(svg("text", { x: x.from - 7, y: at + 4, "text-anchor": "end" }, tickFormat.format(tick)));
	}
	const title = (/** @type {Scale} */ scale) => scale.column.title(costUnit) + (scale.log ? ", log scale" : "");
	group.append(
		svg("path", { d: `M${x.from},${y.to}V${y.from}H${x.to}` }),
		svg("text", { class: "title x", x: (x.from + x.to) / 2, y: height - 6, "text-anchor": "middle" }, title(x)),
		svg("text", { class: "title y", x: 0, y: 14 }, title(y)),
	);
	return group;
}

/**
 * Says how many of the values on an axis are not exact.
 * @param {Column} column
 * @param {number[]} rows
 */
export function marksNote(column, rows) {
	const count = rows.filter((row) => column.marked.has(row)).length;
	const kind = { "≈": "sampled", "≥": "a lower bound", "≤": "an upper bound" }[column.mark];
	const share = count === rows.length ? "every point" : `${count.toLocaleString("en-US")} of the points`;
	return count ? `${column.mark} ${column.heading} is ${kind} for ${share}.` : "";
}

/**
 * Draws again whenever an element's width changes.
 * @param {Element} element
 * @param {() => void} draw
 */
export function followWidth(element, draw) {
	let width = element.clientWidth;
	new ResizeObserver(() => {
		if (element.clientWidth === width) return;
		width = element.clientWidth;
		requestAnimationFrame(draw);
	}).observe(element);
}
