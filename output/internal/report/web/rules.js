// What the filters mean: which rows pass them, and how that is put in words.

import { formatNumber, roundingError, STANDING_KEYS, STANDINGS } from "./data.js";

/** @import { Column } from "./data.js" */
/** @import { View } from "./view.js" */

const FILTER_KEY = /^(search|hide|filters|(\w+)\.(min|max|is))$/;
const SEARCHED = ["topology", "family", "routing", "settings"];

const POWERS = new Map(Object.entries({ "": 0, "%": -2, k: 3, thousand: 3, m: 6, mn: 6, million: 6, b: 9, bn: 9, g: 9, billion: 9, t: 12 }));
const AMOUNT = /^(-?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d*)?)(?:e([+-]?\d+))?([a-z%]*)$/;

/**
 * Reads an amount as people write it: 6M, 900k, $1,200,000, 2e6 or 50 Gb/s. It is NaN for anything else, such as 1,5M.
 * @param {string} text
 * @param {string} unit may follow the amount, so that 100m is no hundred million where the unit is metres
 */
export function parseAmount(text, unit) {
	let bare = text.replace(/[\s_$€£]/g, "");
	if (unit.length > 1 ? bare.toLowerCase().endsWith(unit.toLowerCase()) : unit && bare.endsWith(unit)) bare = bare.slice(0, -unit.length);
	const [, digits = "", exponent = "0", suffix = ""] = AMOUNT.exec(bare.toLowerCase()) ?? [];
	return Number(`${digits.replaceAll(",", "")}e${Number(exponent) + (POWERS.get(suffix) ?? Number.NaN)}`);
}

/**
 * A column's limit, which is NaN if there is none or it cannot be read.
 * @param {View} view
 * @param {Column} column
 * @param {"min" | "max"} end
 */
export function limitOf(view, column, end) {
	return parseAmount(view.get(`${column.name}.${end}`), column.unitWith(view.costUnit));
}

/** @param {View} view */
export function filterKeys(view) {
	return [...view.address.keys()].filter((key) => FILTER_KEY.test(key));
}

/**
 * The columns that the reader has given a filter, with or without a limit yet.
 * @param {View} view
 */
export function filteredColumns(view) {
	const names = new Set([...view.list("filters"), ...filterKeys(view).map((key) => FILTER_KEY.exec(key)?.[2])]);
	return [...names].flatMap((name) => view.designs.columns.find((column) => column.name === name) ?? []);
}

/**
 * Each filter that is in force, as a test of a row and in words. A null fails every limit, and a figure that is shown as a limit passes it.
 * @param {View} view
 */
export function rulesOf(view) {
	const { designs } = view;
	/** @type {{words: string, passes: (row: number) => boolean}[]} */
	const rules = [];
	for (const column of filteredColumns(view)) {
		const [low, high, text] = [limitOf(view, column, "min"), limitOf(view, column, "max"), view.get(`${column.name}.is`)];
		const words = (/** @type {string} */ sign, /** @type {number} */ limit) =>
			`${column.heading} ${sign} ${formatNumber(limit)} ${column.unitWith(view.costUnit)}`.trim();
		const [least, most] = [low - roundingError(low), high + roundingError(high)];
		if (!Number.isNaN(low)) rules.push({ words: words("≥", low), passes: (row) => column.number(row) >= least });
		if (!Number.isNaN(high)) rules.push({ words: words("≤", high), passes: (row) => column.number(row) <= most });
		if (text) rules.push({ words: `${column.heading}: ${text}`, passes: (row) => column.text(row) === text });
	}
	for (const word of view.get("search").toLowerCase().match(/\S+/g) ?? []) {
		const columns = SEARCHED.map((name) => designs.column(name));
		const found = columns.map((column) => column.texts.map((text) => text.toLowerCase().includes(word)));
		const identified = designs.rowWithID(word);
		rules.push({ words: `“${word}”`, passes: (row) => row === identified || columns.some((column, i) => found[i][column.codes[row]]) });
	}
	const hidden = new Set(view.list("hide"));
	if (hidden.size > 0) {
		const names = [...hidden].map((key) => STANDINGS[STANDING_KEYS.indexOf(key)]?.toLowerCase() ?? key);
		const passes = (/** @type {number} */ row) => !hidden.has(STANDING_KEYS[designs.standings[row]]) && !hidden.has(designs.family.word(row));
		rules.push({ words: `without ${names.join(", ")}`, passes });
	}
	return rules;
}

/**
 * @param {View} view
 * @param {number[]} rows
 */
export function passing(view, rows) {
	return rulesOf(view).reduce((kept, rule) => kept.filter(rule.passes), rows);
}
