// The box that tells of the designs under the pointer. Many can share a spot, such as one network with more and more VCs.

import { countOf, formatNumber, STANDINGS } from "./data.js";
import { button, byID, html } from "./dom.js";
import { nameplate, standingBadge } from "./parts.js";

/** @import { Point } from "./points.js" */
/** @import { View } from "./view.js" */

/** How many designs of each standing are named, while pointing and after a click. */
const MOST_NAMED = 2;
const MOST_PINNED = 100;

export class Tip {
	/**
	 * @param {View} view
	 * @param {HTMLElement} plot
	 */
	constructor(view, plot) {
		this.view = view;
		this.plot = plot;
		this.box = byID("tip", HTMLElement);
		view.on("selection", () => this.tick());
	}

	get isPinned() {
		return this.box.classList.contains("pinned");
	}

	/** @param {EventTarget | null} target */
	contains(target) {
		return target instanceof Node && this.box.contains(target);
	}

	/** @param {Point[]} points none hides the tip */
	show(points) {
		this.box.hidden = points.length === 0;
		this.box.classList.remove("pinned");
		if (points.length === 1) this.place(points[0], this.figures(points[0].row));
		if (points.length > 1) this.place(points[0], [html("b", {}, `${countOf(points.length, "design")} here. Click to list them.`), ...this.groups(points, MOST_NAMED)]);
	}

	/**
	 * Lists the designs, each with a box that adds it to the comparison, and stays until it is closed.
	 * @param {Point[]} points
	 */
	pin(points) {
		this.box.classList.add("pinned");
		const closer = button({ class: "close", "aria-label": "Close the list" }, () => this.show([]), "×");
		this.place(points[0], [html("b", {}, `${countOf(points.length, "design")} here`, closer), ...this.groups(points, MOST_PINNED)]);
		this.tick();
	}

	/** @param {number} row */
	figures(row) {
		const { view } = this;
		const { designs } = view;
		const objectives = designs.frontOf(row).objectives.map((name) => designs.column(name));
		const columns = new Set([view.axis("x").column, view.axis("y").column, ...objectives, view.numericColumn("points") ?? objectives[0]]);
		const figures = [...columns].flatMap((column) => [html("dt", {}, column.heading), html("dd", {}, designs.figure(column, row))]);
		return [nameplate(designs, row), html("dl", {}, ...figures), standingBadge(designs, row)];
	}

	/**
	 * @param {Point[]} points
	 * @param {number} most of each standing
	 */
	groups(points, most) {
		return STANDINGS.flatMap((name, standing) => {
			const rows = points.map((point) => point.row).filter((row) => this.view.designs.standings[row] === standing);
			if (rows.length === 0) return [];
			const more = rows.length > most ? [html("small", {}, `and ${formatNumber(rows.length - most)} more`)] : [];
			return [html("h4", {}, `${name}: ${formatNumber(rows.length)}`), ...rows.slice(0, most).map((row) => this.entry(row)), ...more];
		});
	}

	/** @param {number} row */
	entry(row) {
		const { view } = this;
		const plate = nameplate(view.designs, row);
		plate.lastElementChild?.append(html("small", {}, [view.axis("x"), view.axis("y")].map(({ column }) => view.designs.figure(column, row)).join(" · ")));
		const box = html("input", { type: "checkbox", value: row });
		box.addEventListener("change", () => view.toggle(row));
		return html("label", {}, box, plate);
	}

	tick() {
		for (const box of this.box.querySelectorAll("input")) box.checked = this.view.selected.includes(Number(box.value));
	}

	/**
	 * Sets the tip beside a point, on the side that has room, and within the plot.
	 * @param {Point} point
	 * @param {Node[]} content
	 */
	place(point, content) {
		const gap = 16;
		this.box.replaceChildren(...content);
		const [roomAcross, roomDown] = [this.plot.clientWidth - this.box.offsetWidth, this.plot.clientHeight - this.box.offsetHeight];
		const left = point.x + gap <= roomAcross ? point.x + gap : point.x - gap - this.box.offsetWidth;
		// Without room on either side, as on a phone, it goes below the point.
		const top = left < 0 ? point.y + gap : Math.max(0, Math.min(point.y - gap, roomDown));
		this.box.style.translate = `${Math.max(0, left)}px ${top}px`;
	}
}
