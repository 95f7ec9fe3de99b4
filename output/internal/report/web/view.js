// What the reader has chosen. The page's address is the only record of that, so a link, Back and reload all give the same view.
//
//   size, technology, scenario   the front; the size "all" plots every size
//   x, y, points                 the columns across, up, and for a point's size
//   xlog, ylog                   1 or 0; without them the values decide
//   zoom                         the ends of both axes, as left,right,bottom,top
//   search, hide, filters        words to find; hidden families and standings; columns that have a filter
//   COLUMN.min, .max, .is        that filter's limits as they were typed, or its text
//   sort, columns, page          of the table; a minus before the column sorts it downwards
//   compare, figures             the ids of the compared designs; "all" for every figure
//   at                           the part of the page that a link opens on

import { passing } from "./rules.js";

/** @import { Column, Designs, Front } from "./data.js" */
/** @typedef {"rows" | "table" | "selection" | "hover" | "print"} Topic */
/** @typedef {{column: Column, log: boolean | null, range: number[] | null}} Axis */

/**
 * What a change of a key concerns. Any other key concerns the rows.
 * @type {Map<string, Topic | null>}
 */
const TOPICS = new Map([
	["sort", "table"],
	["columns", "table"],
	["page", "table"],
	["compare", "selection"],
	["figures", "selection"],
	["at", null],
]);

export class View {
	/** @param {Designs} designs */
	constructor(designs) {
		this.designs = designs;
		this.address = new URLSearchParams();
		/** @type {Front[]} One front, or those of every size for one technology and scenario. */
		this.fronts = [];
		/** @type {number[]} The rows of the fronts. */
		this.held = [];
		/** @type {number[]} Those of them that pass the filters. */
		this.rows = [];
		/** @type {number[]} */
		this.selected = [];
		this.hovered = -1;
		this.isPrinting = false;
		/** The key that is being typed into. All of its keystrokes are one step in the history. */
		this.typedKey = "";
		this.events = new EventTarget();
	}

	/** @param {string} key */
	get(key) {
		return this.address.get(key) ?? "";
	}

	/** @param {string} key */
	list(key) {
		return [...new Set(this.get(key).split(",").filter(Boolean))];
	}

	/**
	 * Changes some keys, as one step in the browser's history. An empty value removes its key.
	 * @param {Record<string, string | number | (string | number)[]>} changes
	 * @param {string} typedKey
	 */
	set(changes, typedKey = "") {
		const next = new URLSearchParams(this.address);
		const turnsBack = Object.keys(changes).some((key) => key === "sort" || !TOPICS.has(key));
		for (const [key, value] of Object.entries({ ...(turnsBack && { page: "" }), at: "explore", ...changes })) {
			if (String(value) === "") next.delete(key);
			else next.set(key, String(value));
		}
		if (next.toString() === this.address.toString()) return;
		const hash = `#${next.toString().replaceAll("%2C", ",")}`;
		if (typedKey && typedKey === this.typedKey) history.replaceState({}, "", hash);
		else history.pushState({}, "", hash);
		this.follow();
		this.typedKey = typedKey;
	}

	/** Reads the address, and tells of what has changed. What it names that the page does not have is ignored. */
	follow() {
		const last = this.address;
		this.address = new URLSearchParams([...new URLSearchParams(location.hash.slice(1))].filter(([, value]) => value));
		this.typedKey = "";
		const changed = [...last.keys(), ...this.address.keys()].filter((key) => last.get(key) !== this.address.get(key));
		const topics = new Set(changed.map((key) => (TOPICS.has(key) ? TOPICS.get(key) : "rows")));
		this.selected = this.list("compare")
			.map((id) => this.designs.rowWithID(id))
			.filter((row) => row >= 0);
		if (topics.has("rows") || this.fronts.length === 0) {
			this.fronts = this.chosenFronts();
			this.held = this.fronts.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, i) => start + i));
			this.rows = passing(this, this.held);
			this.hovered = -1;
			this.announce("rows");
		} else if (topics.has("table")) {
			this.announce("table");
		}
		if (topics.has("selection")) this.announce("selection");
	}

	chosenFronts() {
		const { fronts, opening } = this.designs;
		const [technology, scenario] = [this.get("technology") || opening.technology, this.get("scenario") || opening.scenario];
		const alike = fronts.filter((front) => front.technology === technology && front.scenario === scenario);
		const size = this.get("size") || String(opening.size);
		const chosen = alike.filter((front) => size === "all" || String(front.size) === size);
		return chosen.length > 0 ? chosen : [opening];
	}

	/** The address's choices of a front that the page could not follow, as "size 1024". */
	get notFound() {
		const keys = /** @type {const} */ (["size", "technology", "scenario"]);
		const isFollowed = (/** @type {typeof keys[number]} */ key) => ["", String(this.front[key])].includes(this.get(key)) || (key === "size" && this.get(key) === "all");
		return keys.filter((key) => !isFollowed(key)).map((key) => `${key} ${this.get(key)}`);
	}

	/**
	 * The keys that choose some fronts. A zoom does not carry over to them.
	 * @param {Front[]} fronts
	 */
	keysFor(fronts) {
		const [{ size, technology, scenario }, { opening }] = [fronts[0], this.designs];
		return {
			size: fronts.length > 1 ? "all" : size,
			technology: technology === opening.technology ? "" : technology,
			scenario: scenario === opening.scenario ? "" : scenario,
			zoom: "",
		};
	}

	/** The front whose answer is shown. */
	get front() {
		return this.fronts.findLast((front) => front.size > 0) ?? this.fronts[0];
	}

	/** How many designs the fronts have in the results, of which the page may hold only some. */
	get total() {
		return this.fronts.reduce((sum, front) => sum + front.total, 0);
	}

	get isThinned() {
		return this.total > this.held.length;
	}

	get costUnit() {
		return this.fronts.find((front) => front.costUnit)?.costUnit ?? "";
	}

	/** @param {string} key */
	numericColumn(key) {
		const column = this.designs.byName.get(this.get(key));
		return column?.isNumeric ? column : null;
	}

	/**
	 * @param {"x" | "y"} name
	 * @returns {Axis}
	 */
	axis(name) {
		const usual = this.fronts.length > 1 ? { x: "endpoints", y: "cost_per_endpoint" } : this.front;
		const log = this.get(`${name}log`) ? this.get(`${name}log`) === "1" : null;
		const ends = this.get("zoom").split(",").map(Number);
		const [low, high] = name === "x" ? ends : ends.slice(2);
		const isZoomed = low < high && Number.isFinite(high - low) && (!log || low > 0);
		return { column: this.numericColumn(name) ?? this.designs.column(usual[name]), log, range: isZoomed ? [low, high] : null };
	}

	/**
	 * @param {number[]} rows
	 * @param {string} at
	 */
	select(rows, at = "explore") {
		this.set({ compare: [...new Set(rows)].map((row) => this.designs.id.word(row)), at });
	}

	/**
	 * @param {number} row
	 * @param {string} [at]
	 */
	toggle(row, at) {
		this.select(this.selected.includes(row) ? this.selected.filter((other) => other !== row) : [...this.selected, row], at);
	}

	/** @param {number} row -1 for none */
	hover(row) {
		if (row === this.hovered) return;
		this.hovered = row;
		this.announce("hover");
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
}
