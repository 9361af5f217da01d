// Draws the page from plain descriptions. Text never passes through HTML, so it stays text, and
// what has not changed is left alone, so focus, scrolling and open folds survive.

import { paintLines } from "../widgets/lines.js";
import { flatten, h } from "../widgets/tags.js";

/** @import { Child, Properties, Tag } from "../widgets/types.js" */

// A person can change these, so they are compared with the element and not with what was drawn.
const LIVE = ["value", "checked"];
/** @type {WeakMap<Node, Tag | string>} */
const drawn = new WeakMap();

/** @param {Node} node @param {Tag | string} wanted */
function suits(node, wanted) {
  const was = drawn.get(node);
  if (typeof was !== "object" || typeof wanted !== "object") return typeof was === typeof wanted;
  return was.tag === wanted.tag && was.properties.key === wanted.properties.key;
}

/** @param {Element} element @param {string} name @param {unknown} setting @param {unknown} was */
function set(element, name, setting, was) {
  if (name.startsWith("on")) Reflect.set(element, name, setting || null);
  else if (name === "key" || setting === (LIVE.includes(name) ? Reflect.get(element, name) : was)) return;
  else if (LIVE.includes(name)) Reflect.set(element, name, setting);
  else if (setting === undefined || setting === false) element.removeAttribute(name);
  else element.setAttribute(name, setting === true ? "" : String(setting));
}

/** @param {Node} node @param {Tag | string} wanted */
function update(node, wanted) {
  const was = drawn.get(node);
  if (was === wanted) return;
  drawn.set(node, wanted);
  if (typeof wanted === "string") {
    node.nodeValue = wanted;
    return;
  }
  const element = /** @type {Element} */ (node);
  // A select can take its value only when it has its options.
  drawChildren(element, wanted.children);
  const [before, now] = [typeof was === "object" ? was.properties : {}, wanted.properties];
  for (const name in before) if (!(name in now)) set(element, name, undefined, before[name]);
  for (const name in now) set(element, name, now[name], before[name]);
}

/**
 * Elements with a `key` are matched by it, and the rest in order.
 * @param {Element} parent
 * @param {Tag["children"]} children
 */
function arrange(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((wanted) => {
    const at = spare.findIndex((node) => suits(node, wanted));
    if (at >= 0) return spare.splice(at, 1)[0];
    return typeof wanted === "string" ? document.createTextNode("") : document.createElement(wanted.tag);
  });
  for (const node of spare) parent.removeChild(node);
  for (const [at, node] of nodes.entries()) {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  }
}

/** @param {Element} parent @param {Tag["children"]} children */
function drawChildren(parent, children) {
  const nodes = parent.childNodes;
  const isInPlace = nodes.length === children.length && children.every((wanted, at) => suits(nodes[at], wanted));
  if (!isInPlace) arrange(parent, children);
  for (const [at, wanted] of children.entries()) update(nodes[at], wanted);
}

/** @param {Child} text @param {() => unknown} onclick @param {Properties} [more] */
export const button = (text, onclick, more = {}) => h("button", { type: "button", onclick, ...more }, text);

/** @param {...Child} children */
export function drawPage(...children) {
  const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
  drawChildren(root, flatten(children));
  requestAnimationFrame(() => paintLines(root));
}
