// The designs, as data.go lays them out. A row is named by its place in the columns.

/**
 * @typedef {object} StoredColumn
 * @property {string} name
 * @property {string} group
 * @property {string} type
 * @property {string} unit
 * @property {string} better "lower", "higher" or empty
 * @property {string} meaning
 * @property {string} heading
 * @property {boolean} priced
 * @property {number[]} [numbers]
 * @property {string[]} [texts]
 * @property {string} [codes]
 * @property {string[]} [marks]
 * @property {string} [marked]
 *
 * @typedef {object} Front
 * @property {string} title
 * @property {number} size 0 for the topologies that fit no size
 * @property {string} technology
 * @property {string} scenario
 * @property {string} costUnit
 * @property {number} start
 * @property {number} end
 * @property {number} total
 * @property {string} x
 * @property {string} y
 * @property {string[]} objectives
 * @property {{row: number, text: string}[]} tags
 *
 * @typedef {{colour: string, outline: [number, number][] | null}} Marker
 *
 * @typedef {{colour: string, rows: number[]}} Line
 *
 * @typedef {object} Data
 * @property {StoredColumn[]} columns
 * @property {number[]} standings
 * @property {number[]} dominators
 * @property {Front[]} fronts
 * @property {Record<string, Marker>} families
 * @property {number} opening
 * @property {Line[][]} growth
 * @property {string[]} verbs
 */

export const ON_FRONT = 0;
export const DOMINATED = 1;
export const UNSAFE = 2;
export const LEFT_OUT = 3;
export const STANDINGS = ["On the front", "Dominated", "Unsafe", "Left out"];
/** The standings' names in the page's address. */
export const STANDING_KEYS = ["front", "dominated", "unsafe", "left-out"];

const numberFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 20 });

/** As review.Text does, figures are shown whole from this on, and below it to so many significant digits. */
const WHOLE_FROM = 1e4;
const SHOWN_DIGITS = 5;
const roundingFormat = new Intl.NumberFormat("en-US", { maximumSignificantDigits: SHOWN_DIGITS, roundingMode: "halfEven", useGrouping: false });

/**
 * How far a figure that is shown as this value may lie from it.
 * @param {number} value
 */
export function roundingError(value) {
	const size = Math.abs(value);
	return size >= WHOLE_FROM ? 0.5 : 0.5 * 10 ** (Math.floor(Math.log10(size)) + 1 - SHOWN_DIGITS);
}

/**
 * Reads a list as table.go writes it: as the steps from each number to the next.
 * @param {string} steps
 */
function listOf(steps = "") {
	const list = new Int32Array(JSON.parse(`[${steps}]`));
	for (let i = 1; i < list.length; i++) list[i] += list[i - 1];
	return list;
}

/** @param {number} value */
export function formatNumber(value) {
	return Number.isNaN(value) ? "–" : numberFormat.format(value);
}

/**
 * @param {number} n
 * @param {string} thing
 */
export function countOf(n, thing) {
	return `${formatNumber(n)} ${thing}${n === 1 ? "" : "s"}`;
}

export class Column {
	/** @type {Int32Array | undefined} */
	#codes;
	/** @type {Int32Array | undefined} */
	#marked;

	/** @param {StoredColumn} stored */
	constructor(stored) {
		this.stored = stored;
		this.name = stored.name;
		this.group = stored.group;
		this.type = stored.type;
		this.heading = stored.heading;
		this.meaning = stored.meaning;
		this.better = stored.better;
		this.priced = stored.priced;
		this.unit = stored.unit;
		this.isNumeric = stored.type === "int64" || stored.type === "float64";
		this.isWhole = stored.type === "int64";
		this.isEmpty = !stored.codes;
		this.numbers = stored.numbers ?? [];
		this.texts = stored.texts ?? [];
		this.marks = stored.marks ?? [];
	}

	/** Each row's place among the numbers or the texts. Most columns are never used, so it is read only when it is asked for. */
	get codes() {
		this.#codes ??= listOf(this.stored.codes);
		return this.#codes;
	}

	/** @param {number} row */
	mark(row) {
		this.#marked ??= listOf(this.stored.marked);
		return this.marks[this.#marked[row]] ?? "";
	}

	/**
	 * NaN stands for a null.
	 * @param {number} row
	 */
	number(row) {
		const code = this.codes[row];
		return code >= 0 ? this.numbers[code] : Number.NaN;
	}

	/**
	 * The number as it is shown.
	 * @param {number} row
	 */
	rounded(row) {
		const value = this.number(row);
		return Math.abs(value) >= WHOLE_FROM ? Math.round(value) : Number(roundingFormat.format(value));
	}

	/**
	 * The empty text stands for a null.
	 * @param {number} row
	 */
	word(row) {
		return this.texts[this.codes[row]] ?? "";
	}

	/** @param {number} row */
	has(row) {
		return this.isNumeric ? !Number.isNaN(this.number(row)) : this.word(row) !== "";
	}

	/**
	 * The value for reading, with its mark and without its unit.
	 * @param {number} row
	 */
	text(row) {
		if (!this.isNumeric) return this.word(row) || "–";
		return this.mark(row) + formatNumber(this.rounded(row));
	}

	/** @param {string} costUnit */
	unitWith(costUnit) {
		return this.priced ? costUnit : this.unit;
	}

	/** @param {string} costUnit */
	title(costUnit) {
		const unit = this.unitWith(costUnit);
		return unit ? `${this.heading} (${unit})` : this.heading;
	}
}

export class Designs {
	/** @param {Data} data */
	constructor(data) {
		this.standings = data.standings;
		this.dominators = data.dominators;
		this.fronts = data.fronts;
		this.opening = data.fronts[data.opening];
		this.growth = data.growth;
		this.verbs = data.verbs;
		this.markers = new Map(Object.entries(data.families));
		this.byName = new Map(data.columns.map((stored) => [stored.name, new Column(stored)]));
		/** Those that a reader can choose among. */
		this.columns = [...this.byName.values()].filter((column) => !column.isEmpty && column.group !== "page");
		this.family = this.column("family");
		this.topology = this.column("topology");
		this.id = this.column("id");
		this.shortlist = this.column("shortlist");
	}

	/** @param {string} name */
	column(name) {
		const column = this.byName.get(name);
		if (!column) throw new Error(`no column ${name}`);
		return column;
	}

	/**
	 * It is -1 for an id that the page does not have.
	 * @param {string} id
	 */
	rowWithID(id) {
		return this.id.codes.indexOf(this.id.texts.indexOf(id));
	}

	/** @param {number} row */
	frontOf(row) {
		return this.fronts[this.fronts.findIndex((front) => row < front.end)];
	}

	/** @param {number} row */
	isShortlisted(row) {
		return this.shortlist.word(row) === "true";
	}

	/**
	 * A row's standing in words, which tell the shortlist from the rest of the front.
	 * @param {number} row
	 */
	standingName(row) {
		return this.isShortlisted(row) ? "Shortlist" : STANDINGS[this.standings[row]];
	}

	/**
	 * Orders rows by standing, with the shortlist before the rest of the front.
	 * @param {number} row
	 */
	rank(row) {
		return this.isShortlisted(row) ? -1 : this.standings[row];
	}

	/** @param {string} family */
	marker(family) {
		return this.markers.get(family) ?? { colour: "#000", outline: null };
	}

	/**
	 * What tells a design from the others of its topology.
	 * @param {number} row
	 */
	detail(row) {
		const [vcs, flits] = [this.column("vcs").number(row), this.column("buffer_flits").number(row)];
		const buffers = vcs && flits ? `${countOf(vcs, "VC")} of ${countOf(flits, "flit")}` : "";
		return [this.column("routing").word(row), buffers, this.column("settings").word(row)].filter(Boolean).join(", ");
	}

	/**
	 * The commands that give a row's figures again, or none for a design that no command can name.
	 * @param {number} row
	 */
	command(row) {
		const argument = this.column("argument").word(row);
		const commands = this.verbs.flatMap((verb) => {
			const flags = this.column(`${verb}_flags`).word(row);
			return flags ? [`toposweep ${verb} ${argument} ${flags}`] : [];
		});
		return argument && commands.join(" && ");
	}

	/**
	 * A value with its mark and its unit.
	 * @param {Column} column
	 * @param {number} row
	 */
	figure(column, row) {
		const unit = column.has(row) ? column.unitWith(this.frontOf(row).costUnit) : "";
		return `${column.text(row)} ${unit}`.trim();
	}
}

/**
 * Reads the data as it stands in the page: plain, or gzipped in base64.
 * @param {string} json
 */
export async function loadDesigns(json) {
	/** @type {Data | string} */
	const data = JSON.parse(json);
	if (typeof data !== "string") return new Designs(data);
	const packed = atob(data);
	const bytes = new Uint8Array(packed.length);
	for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
	const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
	return new Designs(await new Response(plain).json());
}
