// What the reader has chosen. The plot, the table and the comparison all follow it.

/** @import { Designs, Column, Front } from "./data.js" */

/**
 * A range of numbers, or one text.
 * @typedef {{column: Column, low: number, high: number, text: string | null}} Rule
 *
 * Where log is null, the values decide.
 * @typedef {{column: Column, log: boolean | null}} Axis
 *
 * @typedef {"rows" | "selection" | "hover"} Topic
 */

/** How many picks fit side by side. */
const FIRST_COMPARED = 4;

export class View {
	/** @param {Designs} designs */
	constructor(designs) {
		this.designs = designs;
		/** One front, or those of every size for one technology and scenario. */
		this.fronts = [designs.fronts[0]];
		/** @type {Axis} */
		this.x = { column: designs.column(this.fronts[0].x), log: null };
		/** @type {Axis} */
		this.y = { column: designs.column(this.fronts[0].y), log: null };
		this.axesChosen = false;
		/** @type {Column | null} */
		this.markerSize = null;
		/** @type {Set<string>} */
		this.hiddenFamilies = new Set();
		/** @type {Set<number>} */
		this.hiddenStandings = new Set();
		this.search = "";
		/** @type {Rule[]} */
		this.rules = [];
		/** @type {number[]} The rows of the fronts, and those of them that pass the filters. */
		this.held = [];
		/** @type {number[]} */
		this.rows = [];
		this.selected = this.fronts[0].tags.slice(0, FIRST_COMPARED).map((tag) => tag.row);
		this.hovered = -1;
		this.events = new EventTarget();
	}

	get costUnit() {
		return this.fronts.find((front) => front.costUnit)?.costUnit ?? "";
	}

	/**
	 * @param {Topic} topic
	 * @param {() => void} listener
	 */
	on(topic, listener) {
		this.events.addEventListener(topic, listener);
	}

	/** @param {Topic} topic */
	announce(topic) {
		this.events.dispatchEvent(new Event(topic));
	}

	/** @param {Front[]} fronts */
	show(fronts) {
		this.fronts = fronts;
		if (!this.axesChosen) {
			const [x, y] = fronts.length > 1 ? ["endpoints", "cost_per_endpoint"] : [fronts[0].x, fronts[0].y];
			this.x = { column: this.designs.column(x), log: null };
			this.y = { column: this.designs.column(y), log: null };
		}
		this.held = fronts.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, i) => start + i));
		this.update();
	}

	/** Applies the filters after any change to them or to the axes. */
	update() {
		const { family, topology, standings } = this.designs;
		const search = this.search.trim().toLowerCase();
		const found = topology.texts.map((name) => name.toLowerCase().includes(search));
		this.rows = this.held.filter(
			(row) =>
				found[topology.codes[row]] &&
				!this.hiddenStandings.has(standings[row]) &&
				!this.hiddenFamilies.has(family.word(row)) &&
				this.rules.every((rule) => passes(rule, row)),
		);
		this.hovered = -1;
		this.announce("rows");
	}

	get isFiltered() {
		return this.rules.length + this.hiddenFamilies.size + this.hiddenStandings.size + this.search.length > 0;
	}

	clearFilters() {
		this.rules = [];
		this.search = "";
		this.hiddenFamilies.clear();
		this.hiddenStandings.clear();
	}

	/**
	 * Returns the column's rule, which at first lets every row pass.
	 * @param {Column} column
	 */
	ruleFor(column) {
		if (!this.rules.some((rule) => rule.column === column)) {
			this.rules = [...this.rules, { column, low: -Infinity, high: Infinity, text: null }];
		}
		return this.rules[this.rules.findIndex((rule) => rule.column === column)];
	}

	/** @param {number[]} rows */
	select(rows) {
		this.selected = [...new Set(rows)];
		this.announce("selection");
	}

	/** @param {number} row */
	toggle(row) {
		this.select(this.selected.includes(row) ? this.selected.filter((other) => other !== row) : [...this.selected, row]);
	}

	/** @param {number} row -1 for none */
	hover(row) {
		if (row === this.hovered) return;
		this.hovered = row;
		this.announce("hover");
	}
}

/**
 * A null fails every limit.
 * @param {Rule} rule
 * @param {number} row
 */
function passes({ column, low, high, text }, row) {
	if (!column.isNumeric) return text === null || column.word(row) === text;
	const value = column.number(row);
	return (low === -Infinity || value >= low) && (high === Infinity || value <= high);
}
