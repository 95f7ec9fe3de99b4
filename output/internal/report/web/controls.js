// The menus above the plot.

import { byID, html } from "./dom.js";
import { columnOptions } from "./parts.js";
import { rulesOf } from "./rules.js";

/** @import { Front } from "./data.js" */
/** @import { View } from "./view.js" */

/** @param {View} view */
export function connectMenus(view) {
	const { designs } = view;
	const choices = sizeChoices(designs.fronts);
	const sizes = byID("front", HTMLSelectElement);
	sizes.append(...choices.map(({ title }, i) => html("option", { value: i }, title)));
	sizes.addEventListener("change", () => view.set(view.keysFor(choices[sizes.selectedIndex].fronts)));
	view.on("rows", () => {
		sizes.selectedIndex = choices.findIndex(({ fronts }) => fronts[0] === view.fronts[0] && fronts.length === view.fronts.length);
		byID("view-title", HTMLElement).textContent = [choices[sizes.selectedIndex].title, ...rulesOf(view).map((rule) => rule.words)].join(" · ");
	});

	const isAxis = (/** @type {string} */ name) => designs.fronts.some(({ x, y }) => x === name || y === name);
	const numeric = [...designs.byName.values()].filter((column) => column.isNumeric && (!column.isEmpty || isAxis(column.name)));
	for (const name of /** @type {const} */ (["x", "y"])) {
		const [menu, log] = [byID(name, HTMLSelectElement), byID(`${name}-log`, HTMLInputElement)];
		menu.append(...columnOptions(numeric));
		menu.addEventListener("change", () => view.set({ [name]: menu.value, [`${name}log`]: "", zoom: "" }));
		log.addEventListener("change", () => view.set({ [`${name}log`]: Number(log.checked) }));
		view.on("rows", () => {
			menu.value = view.axis(name).column.name;
		});
	}

	const markerSize = byID("marker-size", HTMLSelectElement);
	markerSize.append(...columnOptions(numeric));
	markerSize.addEventListener("change", () => view.set({ points: markerSize.value }));
	view.on("rows", () => {
		markerSize.value = view.numericColumn("points")?.name ?? "";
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
		const title = `All sizes, ${front.technology}${front.scenario === "base" ? "" : `, scenario ${front.scenario}`}`;
		if (alike.length > 1 && alike[0] === front) choices.push({ title, fronts: alike });
	}
	return choices;
}
