// The templates fix the markup, so a part that is looked for is there.

/** @param {ParentNode} parent @param {string} selector */
export const one = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {ParentNode} parent @param {string} selector */
export const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {ParentNode} parent @param {string} [selector] */
export const tablesIn = (parent, selector = "table") => /** @type {HTMLTableElement[]} */ (all(parent, selector));

/** @param {Node} element */
export const clone = (element) => /** @type {HTMLElement} */ (element.cloneNode(true));
