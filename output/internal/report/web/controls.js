// The menus above the plot, and the filters beside it.

import { countOf, formatNumber, ON_FRONT, STANDINGS } from "./data.js";
import { button, byID, columnOptions, html, redraw, swatch } from "./dom.js";
import { stampOf } from "./points.js";

/** @import { Front } from "./data.js" */
/** @import { Rule, View } from "./view.js" */

/** @param {View} view */
export function connectMenus(view) {
	const { designs } = view;
	const choices = sizeChoices(designs.fronts);
	const sizes = byID("front", HTMLSelectElement);
	sizes.append(...choices.map(({ title }, i) => html("option", { value: i }, title)));
	sizes.addEventListener("change", () => view.show(choices[sizes.selectedIndex].fronts));
	view.on("rows", () => {
		sizes.selectedIndex = choices.findIndex(({ fronts }) => fronts[0] === view.fronts[0] && fronts.length === view.fronts.length);
	});

	const isAxis = (/** @type {string} */ name) => designs.fronts.some(({ x, y }) => x === name || y === name);
	const numeric = [...designs.byName.values()].filter((column) => column.isNumeric && (!column.isEmpty || isAxis(column.name)));
	for (const name of /** @type {const} */ (["x", "y"])) {
		const [menu, log] = [byID(name, HTMLSelectElement), byID(`${name}-log`, HTMLInputElement)];
		menu.append(...columnOptions(numeric));
		menu.addEventListener("change", () => {
			view[name] = { column: designs.column(menu.value), log: null };
			view.axesChosen = true;
			view.update();
		});
		log.addEventListener("change", () => {
			view[name].log = log.checked;
			view.update();
		});
		view.on("rows", () => {
			menu.value = view[name].column.name;
		});
	}

	const markerSize = byID("marker-size", HTMLSelectElement);
	markerSize.append(...columnOptions(numeric));
	markerSize.addEventListener("change", () => {
		view.markerSize = designs.byName.get(markerSize.value) ?? null;
		view.update();
	});
}

/**
 * Each front on its own, and then all sizes of each technology and scenario together.
 * @param {Front[]} fronts
 */
function sizeChoices(fronts) {
	const choices = fronts.map((front) => ({ title: front.title, fronts: [front] }));
	for (const front of fronts) {
		const alike = fronts.filter(({ technology, scenario }) => technology === front.technology && scenario === front.scenario);
		const title = `all sizes, ${front.technology}${front.scenario === "base" ? "" : `, scenario ${front.scenario}`}`;
		if (alike.length > 1 && alike[0] === front) choices.push({ title, fronts: alike });
	}
	return choices;
}

/** @param {View} view */
export function connectFilters(view) {
	const search = byID("search", HTMLInputElement);
	search.addEventListener("input", () => {
		view.search = search.value;
		view.update();
	});
	const adder = byID("add-filter", HTMLSelectElement);
	adder.append(...columnOptions(view.designs.columns.filter(({ name }) => !["id", "topology", "family", "notes"].includes(name))));
	adder.addEventListener("change", () => {
		view.ruleFor(view.designs.column(adder.value));
		adder.value = "";
		view.update();
	});
	const clear = byID("clear-filters", HTMLButtonElement);
	clear.addEventListener("click", () => {
		view.clearFilters();
		view.update();
	});
	const rules = byID("rules", HTMLElement);
	view.on("rows", () => {
		search.value = view.search;
		clear.hidden = !view.isFiltered;
		drawLegend(view);
		const isTyping = rules.contains(document.activeElement) && document.activeElement instanceof HTMLInputElement;
		if (!isTyping || rules.children.length !== view.rules.length) redraw(rules, view.rules.map((rule) => ruleEditor(view, rule)));
	});
}

/**
 * The legend is also the filter by standing and by family.
 * @param {View} view
 */
function drawLegend(view) {
	const { designs } = view;
	const standings = STANDINGS.map(() => 0);
	/** @type {Map<string, number>} */
	const wins = new Map();
	for (const row of view.held) {
		const [family, standing] = [designs.family.word(row), designs.standings[row]];
		standings[standing]++;
		wins.set(family, (wins.get(family) ?? 0) + Number(standing === ON_FRONT));
	}
	const standingChips = standings.flatMap((count, standing) => {
		const icon = html("span", { class: "stamp" }, stampOf({ colour: "#64748b", outline: null }, standing, standing === ON_FRONT ? 5.5 : 4));
		return count ? chip(view, view.hiddenStandings, standing, icon, STANDINGS[standing], html("small", {}, formatNumber(count))) : [];
	});
	redraw(byID("standings", HTMLElement), standingChips);

	const families = [...wins].sort(([a, winsOfA], [b, winsOfB]) => winsOfB - winsOfA || a.localeCompare(b));
	const familyChips = families.map(([family, count]) => {
		const tally = count ? html("small", { title: `${countOf(count, "design")} on the front` }, formatNumber(count)) : "";
		return chip(view, view.hiddenFamilies, family, swatch(designs.marker(family)), family, tally);
	});
	const anyHidden = families.some(([family]) => view.hiddenFamilies.has(family));
	const toggleAll = () => {
		view.hiddenFamilies = new Set(anyHidden ? [] : designs.family.texts);
		view.update();
	};
	redraw(byID("families", HTMLElement), [...familyChips, button({ class: "plain", "data-key": "*" }, toggleAll, anyHidden ? "Show all" : "Hide all")]);
}

/**
 * @template {string | number} K
 * @param {View} view
 * @param {Set<K>} hidden
 * @param {K} key
 * @param {(Node | string)[]} children
 */
function chip(view, hidden, key, ...children) {
	const toggle = () => {
		if (!hidden.delete(key)) hidden.add(key);
		view.update();
	};
	return button({ class: "chip", "data-key": key, "aria-pressed": String(!hidden.has(key)) }, toggle, ...children);
}

/**
 * @param {View} view
 * @param {Rule} rule
 */
function ruleEditor(view, rule) {
	const { column } = rule;
	const remove = () => {
		view.rules = view.rules.filter((other) => other !== rule);
		view.update();
	};
	const inputs = column.isNumeric ? [limitInput(view, rule, "low"), limitInput(view, rule, "high")] : [textMenu(view, rule)];
	const title = html("span", { title: column.meaning }, column.title(view.costUnit));
	const closer = button({ class: "close", "aria-label": `Remove the filter on ${column.heading}` }, remove, "×");
	return html("div", { class: "rule", "data-column": column.name }, title, closer, html("div", {}, ...inputs));
}

/**
 * @param {View} view
 * @param {Rule} rule
 * @param {"low" | "high"} end
 */
function limitInput(view, rule, end) {
	const [words, open] = end === "low" ? ["at least", -Infinity] : ["at most", Infinity];
	const label = `${rule.column.heading} ${words}`;
	const input = html("input", { type: "number", step: "any", name: end, placeholder: words, "aria-label": label });
	if (rule[end] !== open) input.valueAsNumber = rule[end];
	input.addEventListener("input", () => {
		rule[end] = Number.isNaN(input.valueAsNumber) ? open : input.valueAsNumber;
		view.update();
	});
	return input;
}

/**
 * @param {View} view
 * @param {Rule} rule
 */
function textMenu(view, rule) {
	const texts = [null, ...rule.column.texts.toSorted()];
	const options = texts.map((text) => html("option", {}, text === null ? "any" : text || "none"));
	const menu = html("select", { "aria-label": rule.column.heading, "data-key": rule.column.name }, ...options);
	menu.selectedIndex = texts.indexOf(rule.text);
	menu.addEventListener("change", () => {
		rule.text = texts[menu.selectedIndex];
		view.update();
	});
	return menu;
}
