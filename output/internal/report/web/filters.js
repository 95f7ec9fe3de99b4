// The filters beside the plot, and the legend, which is the filter by standing and by family.

import { formatNumber, ON_FRONT, STANDING_KEYS, STANDINGS } from "./data.js";
import { button, byID, html, redraw } from "./dom.js";
import { connectAdder, QUIET, swatch } from "./parts.js";
import { filteredColumns, filterKeys, limitOf } from "./rules.js";

/** @import { Column } from "./data.js" */
/** @import { View } from "./view.js" */
/** @typedef {{key: string, name: string, icon: SVGElement, count: number}} LegendEntry */

/** @param {View} view */
export function connectFilters(view) {
	const [search, clear, rules] = [byID("search", HTMLInputElement), byID("clear-filters", HTMLButtonElement), byID("rules", HTMLElement)];
	search.addEventListener("input", () => view.set({ search: search.value }, "search"));
	clear.addEventListener("click", () => view.set(withoutFilters(view)));
	document.addEventListener("focusout", () => {
		view.typedKey = "";
	});
	const filterable = view.designs.columns.filter(({ name }) => !["id", "topology", "family", "notes"].includes(name));
	connectAdder("add-filter", filterable, (name) => view.set({ filters: [...view.list("filters"), name] }));

	let drawn = "";
	view.on("rows", () => {
		search.value = view.get("search");
		clear.hidden = filterKeys(view).length === 0;
		drawLegend(view);
		// The front's own two figures always have a filter, since a budget is what most readers come with.
		const lasting = [view.front.x, view.front.y].map((name) => view.designs.column(name));
		const columns = [...new Set([...lasting, ...filteredColumns(view)])].filter((column) => !column.isEmpty);
		const titles = columns.map((column) => column.title(view.costUnit)).join();
		if (titles !== drawn) redraw(rules, columns.map((column) => ruleEditor(view, column, !lasting.includes(column))));
		drawn = titles;
		for (const [i, column] of columns.entries()) fillEditor(view, column, rules.children[i]);
	});
}

/**
 * The changes that clear every filter.
 * @param {View} view
 */
export function withoutFilters(view) {
	return Object.fromEntries(filterKeys(view).map((key) => [key, ""]));
}

/**
 * The standings and the families that the fronts have, each with its designs that pass the filters. Families with more on the front come first.
 * @param {View} view
 * @returns {{standings: LegendEntry[], families: LegendEntry[]}}
 */
export function legendOf({ designs, held, rows }) {
	const present = new Set(held.map((row) => designs.standings[row]));
	const standings = STANDINGS.map((name, standing) => {
		return { key: STANDING_KEYS[standing], name, icon: swatch({ colour: QUIET, outline: null }, standing), count: 0 };
	});
	const families = designs.family.texts.map((name) => ({ key: name, name, icon: swatch(designs.marker(name)), count: 0, held: 0, wins: 0 }));
	for (const row of held) {
		families[designs.family.codes[row]].held++;
		families[designs.family.codes[row]].wins += Number(designs.standings[row] === ON_FRONT);
	}
	for (const row of rows) {
		standings[designs.standings[row]].count++;
		families[designs.family.codes[row]].count++;
	}
	return {
		standings: standings.filter((_, standing) => present.has(standing)),
		families: families.filter((family) => family.held > 0).sort((a, b) => b.wins - a.wins || a.name.localeCompare(b.name)),
	};
}

/** @param {View} view */
function drawLegend(view) {
	const hidden = view.list("hide");
	const chip = (/** @type {LegendEntry} */ { key, name, icon, count }) => {
		const toggle = () => view.set({ hide: hidden.includes(key) ? hidden.filter((other) => other !== key) : [...hidden, key] });
		const attributes = { class: count ? "chip" : "chip empty", "data-key": key, "aria-pressed": String(!hidden.includes(key)) };
		return button(attributes, toggle, icon, name, html("small", {}, formatNumber(count)));
	};
	const { standings, families } = legendOf(view);
	const hiddenStandings = hidden.filter((key) => STANDING_KEYS.includes(key));
	const anyHidden = hidden.length > hiddenStandings.length;
	const toggleAll = () => view.set({ hide: anyHidden ? hiddenStandings : [...hidden, ...families.map(({ key }) => key)] });
	redraw(byID("standings", HTMLElement), standings.map(chip));
	redraw(byID("families", HTMLElement), [...families.map(chip), button({ class: "plain control", "data-key": "*" }, toggleAll, anyHidden ? "Show all" : "Hide all")]);
}

/**
 * @param {View} view
 * @param {Column} column
 * @param {boolean} isRemovable
 */
function ruleEditor(view, column, isRemovable) {
	const { name } = column;
	const remove = () => view.set({ filters: view.list("filters").filter((other) => other !== name), [`${name}.min`]: "", [`${name}.max`]: "", [`${name}.is`]: "" });
	const closer = isRemovable ? button({ class: "close", "aria-label": `Remove the filter on ${column.heading}` }, remove, "×") : "";
	const fields = column.isNumeric ? [limitInput(view, column, "min"), limitInput(view, column, "max")] : [textMenu(view, column)];
	const title = html("span", { title: column.meaning }, column.title(view.costUnit));
	return html("div", { class: "rule", "data-column": name }, title, closer, html("div", {}, ...fields), html("small", { role: "status" }));
}

/**
 * Gives an editor's fields the address's values, and says so if one is no amount.
 * @param {View} view
 * @param {Column} column
 * @param {Element} editor
 */
function fillEditor(view, column, editor) {
	for (const menu of editor.querySelectorAll("select")) menu.value = view.get(menu.name);
	let complaint = "";
	for (const input of editor.querySelectorAll("input")) {
		input.value = view.get(input.name);
		const isUnread = input.value.trim() !== "" && Number.isNaN(limitOf(view, column, input.name.endsWith("min") ? "min" : "max"));
		input.setAttribute("aria-invalid", String(isUnread));
		if (isUnread) complaint = `“${input.value}” is ignored. Write an amount such as 1,500, 900k or 6.5M.`;
	}
	editor.lastElementChild?.replaceChildren(complaint);
}

/**
 * @param {View} view
 * @param {Column} column
 * @param {"min" | "max"} end
 */
function limitInput(view, column, end) {
	const [words, key] = [end === "min" ? "at least" : "at most", `${column.name}.${end}`];
	const input = html("input", { type: "text", name: key, "data-key": key, placeholder: words, autocomplete: "off", "aria-label": `${column.heading} ${words}` });
	input.addEventListener("input", () => view.set({ [key]: input.value }, key));
	return input;
}

/**
 * @param {View} view
 * @param {Column} column
 */
function textMenu(view, column) {
	const key = `${column.name}.is`;
	const options = column.texts.toSorted().map((text) => html("option", { value: text || "–" }, text || "none"));
	const menu = html("select", { name: key, "data-key": key, "aria-label": column.heading }, html("option", { value: "" }, "any"), ...options);
	menu.addEventListener("change", () => view.set({ [key]: menu.value }));
	return menu;
}
