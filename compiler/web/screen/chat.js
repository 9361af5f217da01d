// A card of the log, as text to paste into a chat. It is the public half, if there is one.

import { mainCard } from "../engine/save.js";

/** @import { Entry } from "../engine/types.js" */

/** @param {Entry} entry @returns {[label: string, text: string][]} */
function rowsOf(entry) {
  const { inputs, says, lines } = mainCard(entry);
  /** @type {[string, string][]} */
  const rows = [
    ["", inputs.join(" · ")],
    ["", says],
  ];
  for (const { label, value, dice, notes } of lines) {
    rows.push([label, [value, ...dice.map((it) => `(${it})`), ...notes].filter(Boolean).join(" ")]);
  }
  return rows.filter(([, text]) => text);
}

/** @param {Entry} entry */
export const asPlainText = (entry) =>
  [entry.title, ...rowsOf(entry).map(([label, text]) => (label ? `${label}: ${text}` : text))].join("\n");

/** Roll20 would take these marks for a roll, a query, an attribute or a link. @param {string} text */
const inert = (text) => text.replace(/\s+/g, " ").replace(/[&<>[\]{}@%?#*`|$\\=]/g, (it) => `&#${it.charCodeAt(0)};`);

/** @param {Entry} entry */
export function asRoll20Line(entry) {
  // A template keeps one row for each label.
  const used = new Set(["name"]);
  const rows = rowsOf(entry).map(([label, text], at) => {
    const unique = label && !used.has(label) ? label : `${at + 1}. ${label}`.trim();
    used.add(unique);
    return `{{${inert(unique)}=${inert(text)}}}`;
  });
  return `${entry.public ? "" : "/w gm "}&{template:default} {{name=${inert(entry.title)}}} ${rows.join(" ")}`.trim();
}
