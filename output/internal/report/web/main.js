import { connectComparison } from "./compare.js";
import { connectFilters, connectMenus } from "./controls.js";
import { loadDesigns } from "./data.js";
import { byID, swatch } from "./dom.js";
import { drawGrowth } from "./growth.js";
import { Scatter } from "./scatter.js";
import { Table } from "./table.js";
import { View } from "./view.js";

/** @import { Designs } from "./data.js" */

/**
 * A design's name leads to the comparison, and a front's link to the plot.
 * @param {View} view
 */
function connectLinks(view) {
	const { designs } = view;
	document.addEventListener("click", ({ target }) => {
		const link = target instanceof Element && target.closest("[data-id], [data-front]");
		if (!link) return;
		const [id, front, change] = ["id", "front", "change"].map((name) => link.getAttribute(`data-${name}`));
		if (id) {
			view.select([...view.selected, designs.rowWithID(id)]);
			byID("compare", HTMLElement).scrollIntoView();
			return;
		}
		view.clearFilters();
		if (change) view.ruleFor(designs.column("scenario_change")).text = change;
		view.show([designs.fronts[Number(front)]]);
	});
}

/** @param {Designs} designs */
function start(designs) {
	document.body.classList.add("live");
	for (const place of document.querySelectorAll("[data-family]")) {
		place.replaceWith(swatch(designs.marker(place.getAttribute("data-family") ?? "")));
	}
	const view = new View(designs);
	connectMenus(view);
	connectFilters(view);
	connectComparison(view);
	connectLinks(view);
	new Scatter(view);
	new Table(view);
	view.show(view.fronts);
	for (const [i, series] of designs.growth.entries()) drawGrowth(designs, byID(`growth-${i}`, HTMLElement), series);
}

const loaded = await loadDesigns(byID("data", HTMLScriptElement).text);
if (loaded.fronts.length > 0) start(loaded);
