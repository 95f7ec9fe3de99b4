// The curves of a design under more and more damage, drawn from the table that holds their figures.

import { frame, Scale } from "./axes.js";
import { html, svg } from "./dom.js";

/** @typedef {{removed: number, value: number, low: number, high: number}} Estimate */

const CURVE_BOX = { width: 330, height: 220 };

/** @param {Element} evidence */
export function drawFailures(evidence) {
	const points = [...evidence.querySelectorAll("tr[data-removed]")].map((line) => (/** @type {string} */ name) => Number(line.getAttribute(`data-${name}`)));
	const survival = points.map((read) => ({ removed: read("removed"), value: read("survival"), low: read("survival-low"), high: read("survival") }));
	const throughput = points
		.filter((read) => read("throughput") >= 0)
		.map((read) => ({ removed: read("removed"), value: read("throughput"), low: read("low"), high: read("high") }));
	const figures = [curve("Trials that stay connected (%)", survival), curve("Mean throughput (Gb/s)", throughput)].flat();
	if (figures.length > 0) evidence.querySelector("summary")?.after(html("div", { class: "multiples curves" }, ...figures));
}

/**
 * @param {string} title
 * @param {Estimate[]} estimates
 */
function curve(title, estimates) {
	if (estimates.length === 0) return [];
	const x = new Scale([], { title: "Removed (%)", log: false, range: [0, 1.08 * estimates[estimates.length - 1].removed] });
	const y = new Scale([], { title, log: false, range: [0, 1.08 * Math.max(...estimates.map(({ high }) => high)) || 1] });
	const plot = svg("svg", { viewBox: `0 0 ${CURVE_BOX.width} ${CURVE_BOX.height}`, role: "img", "aria-label": title }, frame(x, y, CURVE_BOX));
	const line = svg("polyline", { points: estimates.map(({ removed, value }) => `${x.pixel(removed)},${y.pixel(value)}`).join(" ") });
	const marks = estimates.flatMap(({ removed, value, low, high }) => [
		svg("path", { d: `M${x.pixel(removed)},${y.clamp(y.pixel(low))}V${y.pixel(high)}` }),
		svg("circle", { cx: x.pixel(removed), cy: y.pixel(value), r: 3 }),
	]);
	plot.append(svg("g", { class: "series", stroke: "#2563eb", fill: "#2563eb" }, line, ...marks));
	return [html("figure", {}, plot)];
}
