// Elements as plain descriptions, which a host keeps a page in step with, or turns into HTML.

/** @import { Child, Properties, Tag } from "./types.js" */

/** @param {Child[]} children @param {Tag["children"]} [found] */
export function flatten(children, found = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, found);
    else if (child) found.push(child);
  }
  return found;
}

/**
 * Describes an element.
 * @param {string} tag
 * @param {Properties} properties
 * @param {...Child} children
 * @returns {Tag}
 */
export const h = (tag, properties, ...children) => ({ tag, properties, children: flatten(children) });

/** @param {unknown} text */
const escaped = (text) => String(text).replace(/[&<>"']/g, (it) => `&#${it.charCodeAt(0)};`);

/**
 * Text stays text. Listeners are left out.
 * @param {Tag | string} it
 * @returns {string}
 */
export function tagAsHtml(it) {
  if (typeof it === "string") return escaped(it);
  const attributes = Object.entries(it.properties)
    .filter(([name, value]) => name !== "key" && !name.startsWith("on") && value !== undefined && value !== false)
    .map(([name, value]) => ` ${name}="${value === true ? "" : escaped(value)}"`);
  const rest = it.tag === "img" ? "" : `${it.children.map(tagAsHtml).join("")}</${it.tag}>`;
  return `<${it.tag}${attributes.join("")}>${rest}`;
}
