// The table of the designs that pass the filters, a page at a time.

import { countOf, formatNumber } from "./data.js";
import { button, byID, html, redraw } from "./dom.js";
import { connectAdder, nameplate, standingBadge } from "./parts.js";
import { filteredColumns } from "./rules.js";

/** @import { Column } from "./data.js" */
/** @import { View } from "./view.js" */

const PAGE_ROWS = 12;
/** Paper has no pager, so it gets all rows, or if they would fill a book, those of many pages with the one on the screen among them. */
const PRINTED_ROWS = 40 * PAGE_ROWS;
/** How many figures fit side by side on paper, as in views_answer.go. */
const MOST_PRINTED = 7;

/** A simulated figure stands beside the calculated one. */
const USUAL_COLUMNS = ["endpoints", "cost", "worst_throughput_gbps", "throughput_gbps", "sim_throughput_gbps", "latency_ns", "sim_latency_ns", "diameter"];

export class Table {
	/** @param {View} view */
	constructor(view) {
		this.view = view;
		/** @type {number[]} The view's rows in the table's order. */
		this.rows = [];
		this.body = byID("table-body", HTMLElement);
		view.on("rows", () => this.sort());
		view.on("table", () => this.sort());
		view.on("print", () => this.draw());
		view.on("selection", () => this.markRows());
		view.on("hover", () => this.markRows());
		this.body.addEventListener("pointerleave", () => view.hover(-1));
		byID("previous", HTMLElement).addEventListener("click", () => view.set({ page: this.page - 1 }));
		byID("next", HTMLElement).addEventListener("click", () => view.set({ page: this.page + 1 }));
		const addable = view.designs.columns.filter((column) => column !== view.designs.topology);
		connectAdder("add-column", addable, (name) => view.set({ columns: [...view.list("columns"), name] }));
	}

	/** It counts from 1. */
	get page() {
		return Math.max(1, Math.min(Math.floor(Number(this.view.get("page"))) || 1, Math.ceil(this.rows.length / PAGE_ROWS)));
	}

	/** Without a column, rows go by standing, the shortlist first, and then along the plot. */
	get order() {
		const sort = this.view.get("sort");
		return { column: this.view.designs.byName.get(sort.replace(/^-/, "")) ?? null, direction: sort.startsWith("-") ? -1 : 1 };
	}

	/** Those that the table has whatever the reader adds. */
	lastingColumns() {
		const { view } = this;
		const usual = [...USUAL_COLUMNS, ...view.front.objectives].map((name) => view.designs.column(name));
		return [...usual, view.axis("x").column, view.axis("y").column, ...filteredColumns(view)];
	}

	columns() {
		const added = this.view.list("columns").flatMap((name) => this.view.designs.columns.find((column) => column.name === name) ?? []);
		return [...new Set([...this.lastingColumns(), ...added])].filter((column) => !column.isEmpty);
	}

	/** Designs that cannot be used come last, and so do nulls, whichever the direction. */
	sort() {
		const { designs, rows } = this.view;
		const { column: sortedBy, direction } = this.order;
		const column = sortedBy ?? this.view.axis("x").column;
		const [deadlock, status] = [designs.column("deadlock"), designs.column("status")];
		const places = new Map(column.texts.toSorted(new Intl.Collator("en", { numeric: true }).compare).map((text, i) => [text, i]));
		const [tiers, keys] = [new Int8Array(designs.standings.length), new Float64Array(designs.standings.length)];
		for (const row of rows) {
			const isUsable = deadlock.word(row) === "free" && status.word(row) === "ok";
			const key = column.isNumeric ? column.number(row) : (places.get(column.word(row)) ?? 0);
			tiers[row] = sortedBy ? Number(!isUsable) : designs.rank(row);
			keys[row] = column.has(row) ? direction * key : Number.MAX_VALUE;
		}
		this.rows = rows.toSorted((a, b) => tiers[a] - tiers[b] || keys[a] - keys[b] || designs.rank(a) - designs.rank(b));
		const hasUnusable = sortedBy && rows.some((row) => tiers[row]);
		byID("order", HTMLElement).textContent = hasUnusable ? "Those that are unsafe or cannot be built come last." : "";
		this.draw();
	}

	draw() {
		const { designs, held, total, isThinned, isPrinting } = this.view;
		const [columns, lasting] = [this.columns(), this.lastingColumns()];
		const length = isPrinting ? PRINTED_ROWS : PAGE_ROWS;
		const start = length * Math.floor(((this.page - 1) * PAGE_ROWS) / length);
		const end = Math.min(start + length, this.rows.length);
		redraw(byID("table-head", HTMLElement), [
			html("th", { class: "control", "aria-label": "Compare" }),
			this.header(designs.topology, "Design", false),
			this.header(null, "Standing", false),
			...columns.map((column) => this.header(column, column.heading, !lasting.includes(column))),
		]);
		this.body.replaceChildren(...this.rows.slice(start, end).map((row) => this.line(row, columns)));
		this.markRows();
		byID("table", HTMLElement).classList.toggle("wide", columns.length > MOST_PRINTED);
		for (const option of byID("add-column", HTMLElement).querySelectorAll("option")) option.disabled = columns.some(({ name }) => name === option.value);

		const thinned = isThinned ? `, thinned from ${formatNumber(total)} with the whole front kept` : "";
		byID("tally", HTMLElement).textContent = `${formatNumber(this.rows.length)} of ${countOf(held.length, "design")}${thinned}`;
		const rest = isPrinting && end - start < this.rows.length ? " only; Save CSV on the page has all" : "";
		byID("range", HTMLElement).textContent = end ? `Rows ${formatNumber(start + 1)}–${formatNumber(end)}${rest}` : "";
		byID("previous", HTMLButtonElement).disabled = start === 0;
		byID("next", HTMLButtonElement).disabled = end >= this.rows.length;
	}

	/**
	 * @param {Column | null} column
	 * @param {string} heading
	 * @param {boolean} isRemovable
	 */
	header(column, heading, isRemovable) {
		const { view, order } = this;
		const name = column?.name ?? "";
		const isSorted = column === order.column;
		const nextIsDownwards = isSorted ? order.direction > 0 : column?.better === "higher";
		const sort = () => view.set({ sort: name && nextIsDownwards ? `-${name}` : name });
		const unit = html("small", {}, column?.unitWith(view.costUnit) ?? "");
		const label = [html("span", {}, heading), unit];
		// Chromium leaves buttons out of the headings that it repeats on each sheet.
		const sorter = view.isPrinting ? html("div", {}, ...label) : button({ "data-key": name || "standing", title: column?.meaning ?? "" }, sort, ...label);
		const remove = () => view.set({ columns: view.list("columns").filter((other) => other !== name), ...(isSorted && { sort: "" }) });
		const closer = isRemovable ? button({ class: "close control", "aria-label": `Remove the column ${heading}` }, remove, "×") : "";
		const sorting = !isSorted ? "none" : order.direction > 0 ? "ascending" : "descending";
		return html("th", { class: column?.isNumeric ? "" : "text", scope: "col", "aria-sort": sorting }, sorter, closer);
	}

	/**
	 * @param {number} row
	 * @param {Column[]} columns
	 */
	line(row, columns) {
		const { designs, costUnit } = this.view;
		const cell = (/** @type {Column} */ column) =>
			html("td", { class: column.isNumeric ? "" : "words", "data-column": column.name, "data-heading": column.title(costUnit) }, column.text(row));
		const line = html(
			"tr",
			{ "data-row": row },
			html("td", { class: "control" }, html("input", { type: "checkbox", "aria-label": `Compare ${designs.topology.word(row)}, ${designs.detail(row)}` })),
			html("td", { class: "text" }, nameplate(designs, row)),
			html("td", { class: "words", title: designs.column("why").word(row) }, standingBadge(designs, row)),
			...columns.map(cell),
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
