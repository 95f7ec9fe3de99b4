// The selected designs side by side.

import { countOf, formatNumber } from "./data.js";
import { button, byID, html, redraw } from "./dom.js";
import { nameplate, standingBadge } from "./parts.js";

/** @import { Column, Designs } from "./data.js" */
/** @import { View } from "./view.js" */
/** @typedef {(Node | string)[]} Content */

/** A simulated figure stands under the calculated one. */
const LEADING_FIGURES = [
	...["endpoints", "cost", "cost_per_endpoint", "step_seconds", "step_exposed_seconds", "step_cost"],
	...["worst_throughput_gbps", "throughput_gbps", "sim_throughput_gbps", "transactions_per_us", "sim_transactions_per_us", "headroom", "latency_ns", "sim_latency_ns"],
	...["survival", "fault_throughput_gbps", "power_w", "diameter", "tile_edge_wires", "busiest_channel"],
];

/** How many designs fit side by side on paper. */
const PRINTED_ABREAST = 4;

/** @param {View} view */
export function connectComparison(view) {
	const [everything, tables] = [byID("all-figures", HTMLInputElement), byID("comparison", HTMLElement)];
	const draw = () => {
		const rows = view.selected;
		const abreast = view.isPrinting ? PRINTED_ABREAST : rows.length;
		const groups = rows.flatMap((_, i) => (i % abreast === 0 ? [rows.slice(i, i + abreast)] : []));
		everything.checked = view.get("figures") === "all";
		byID("nothing-selected", HTMLElement).hidden = rows.length > 0;
		byID("comparing", HTMLElement).hidden = rows.length === 0;
		const hasGrown = rows.length > tables.querySelectorAll("thead th").length;
		redraw(tables, groups.map((shown) => new Comparison(view, shown).table(everything.checked)));
		if (hasGrown) tables.scrollLeft = tables.scrollWidth;
	};
	everything.addEventListener("change", () => view.set({ figures: everything.checked ? "all" : "", at: "compare" }));
	byID("clear-selection", HTMLElement).addEventListener("click", () => view.select([], "compare"));
	view.on("selection", draw);
	view.on("print", draw);
	view.on("selection", () => drawTray(view));
}

/**
 * The comparison is off the screen while designs are picked, so a tray at the screen's foot tells what went into it.
 * @param {View} view
 */
function drawTray({ designs, selected }) {
	const last = selected.at(-1);
	byID("selected-count", HTMLElement).textContent = selected.length ? String(selected.length) : "";
	byID("tray", HTMLElement).hidden = last === undefined;
	if (last === undefined) return;
	byID("last-selected", HTMLElement).textContent = `${designs.topology.word(last)} (${designs.detail(last)})`;
	byID("to-compare", HTMLElement).textContent = `Compare ${countOf(selected.length, "design")} ↓`;
}

class Comparison {
	/**
	 * @param {View} view
	 * @param {number[]} shown those of the selected rows that this table has
	 */
	constructor(view, shown) {
		this.view = view;
		this.designs = view.designs;
		this.rows = view.selected;
		this.shown = shown;
		this.oneCostUnit = new Set(this.rows.map((row) => this.designs.frontOf(row).costUnit)).size === 1;
	}

	/** @param {boolean} withEverything */
	table(withEverything) {
		const { designs, rows } = this;
		const leading = [...new Set([...LEADING_FIGURES, ...rows.flatMap((row) => designs.frontOf(row).objectives)])].map((name) => designs.column(name));
		const others = designs.columns.filter((column) => !leading.includes(column) && column.name !== "notes" && column !== designs.topology);
		const lines = [
			this.line("Standing", (row) => this.standing(row)),
			...leading.flatMap((column) => this.figures(column)),
			this.line("Parts of the cost", (row) => this.costParts(row)),
			this.line("Bisection", (row) => this.bisection(row)),
			this.line("Deadlock", (row) => deadlockVerdict(designs, row)),
			...this.figures(designs.column("notes")),
			this.line("Reproduce", (row) => reproduction(designs, row)),
			...(withEverything ? others.flatMap((column) => this.figures(column)) : []),
		];
		const headers = html("tr", {}, html("td"), ...this.shown.map((row) => this.header(row)));
		return html("table", {}, html("thead", {}, headers), html("tbody", {}, ...lines));
	}

	/**
	 * The front's title tells a design from its twin in another scenario.
	 * @param {number} row
	 */
	header(row) {
		const remove = button({ class: "close control", "aria-label": "Remove from the comparison" }, () => this.view.toggle(row, "compare"), "×");
		const plate = nameplate(this.designs, row);
		plate.lastElementChild?.append(html("small", { class: "front" }, this.designs.frontOf(row).title));
		return html("th", { scope: "col" }, html("div", {}, plate, remove));
	}

	/**
	 * @param {string} heading
	 * @param {(row: number) => Content} contentOf
	 * @param {string} title
	 */
	line(heading, contentOf, title = "") {
		return html("tr", {}, html("th", { scope: "row", title }, heading), ...this.shown.map((row) => html("td", {}, ...contentOf(row))));
	}

	/**
	 * The best value is bold, and each is set against the first design's.
	 * @param {Column} column
	 */
	figures(column) {
		const known = this.rows.filter((row) => column.has(row));
		if (known.length === 0) return [];
		const comparable = column.better !== "" && (this.oneCostUnit || !column.priced);
		const values = known.map((row) => column.rounded(row));
		const best = new Set(values).size > 1 && (column.better === "lower" ? Math.min(...values) : Math.max(...values));
		const contentOf = (/** @type {number} */ row) => [
			html(comparable && column.rounded(row) === best ? "b" : "span", {}, this.designs.figure(column, row)),
			html("span", { class: "change" }, comparable ? changeFrom(column.rounded(this.rows[0]), column.rounded(row)) : ""),
		];
		return [this.line(column.heading, contentOf, column.meaning)];
	}

	/** @param {number} row */
	standing(row) {
		const { designs, view } = this;
		const why = designs.column("why").word(row);
		const content = [standingBadge(designs, row), html("small", {}, why.slice(why.indexOf(": ") + 2))];
		const winner = designs.dominators[row];
		if (winner < 0) return content;
		const name = `${designs.topology.word(winner)}, ${designs.detail(winner)}`;
		const add = button({ class: "plain dominator", title: "Add it to the comparison" }, () => view.select([...view.selected, winner], "compare"), name);
		return [...content, html("small", {}, "It loses to ", add)];
	}

	/**
	 * The bars share a scale, if the costs share a unit.
	 * @param {number} row
	 */
	costParts(row) {
		const cost = this.designs.column("cost");
		if (!cost.has(row)) return ["–"];
		const longest = Math.max(...(this.oneCostUnit ? this.rows : [row]).map((other) => cost.number(other) || 0));
		const [bar, list] = [html("div", { class: "bar" }), html("dl", { class: "parts" })];
		for (const part of ["routers", "links", "buffers"]) {
			const column = this.designs.column(`cost_${part}`);
			const share = Math.round((100 * column.number(row)) / cost.number(row)) || 0;
			bar.append(html("i", { class: part, style: `width:${(100 * column.number(row)) / longest || 0}%` }));
			list.append(html("dt", {}, html("i", { class: part }), part), html("dd", {}, column.text(row)), html("dd", {}, `${share}%`));
		}
		return [bar, list];
	}

	/** @param {number} row */
	bisection(row) {
		const [lower, upper] = [this.designs.column("bisection_lower"), this.designs.column("bisection_upper")];
		const [low, high] = [lower.number(row), upper.number(row)];
		if (!lower.has(row) || !upper.has(row)) return [lower.has(row) ? `at least ${countOf(low, "link")}` : "–"];
		const longest = Math.max(...this.rows.map((other) => upper.number(other) || 0));
		const piece = (/** @type {string} */ kind, /** @type {number} */ links) => html("i", { class: kind, style: `width:${(100 * links) / longest || 0}%` });
		return [
			html("div", { class: "bar" }, piece("proved", low), piece("open", high - low)),
			low === high ? `exactly ${countOf(low, "link")}` : `between ${formatNumber(low)} and ${countOf(high, "link")}`,
			html("small", {}, this.designs.column("bisection_method").word(row)),
		];
	}
}

/**
 * @param {number} reference
 * @param {number} value
 */
function changeFrom(reference, value) {
	const ratio = value / reference;
	if (!Number.isFinite(ratio) || ratio === 1) return "";
	if (ratio >= 2) return `×${formatNumber(Math.round(10 * ratio) / 10)}`;
	const percent = Math.abs(100 * (ratio - 1));
	return `${ratio > 1 ? "+" : "−"}${formatNumber(Number(percent.toPrecision(percent > 99 ? 4 : 2)))}%`;
}

/**
 * @param {Designs} designs
 * @param {number} row
 * @returns {Content}
 */
function deadlockVerdict(designs, row) {
	const verdict = designs.column("deadlock").word(row);
	if (!verdict) return ["–"];
	const [fewest, method] = [designs.column("min_vcs"), designs.column("deadlock_method").word(row)];
	const words = { free: "Proved free", deadlock: "Can deadlock" }[verdict] ?? "Not proved free";
	const details = [method && `Method: ${method}.`, fewest.has(row) && `Fewest safe VCs: ${fewest.text(row)}.`];
	return [html("span", { class: `badge ${verdict === "free" ? "good" : "bad"}` }, words), html("small", {}, details.filter(Boolean).join(" "))];
}

/**
 * @param {Designs} designs
 * @param {number} row
 * @returns {Content}
 */
function reproduction(designs, row) {
	const command = designs.command(row);
	if (!command) return ["–"];
	// Lines break between words, and not after a flag's hyphens.
	const code = html("code", { class: "command" }, ...command.split(/( )/).map((word) => (word.startsWith("--") ? html("span", {}, word) : word)));
	const copy = async () => {
		getSelection()?.selectAllChildren(code);
		try {
			await navigator.clipboard.writeText(command);
			copier.textContent = "Copied";
		} catch {
			copier.textContent = "Selected: copy it by hand";
		}
	};
	const copier = button({ class: "plain control" }, copy, "Copy");
	return [code, copier];
}
