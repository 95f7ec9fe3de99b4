// Getting about the page: its links, the answer for the chosen size, the browser's history, and printing.

import { byID } from "./dom.js";
import { withoutFilters } from "./filters.js";

/** @import { View } from "./view.js" */

/**
 * Starts the view from the address, and keeps it there.
 * @param {View} view
 */
export function connectPlaces(view) {
	view.on("rows", () => markAnswer(view));
	view.on("rows", () => tellOfFallback(view));
	document.addEventListener("click", (event) => {
		const link = event.target instanceof Element && event.target.closest("[data-id], [data-front], a[href^='#']:not(#sizes a)");
		if (!link) return;
		event.preventDefault();
		followLink(view, link);
		scrollToPlace(view);
	});
	// The browser scrolls back to an entry that the page made, which has a state. An address that was pasted has none.
	const arrive = () => {
		view.follow();
		if (!history.state) scrollToPlace(view);
	};
	addEventListener("popstate", arrive);
	arrive();
	history.replaceState({}, "");
}

/** @param {View} view */
function scrollToPlace(view) {
	document.getElementById(view.get("at"))?.scrollIntoView();
}

/**
 * A design's name leads to the comparison. A front's link chooses that front, and any other leads to its section.
 * @param {View} view
 * @param {Element} link
 */
function followLink(view, link) {
	const { designs } = view;
	const [id, front, at, change] = ["id", "front", "at", "change"].map((name) => link.getAttribute(`data-${name}`) ?? "");
	if (id) {
		view.select([...view.selected, designs.rowWithID(id)], "compare");
	} else if (front) {
		const filters = at === "explore" && { ...withoutFilters(view), "scenario_change.is": change };
		view.set({ ...view.keysFor([designs.fronts[Number(front)]]), ...filters, at });
	} else {
		view.set({ at: link.getAttribute("href")?.slice(1) ?? "" });
	}
}

/** @param {View} view */
function tellOfFallback(view) {
	const notice = byID("not-found", HTMLElement);
	notice.hidden = view.notFound.length === 0;
	notice.textContent = `The address asks for ${view.notFound.join(" with ")}, which this report does not have. It shows ${view.front.title}.`;
}

/** @param {View} view */
function markAnswer(view) {
	const place = view.designs.fronts.indexOf(view.front);
	for (const last of document.querySelectorAll("#answer .chosen")) last.classList.remove("chosen");
	document.querySelector(`#sizes [data-front="${place}"]`)?.classList.add("chosen");
	const answer = byID(`answer-${place}`, HTMLElement);
	answer.classList.add("chosen");
	// Paper has the answers for the other sizes too, after this one.
	if (answer.previousElementSibling) answer.parentElement?.prepend(answer);
}

/**
 * Paper cannot be clicked, so all that is folded is opened for it.
 * @param {View} view
 */
export function connectPrinting(view) {
	/** @type {Element[]} */
	let folded = [];
	const setPrinting = (/** @type {boolean} */ isPrinting) => {
		if (isPrinting && !view.isPrinting) folded = [...document.querySelectorAll("details:not([open])")];
		for (const details of folded) details.toggleAttribute("open", isPrinting);
		view.isPrinting = isPrinting;
		view.announce("print");
	};
	addEventListener("beforeprint", () => setPrinting(true));
	addEventListener("afterprint", () => setPrinting(false));
}
