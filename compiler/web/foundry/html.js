// Dialogs, chat cards and buttons. They use Foundry's own classes and little else, since a pasted
// macro brings no style sheet.

/** @import { CardLine, Choice, Control, Offer } from "../engine/types.js" */
/** @import { PartialCard } from "./types.js" */

/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
// Past these, a line's dice and notes are folded away. The notes of a line with no figure are the
// card's whole story, such as a minute of a siege.
const MOST_NOTES = 6;
const MOST_NOTES_OF_A_STORY = 60;
const MOST_DICE_LETTERS = 200;

/** @param {string | number} text */
export const escapeHtml = (text) => String(text).replace(/[&<>"]/g, (sign) => ENTITIES[sign]);

// Foundry looks for [[rolls]] and @UUID[links] within one text node, even in escaped text.
/** @param {string | number} text */
const inert = (text) => escapeHtml(text).replace(/\[/g, "<span>[</span>");

/** @param {string} tag @param {string} name @param {string | number} text */
export const part = (tag, name, text) => `<${tag} data-part="${name}">${inert(text)}</${tag}>`;

/** @param {CardLine} cardLine */
function details({ value, dice, notes }) {
  if (!dice.length && !notes.length) return "";
  const [rolled, told] = [dice.map((it) => part("span", "dice", it)), notes.map((it) => part("span", "note", it))];
  /** @param {string} title @param {string[]} parts */
  const fold = (title, parts) => `<details>${part("summary", "more", title)}${parts.join(" ")}</details>`;
  /** @param {string[]} parts */
  const rows = (parts) => parts.map((it) => `<div style="padding: 1px 0">${it}</div>`).join("");
  const hasManyDice = dice.length > MOST_NOTES || dice.join("").length > MOST_DICE_LETTERS;
  const body =
    notes.length > (value === null ? MOST_NOTES_OF_A_STORY : MOST_NOTES)
      ? fold(`${notes.length} results`, [...rolled, ...told])
      : (hasManyDice ? fold("Dice", rolled) : rows(rolled)) + rows(told);
  return `<div style="margin-left: 0.75em; font-size: 0.9em; opacity: 0.85">${body}</div>`;
}

/** @param {CardLine} it */
function line(it) {
  const label = it.label ? part("span", "label", it.label) : "";
  const value = it.value === null ? "" : part(it.main ? "strong" : "span", "value", it.value);
  const row = "display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1em";
  const head = label || value ? `<div style="${row}">${label} ${value}</div>` : "";
  return `<div style="padding: 2px 0; border-top: 1px solid #8885">${head}${details(it)}</div>`;
}

/** @param {PartialCard} card @param {string} [more] */
export function cardHtml({ title, inputs = [], says = "", lines = [] }, more = "") {
  const entries = inputs.map((text) => part("span", "input", text)).join(" · ");
  return [
    '<div style="overflow-wrap: anywhere; font-variant-numeric: tabular-nums">',
    `<div style="font-size: 1.2em">${part("strong", "title", title)}</div>`,
    entries && `<div style="font-size: 0.9em; opacity: 0.85">${entries}</div>`,
    says && `<p style="margin: 0.4em 0; font-size: 1.05em">${part("span", "says", says)}</p>`,
    ...lines.map(line),
    more,
    "</div>",
  ].join("");
}

/** @param {string} name @param {string} text */
export function notice(name, text) {
  const box = "margin: 0.4em 0; padding: 0.3em 0.5em; border-left: 3px solid #c0503c";
  return text ? `<div style="${box}; background: #8882">${part("span", name, text)}</div>` : "";
}

/**
 * Its `verb` is not in `data-action`, which Foundry's own windows would act on.
 * @param {string} verb
 * @param {string} name
 * @param {string} label
 * @param {{ about?: string, system?: string, isSmall?: boolean }} [options]
 */
export function button(verb, name, label, { about = "", system = "", isSmall = false } = {}) {
  const size = isSmall
    ? "width: auto; padding: 0 0.5em; font-size: 0.85em; min-height: 1.5em"
    : "width: 100%; min-height: 2em";
  const attributes = Object.entries({ "data-name": name, "data-system": system, title: about })
    .filter(([, value]) => value)
    .map(([attribute, value]) => ` ${attribute}="${escapeHtml(value)}"`);
  const style = `${size}; height: auto; white-space: normal`;
  const text = `<span>${inert(label)}</span>`;
  return `<button type="button" data-do="${verb}"${attributes.join("")} style="${style}">${text}</button>`;
}

/** @param {Offer[]} items @param {string} [system] */
export function offerButtons(items, system = "") {
  const buttons = items.map(({ id, name, damage, type }) =>
    button("apply", id, `${name}: apply ${damage} ${type && `${type} `}damage`, { system }),
  );
  const column = "display: grid; gap: 4px; margin: 0.4em 0; overflow-wrap: anywhere";
  return items.length ? `<div style="${column}">${buttons.join("")}</div>` : "";
}

/** @param {string} text */
export const stampHtml = (text) =>
  `<div style="text-align: right; font-size: 0.8em; opacity: 0.7">${part("span", "stamp", `Stamp ${text}`)}</div>`;

export function emptyPanel() {
  const style = "min-height: 0; overflow-y: auto; overflow-wrap: anywhere";
  return `<div data-section="panel" style="${style}; font-variant-numeric: tabular-nums"></div>`;
}

/**
 * Options that have the same heading are next to each other.
 * @param {Choice[]} options
 * @param {string} value
 */
function choices(options, value) {
  const tags = options.map(([key, text, heading = ""], at) => {
    /** @param {Choice | undefined} neighbour */
    const isEdge = (neighbour) => heading && neighbour?.[2] !== heading;
    const mark = key === value ? " selected" : "";
    return [
      isEdge(options[at - 1]) ? `<optgroup label="${escapeHtml(heading)}">` : "",
      `<option value="${escapeHtml(key)}"${mark}>${escapeHtml(text)}</option>`,
      isEdge(options[at + 1]) ? "</optgroup>" : "",
    ].join("");
  });
  return tags.join("");
}

/** @param {Control} control */
function widget({ kind, name, value, options = [], min, max, example }) {
  if (kind === "note") return `<span>${escapeHtml(value)}</span>`;
  const named = `name="${name}" id="warcodex-${name}"`;
  if (kind === "check") return `<input type="checkbox" ${named}${value === "true" ? " checked" : ""}>`;
  if (kind === "select") return `<select ${named}>${choices(options, value)}</select>`;
  const attributes = Object.entries({ placeholder: example, min, max })
    .filter(([, setting]) => setting !== undefined)
    .map(([attribute, setting]) => ` ${attribute}="${setting}"`);
  return `<input type="${kind}" ${named} value="${escapeHtml(value)}"${attributes.join("")}>`;
}

/**
 * An input has a row to itself. A unit's many fields are small tiles, which wrap under it.
 * @param {Control} it
 */
function control(it) {
  const owner = it.name ? ` for="warcodex-${it.name}"` : "";
  const label = `<label${owner}>${escapeHtml(it.label)}</label>`;
  if (it.kind === "heading") {
    return `<strong style="flex: 0 0 31%; min-width: 0; align-self: end">${escapeHtml(it.label)}</strong>`;
  }
  if (it.depth) {
    const tile = "display: grid; align-content: end; flex: 0 0 31%; min-width: 0; font-size: 0.85em";
    const tip = it.about ? ` title="${escapeHtml(it.about)}"` : "";
    const box = "display: flex; align-items: center; min-height: 2.4em";
    return `<div style="${tile}"${tip}>${label}<div style="${box}">${widget(it)}</div></div>`;
  }
  const fields = `<div class="form-fields">${widget(it)}</div>`;
  const hint = it.about ? `<p class="hint">${escapeHtml(it.about)}</p>` : "";
  return `<div class="form-group" style="flex: 0 0 100%; min-width: 0">${label}${fields}${hint}</div>`;
}

/** @param {Control[]} controls */
export const sectionHtml = (controls) => controls.map(control).join("");

/** @param {string} about @param {Control[][]} sections @param {string} mark */
export function dialogHtml(about, sections, mark) {
  const whole = "display: grid; gap: 0.9em; max-height: 70vh; overflow-y: auto";
  const each = "display: flex; flex-wrap: wrap; gap: 0.3em 3.4%; min-width: 0";
  return [
    `<div style="${whole}; overflow-wrap: anywhere">`,
    about && `<p class="hint" style="margin: 0">${escapeHtml(about)}</p>`,
    ...sections.map((it, at) => `<div data-section="${at}" style="${each}">${sectionHtml(it)}</div>`),
    mark && stampHtml(mark),
    "</div>",
  ].join("");
}
