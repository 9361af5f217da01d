// What is posted: finished HTML on one line, with inline styles and no flex or grid. Each card has
// its own colours, so that it reads the same in dark mode.

import { onOneLine } from "./command.js";

/** @import { BattleView, Card, CardLine, FieldView, ResultView, UnitView } from "../engine/types.js" */
/** @import { Part } from "./types.js" */

const RED = "#7a2018";
const STYLE = {
  card:
    "background:#fdfaf3;color:#221c18;border:1px solid #b9ab94;border-radius:4px;" +
    "padding:6px 8px;font-size:13px;font-style:normal;line-height:1.35;word-wrap:break-word",
  title: `color:${RED};font-size:15px;font-weight:bold`,
  heading: "margin-top:7px;color:#62564a;font-size:11px;font-weight:bold;text-transform:uppercase",
  row: "border-top:1px solid #e0d6c3;padding:3px 0;overflow:hidden",
  right: "float:right;margin-left:8px;max-width:100%;text-align:right",
  small: "clear:both;color:#62564a;font-size:12px",
  says: "margin:4px 0",
  alert: "margin:4px 0;padding:3px 6px;background:#fbe9c8;border-left:3px solid #b86e00",
};
const BUTTON =
  `display:inline-block;box-sizing:border-box;max-width:100%;margin:2px 0;padding:2px 7px;` +
  `border:1px solid ${RED};border-radius:3px;text-decoration:none`;

/**
 * Chat parses a script's text again, for rolls, attributes, macros, links and Markdown.
 * @param {string | number} text
 */
const escapeHtml = (text) =>
  onOneLine(text).replace(/[&<>"[\]{}@%?#*`|$\\]|:(?=\/)/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** @param {keyof typeof STYLE} style @param {...Part} parts */
export const div = (style, ...parts) => {
  const inside = parts.filter(Boolean).join("");
  return inside && `<div style="${STYLE[style]}">${inside}</div>`;
};
/** @param {string} name @param {string | number} text @param {string} [tag] */
export const part = (name, text, tag = "span") => `<${tag} data-part="${name}">${escapeHtml(text)}</${tag}>`;
/** @param {string} title @param {...Part} parts */
export const card = (title, ...parts) => div("card", div("title", part("title", title)), ...parts);
/** @param {string} text */
export const heading = (text) => div("heading", part("heading", text));
/** @param {string} text @param {string} [name] */
export const alert = (text, name = "problem") => text && div("alert", part(name, text));
/** @param {string | undefined} text */
export const hint = (text) => text && div("small", part("hint", text));

/** @param {string} label @param {string} command @param {boolean} [isMain] */
export function button(label, command, isMain = false) {
  const colours = isMain ? `background:${RED};color:#fff` : `background:#fff;color:${RED}`;
  return `<a href="${escapeHtml(command)}" style="${BUTTON};${colours}">${escapeHtml(label)}</a>`;
}

/** @param {Part[]} list */
export const buttons = (list) => div("says", list.filter(Boolean).join(" "));
/** @param {...string} list */
export const together = (...list) => `<span style="display:inline-block;max-width:100%">${list.join("")}</span>`;
/** @param {Part} html */
const right = (html) => html && `<span style="${STYLE.right}">${html}</span>`;
/** @param {Part} left @param {Part} onRight @param {Part} [below] */
export const row = (left, onRight, below = "") => div("row", left, " ", right(onRight), below);

/** @param {CardLine} cardLine */
function line({ label, value, main, dice, notes }) {
  const below = [...dice.map((it) => part("dice", it)), ...notes.map((it) => part("note", it))];
  return row(
    label && part("label", label),
    value !== null && part("value", value, main ? "b" : "span"),
    div("small", below.join("<br>")),
  );
}

/**
 * The inside of one of the engine's cards.
 * @param {Card} outcome
 */
export function workingHtml({ inputs, says, lines }) {
  const entered = div("small", inputs.map((text) => part("input", text)).join(" · "));
  return entered + (says && div("says", part("says", says))) + lines.map(line).join("");
}

/** @param {FieldView[]} lines */
function stateLines(lines) {
  /** @param {FieldView} fieldView */
  const shown = ({ label, text, max }) =>
    `${part("field", label)} ${part("state", text, "b")}${max === null ? "" : ` of ${part("max", max)}`}`;
  return div("small", lines.map(shown).join(" · "));
}

/**
 * `buttonFor` gives the button, if any, that goes beside a unit or the battle.
 * @param {string} label
 * @param {UnitView[]} list
 * @param {(key: string) => string} buttonFor
 */
export function unitsHtml(label, list, buttonFor) {
  /** @param {UnitView} it */
  const shown = (it) => row(part("unit", it.name, "b"), buttonFor(it.key), stateLines(it.state));
  return list.length ? heading(label) + list.map(shown).join("") : "";
}

/** @param {BattleView} view @param {(key: string) => string} [buttonFor] */
export function battleHtml(view, buttonFor = () => "") {
  const name = part("battle", view.title, "b") + (view.phase && ` · ${part("phase", view.phase)}`);
  return [
    row(name, buttonFor(view.key), stateLines(view.state)),
    ...view.groups.map((group) => unitsHtml(group.label, group.units, buttonFor)),
  ].join("");
}

/**
 * What the GM must not miss: what is due, or how the battle came out.
 * @param {BattleView} battleView
 */
export function newsHtml({ reminder, isOver, results }) {
  /** @param {ResultView} resultView */
  const result = ({ label, text }) => row(part("result", label), part("outcome", text, "b"));
  const outcome = isOver ? heading("The battle is over") + results.map(result).join("") : "";
  return alert(reminder, "reminder") + outcome;
}
