// Elements are built from text nodes and attributes only, so that no name can become markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
	for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
	element.append(...children);
	return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
	return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
	return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function byID(id, type) {
	const element = document.getElementById(id);
	if (!(element instanceof type)) throw new Error(`no ${type.name} #${id}`);
	return element;
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
	const element = html("button", { type: "button", ...attributes }, ...children);
	element.addEventListener("click", action);
	return element;
}

/**
 * Replaces an element's children, and gives the focus back to the one with the same data-key.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function redraw(parent, children) {
	const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
	parent.replaceChildren(...children);
	const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
	if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
