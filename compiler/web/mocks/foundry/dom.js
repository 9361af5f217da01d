// Just enough of a browser for a dialog and a chat card. Markup outside a short list is an error,
// so text that was not escaped cannot pass for a card.

/** @import { HtmlElement, HtmlNode } from "./types.js" */

const TAGS = new Set("br button details div i img input label optgroup option p select span strong summary".split(" "));
const EMPTY_TAGS = new Set(["br", "img", "input"]);
const ATTRIBUTE_NAMES = `alt aria-label checked class data-do data-fold data-name data-part data-section data-system
  data-tooltip for id label max min name placeholder selected src style title type value`;
const ATTRIBUTES = new Set(ATTRIBUTE_NAMES.split(/\s+/));
const HIDING = /display\s*:\s*none|visibility\s*:|(opacity|font-size)\s*:\s*0(?![.\d])/;
/** @type {Record<string, string>} */
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"' };
const TOKEN = /<!--.*?-->|<(\/?)(\w+)((?:\s+[\w-]+(?:="[^"]*")?)*)\s*>|([^<]+)/sy;

/** @param {string} text */
const unescapeHtml = (text) =>
  text.includes("&")
    ? text.replace(/&(amp|lt|gt|quot|#\d+);/g, (_, name) => ENTITIES[name] ?? String.fromCharCode(name.slice(1)))
    : text;

// A panel repeats a few styles many times over.
const known = new Map();

/** @param {string} text @returns {Record<string, string>} */
function attributesIn(text) {
  if (known.has(text)) return known.get(text);
  /** @type {Record<string, string>} */
  const attributes = {};
  for (const [, name, value = ""] of text.matchAll(/([\w-]+)(?:="([^"]*)")?/g)) {
    if (!ATTRIBUTES.has(name)) throw new Error(`the mock allows no attribute ${name}`);
    attributes[name] = unescapeHtml(value);
  }
  if (HIDING.test(attributes.style ?? "")) throw new Error("a style hides something");
  known.set(text, attributes);
  return attributes;
}

/** @param {string} html */
export function parseHtml(html) {
  /** @type {HtmlElement[]} */
  const open = [{ tag: "", attributes: {}, children: [] }];
  for (let at = 0; at < html.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(html);
    if (!token) throw new Error(`the HTML is malformed at ${html.slice(at, at + 40)}`);
    const parent = open[open.length - 1];
    const [, closes, tag, attributes, text] = token;
    if (text) {
      parent.children.push(unescapeHtml(text));
    } else if (closes) {
      if (open.pop()?.tag !== tag) throw new Error(`</${tag}> closes nothing`);
    } else if (tag) {
      if (!TAGS.has(tag)) throw new Error(`the mock allows no <${tag}>`);
      const element = { tag, attributes: attributesIn(attributes), children: [] };
      parent.children.push(element);
      if (!EMPTY_TAGS.has(tag)) open.push(element);
    }
  }
  if (open.length > 1) throw new Error(`<${open.at(-1)?.tag}> is never closed`);
  return open[0].children;
}

/** @param {HtmlNode} node @returns {node is HtmlElement} */
export const isElement = (node) => typeof node !== "string";

/**
 * Every node in document order, but for those inside an element that `isLeaf`.
 * @param {HtmlNode[]} nodes
 * @param {(element: HtmlElement) => boolean} [isLeaf]
 * @param {HtmlNode[]} [found]
 */
export function walk(nodes, isLeaf = () => false, found = []) {
  for (const node of nodes) {
    found.push(node);
    if (isElement(node) && !isLeaf(node)) walk(node.children, isLeaf, found);
  }
  return found;
}

/** @param {HtmlNode[]} nodes */
export const textOf = (nodes) =>
  walk(nodes)
    .filter((node) => !isElement(node))
    .join("");
