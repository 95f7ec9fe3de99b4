import { connectComparison } from "./compare.js";
import { connectMenus } from "./controls.js";
import { loadDesigns } from "./data.js";
import { byID } from "./dom.js";
import { drawFailures } from "./failures.js";
import { connectFilters } from "./filters.js";
import { drawGrowth } from "./growth.js";
import { swatch } from "./parts.js";
import { connectPlaces, connectPrinting } from "./places.js";
import { connectPointer } from "./pointer.js";
import { connectSaving } from "./save.js";
import { Scatter } from "./scatter.js";
import { Table } from "./table.js";
import { View } from "./view.js";

/** @import { Designs } from "./data.js" */

/** @param {Designs} designs */
function start(designs) {
	document.body.classList.add("live");
	for (const place of document.querySelectorAll("[data-family]")) {
		place.replaceWith(swatch(designs.marker(place.getAttribute("data-family") ?? "")));
	}
	for (const [i, lines] of designs.growth.entries()) drawGrowth(designs, byID(`growth-${i}`, HTMLElement), lines);
	for (const evidence of document.querySelectorAll(".evidence.failures")) drawFailures(evidence);
	const view = new View(designs);
	connectMenus(view);
	connectFilters(view);
	connectComparison(view);
	connectPointer(new Scatter(view));
	connectSaving(view, new Table(view));
	connectPrinting(view);
	connectPlaces(view);
}

const loaded = await loadDesigns(byID("data", HTMLScriptElement).text);
if (loaded.fronts.length > 0) start(loaded);
