// Saving the table as CSV, and the plot as SVG and PNG.

import { byID, html, svg } from "./dom.js";
import { legendOf } from "./filters.js";
import { INK, QUIET } from "./parts.js";

/** @import { Column } from "./data.js" */
/** @import { Table } from "./table.js" */
/** @import { View } from "./view.js" */

const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";

/** Text that a spreadsheet would run as a formula, or take for something else. */
const MISREAD = [
	/^\s*[=+\-@]|^[\t\r]/, // a formula
	/^['#]/, // a mark of text, which is dropped, or an error such as #N/A
	/^[\d\s.,:/%$€£¥()-]+(e[+-]?\d+|[ap]m?)?$/i, // a number, a date or a time
	new RegExp(`^(?=.*\\d)[\\d\\s.,/-]*${MONTH}[\\d\\s.,/-]*$`, "i"),
	/^(true|false)$/i,
];

/** How many pixels of a saved PNG go to one of the screen, each way. */
const SHARPNESS = 2;

/**
 * @param {View} view
 * @param {Table} table
 */
export function connectSaving(view, table) {
	const name = () => view.front.title.toLowerCase().replaceAll(",", "").replace(/[^a-z0-9]+/g, "-");
	const stem = () => (view.fronts.length > 1 ? "all-sizes" : name());
	const on = (/** @type {string} */ id, /** @type {() => void} */ save) => byID(id, HTMLElement).addEventListener("click", save);
	// The byte order mark tells Excel that the text is UTF-8.
	on("save-csv", () => download(`designs-${stem()}${view.isThinned ? "-thinned" : ""}.csv`, new Blob(["\ufeff", csvOf(view, table)], { type: "text/csv" })));
	on("save-svg", () => download(`plot-${stem()}.svg`, new Blob([pictureOf(view)], { type: "image/svg+xml" })));
	on("save-png", async () => download(`plot-${stem()}.png`, await rasterOf(pictureOf(view))));
}

/**
 * @param {string} name
 * @param {Blob} content
 */
function download(name, content) {
	html("a", { download: name, href: URL.createObjectURL(content) }).click();
}

/**
 * All of the table's rows in its order, unrounded. Its own columns come first, and then the others, which say what is exact.
 * @param {View} view
 * @param {Table} table
 */
function csvOf({ designs }, table) {
	const naming = ["topology", "routing", "vcs", "buffer_flits"].map((name) => designs.column(name));
	const columns = [...new Set([...naming, ...table.columns(), ...designs.columns])];
	const cellsOf = columns.map((column) => cellWriter(column, column.type === "string" && column !== designs.id));
	const lines = table.rows.map((row) => [...cellsOf.map((cell) => cell(row)), designs.standingName(row)].join());
	return [[...columns.map(({ name }) => name), "standing"].join(), ...lines, ""].join("\r\n");
}

/**
 * @param {Column} column
 * @param {boolean} mayBeMisread such text gets an apostrophe in front
 * @returns {(row: number) => string}
 */
function cellWriter(column, mayBeMisread) {
	const guard = (/** @type {string} */ text) => {
		const guarded = mayBeMisread && MISREAD.some((pattern) => pattern.test(text)) ? `'${text}` : text;
		return /[",;\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
	};
	const cells = column.isNumeric ? column.numbers.map(String) : column.texts.map(guard);
	return (row) => cells[column.codes[row]] ?? "";
}

/**
 * The plot as an SVG file, with its title above it, and its legend and notes below.
 * @param {View} view
 */
function pictureOf(view) {
	const [margin, lineHeight] = [16, 18];
	const scatter = byID("scatter", SVGSVGElement);
	const { width, height } = scatter.viewBox.baseVal;
	const content = svg("g", { transform: `translate(${margin} ${margin})`, "font-size": 12, fill: INK });
	let bottom = 0;
	/** Sets items side by side, and starts a new line where one would not fit. */
	const flow = (/** @type {{text: string, icon?: SVGElement}[]} */ items, /** @type {Record<string, string | number>} */ style = {}) => {
		let left = 0;
		bottom += lineHeight;
		for (const { text, icon } of items) {
			const length = 7 * text.length + (icon ? 30 : 0);
			if (left > 0 && left + length > width) [left, bottom] = [0, bottom + lineHeight];
			if (icon) content.append(svg("g", { transform: `translate(${left} ${bottom - 10})` }, icon));
			content.append(svg("text", { x: icon ? left + 16 : left, y: bottom, ...style }, text.replace(/\p{Cc}/gu, " ")));
			left += length;
		}
	};
	const linesOf = (/** @type {string} */ id) => {
		const lines = byID(id, HTMLElement).textContent?.match(new RegExp(`\\S.{0,${Math.floor(width / 7.5)}}(?=\\s|$)|\\S+`, "g")) ?? [];
		return lines.map((text) => [{ text }]);
	};

	for (const line of linesOf("view-title")) flow(line, { "font-size": 13, "font-weight": 700 });
	const layers = [...scatter.children, ...byID("rings", SVGElement).children].map((layer) => layer.cloneNode(true));
	content.append(svg("g", { transform: `translate(0 ${bottom + margin})` }, ...layers));
	bottom += margin + height;
	for (const entries of Object.values(legendOf(view))) {
		flow(entries.filter(({ count }) => count > 0).map(({ name, icon }) => ({ text: name, icon })));
	}
	for (const line of linesOf("plot-notes")) flow(line, { fill: QUIET });

	const size = { width: width + 2 * margin, height: bottom + 2 * margin };
	const attributes = { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": "Liberation Sans, Arial, Helvetica, sans-serif" };
	return new XMLSerializer().serializeToString(svg("svg", attributes, svg("rect", { ...size, fill: "#fff" }), content));
}

/**
 * @param {string} picture as SVG
 * @returns {Promise<Blob>}
 */
async function rasterOf(picture) {
	const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}` });
	await image.decode();
	const canvas = new OffscreenCanvas(SHARPNESS * image.width, SHARPNESS * image.height);
	canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
	return canvas.convertToBlob({ type: "image/png" });
}
