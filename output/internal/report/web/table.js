// The table of the designs that pass the filters, a page at a time.

import { countOf, formatNumber } from "./data.js";
import { button, byID, columnOptions, html, nameplate, redraw } from "./dom.js";

/** @import { Column, Designs } from "./data.js" */
/** @import { View } from "./view.js" */

const PAGE_ROWS = 12;

/** A simulated figure stands beside the calculated one. */
const USUAL_COLUMNS = ["endpoints", "cost", "throughput_gbps", "sim_throughput_gbps", "worst_throughput_gbps", "latency_ns", "sim_latency_ns", "diameter"];

export class Table {
	/** @param {View} view */
	constructor(view) {
		this.view = view;
		/** @type {Column | null} Without one, rows go by standing, the shortlist first, and then along the plot. */
		this.sortedBy = null;
		this.direction = 1;
		this.page = 0;
		/** @type {number[]} */
		this.rows = [];
		/** @type {Column[]} */
		this.added = [];
		this.body = byID("table-body", HTMLElement);
		view.on("rows", () => this.sort());
		view.on("selection", () => this.followSelection());
		view.on("hover", () => this.markRows());
		this.body.addEventListener("pointerleave", () => view.hover(-1));
		byID("previous", HTMLElement).addEventListener("click", () => this.turnTo(this.page - 1));
		byID("next", HTMLElement).addEventListener("click", () => this.turnTo(this.page + 1));
		const adder = byID("add-column", HTMLSelectElement);
		adder.append(...columnOptions(view.designs.columns.filter((column) => column !== view.designs.topology)));
		adder.addEventListener("change", () => {
			this.added.push(view.designs.column(adder.value));
			adder.value = "";
			this.turnTo(this.page);
		});
	}

	columns() {
		const { designs, fronts, x, y, rules } = this.view;
		const usual = [...USUAL_COLUMNS, ...fronts[0].objectives].map((name) => designs.column(name));
		const all = new Set([...usual, x.column, y.column, ...rules.map((rule) => rule.column), ...this.added]);
		return [...all].filter((column) => !column.isEmpty);
	}

	/** Nulls come last, whichever the direction. */
	sort() {
		const { designs, rows, x } = this.view;
		const column = this.sortedBy ?? x.column;
		const ranks = new Map(column.texts.toSorted(new Intl.Collator("en", { numeric: true }).compare).map((text, i) => [text, i]));
		const keys = new Float64Array(designs.standings.length);
		for (const row of rows) {
			const key = column.isNumeric ? column.number(row) : (ranks.get(column.word(row)) ?? 0);
			keys[row] = column.has(row) ? this.direction * key : Number.MAX_VALUE;
		}
		const byStanding = Number(!this.sortedBy);
		const standings = designs.standings.map((standing, row) => (designs.isShortlisted(row) ? -1 : standing));
		this.rows = rows.toSorted((a, b) => byStanding * (standings[a] - standings[b]) || keys[a] - keys[b]);
		this.turnTo(0);
	}

	/** @param {Column | null} column */
	sortBy(column) {
		const bestFirst = column?.better === "higher" ? -1 : 1;
		this.direction = column && column === this.sortedBy ? -this.direction : bestFirst;
		this.sortedBy = column;
		this.sort();
	}

	/** Turns to the row of a point that was just picked in the plot. */
	followSelection() {
		const at = this.view.selected.includes(this.view.hovered) ? this.rows.indexOf(this.view.hovered) : -1;
		const page = at < 0 ? this.page : Math.floor(at / PAGE_ROWS);
		if (page === this.page) this.markRows();
		else this.turnTo(page);
	}

	/** @param {number} page */
	turnTo(page) {
		const { designs, held, fronts, costUnit } = this.view;
		this.page = page;
		const columns = this.columns();
		const [start, end] = [page * PAGE_ROWS, Math.min((page + 1) * PAGE_ROWS, this.rows.length)];
		redraw(byID("table-head", HTMLElement), [
			html("th", { class: "text", "aria-label": "Compare" }),
			this.header(designs.topology, "Design", ""),
			this.header(null, "Standing", ""),
			...columns.map((column) => this.header(column, column.heading, column.unitWith(costUnit))),
		]);
		this.body.replaceChildren(...this.rows.slice(start, end).map((row) => this.line(row, columns)));
		this.markRows();

		const total = fronts.reduce((sum, front) => sum + front.total, 0);
		const thinned = total > held.length ? `, thinned from ${formatNumber(total)} with the whole front kept` : "";
		byID("tally", HTMLElement).textContent = `${formatNumber(this.rows.length)} of ${countOf(held.length, "design")}${thinned}`;
		byID("range", HTMLElement).textContent = end ? `${formatNumber(start + 1)}–${formatNumber(end)}` : "";
		byID("previous", HTMLButtonElement).disabled = page === 0;
		byID("next", HTMLButtonElement).disabled = end >= this.rows.length;
	}

	/**
	 * @param {Column | null} column
	 * @param {string} heading
	 * @param {string} unit
	 */
	header(column, heading, unit) {
		const order = column !== this.sortedBy ? "none" : this.direction > 0 ? "ascending" : "descending";
		const attributes = { "data-key": column?.name ?? "standing", title: column?.meaning ?? "" };
		const sorter = button(attributes, () => this.sortBy(column), html("span", {}, heading), html("small", {}, unit));
		return html("th", { class: column?.isNumeric ? "" : "text", scope: "col", "aria-sort": order }, sorter);
	}

	/**
	 * @param {number} row
	 * @param {Column[]} columns
	 */
	line(row, columns) {
		const { designs } = this.view;
		const line = html(
			"tr",
			{ "data-row": row },
			html("td", { class: "text" }, html("input", { type: "checkbox", "aria-label": `Compare ${designs.topology.word(row)}` })),
			html("td", { class: "text" }, nameplate(designs, row)),
			html("td", { class: "text", title: designs.column("why").word(row) }, standingBadge(designs, row)),
			...columns.map((column) => html("td", { class: column.isNumeric ? "" : "text", "data-column": column.name }, column.text(row))),
		);
		line.addEventListener("pointerenter", () => this.view.hover(row));
		line.addEventListener("click", () => this.view.toggle(row));
		return line;
	}

	markRows() {
		for (const line of this.body.querySelectorAll("tr")) {
			const row = Number(line.dataset.row);
			line.classList.toggle("hovered", row === this.view.hovered);
			for (const box of line.querySelectorAll("input")) box.checked = this.view.selected.includes(row);
		}
	}
}

/**
 * @param {Designs} designs
 * @param {number} row
 */
export function standingBadge(designs, row) {
	return html("span", { class: `badge ${["good", "", "bad", ""][designs.standings[row]]}` }, designs.standingName(row));
}
