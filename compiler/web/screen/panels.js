// The state and the log. With no `screen` to act on, they are drawn for players, with no buttons.

import { mainCard } from "../engine/save.js";
import { h } from "../widgets/tags.js";
import { asPlainText, asRoll20Line } from "./chat.js";
import { button } from "./dom.js";

/** @import { Audience, BattleView, Card, CardLine, Entry, FieldView, GroupView, Offer } from "../engine/types.js" */
/** @import { ResultView, UnitView } from "../engine/types.js" */
/** @import { GmScreen } from "./controller.js" */
/** @import { Child } from "./types.js" */

const MOST_OPEN_CARDS = 2;

/** @param {string} tag @param {string} name @param {string} text */
const part = (tag, name, text) => h(tag, { "data-part": name }, text);
const secret = () => h("span", { class: "tag" }, "GM only");

/** @param {FieldView} fieldView */
function line({ label, text, show, isBar, max }) {
  const kind = max !== null || isBar ? "gauge" : text.length > 12 ? "long" : undefined;
  return h(
    "div",
    { "data-line": true, class: kind },
    h("dt", {}, part("span", "label", label), show === "gm" && secret()),
    h("dd", {}, part("b", "value", text), max !== null && h("small", {}, ` of ${max}`)),
    max !== null && h("dd", { class: "bar" }, h("meter", { max, "aria-label": label, value: Number(text) })),
  );
}

/** @param {FieldView[]} items @param {string} style @param {string} role */
const lines = (items, style, role) => items.length > 0 && h("dl", { class: style, [role]: true }, items.map(line));

/** @param {{ key: string, name: string }} unit @param {GmScreen | null} screen */
function editButton({ key, name }, screen) {
  const more = { id: `edit-${key}`, "data-edit": key, "aria-label": `Edit ${name}` };
  return screen && button("Edit", () => screen.ask({ kind: "edit", name: key }), { class: "small", ...more });
}

/**
 * A unit with no state is only its name, until that is pressed.
 * @param {UnitView} it
 * @param {GmScreen | null} screen
 */
function unit(it, screen) {
  const name = part("h4", "name", it.name);
  const figures = lines(it.figures, "lines figures", "data-figures");
  /** @param {Child} title */
  const folded = (title) => figures && h("details", {}, h("summary", {}, title), figures);
  return h(
    "article",
    { key: it.key, class: it.hasState ? "unit" : "unit bare", "data-unit": it.key },
    it.hasState
      ? [h("header", {}, name, editButton(it, screen)), lines(it.state, "lines", "data-state"), folded("Figures")]
      : folded(name) || name,
  );
}

/** @param {GroupView} groupView @param {GmScreen | null} screen */
export const groupPanel = ({ label, units }, screen) =>
  h(
    "section",
    { class: units.length > 1 ? "group many" : "group" },
    h("h3", {}, label),
    h(
      "div",
      {},
      units.map((it) => unit(it, screen)),
    ),
  );

/** @param {BattleView} battleView */
function ending({ results }) {
  /** @param {ResultView} resultView */
  const result = ({ label, text }) => h("div", {}, part("dt", "label", label), part("dd", "value", text));
  return h(
    "div",
    { class: "ending", "data-over": true },
    h("h3", {}, "The battle is over"),
    h("dl", { class: "tally" }, results.map(result)),
  );
}

/**
 * If there is a `field` to draw, the figures are folded away below it.
 * @param {BattleView} it
 * @param {GmScreen | null} screen
 * @param {Child} [field]
 * @param {Child} [reminder]
 */
export function battlePanel(it, screen, field, reminder) {
  const phase = it.phase && h("span", { class: "phase", "data-phase": true }, it.phase);
  const groups = it.groups.map((each) => groupPanel(each, screen));
  const figures = [lines(it.state, "tally", "data-state"), h("div", { class: "groups" }, groups)];
  return h(
    "section",
    { key: "battle", "data-battle": it.name },
    screen && h("header", {}, h("h2", {}, it.title), phase, editButton({ key: it.key, name: it.title }, screen)),
    screen && it.isOver && ending(it),
    reminder,
    field,
    field ? h("details", { key: "figures", class: "all" }, h("summary", {}, "All the figures"), figures) : figures,
  );
}

/** @param {CardLine} cardLine */
function breakdown({ label, main, value, dice, notes }) {
  const head = [label && part("span", "label", label), value !== null && part("b", "value", value)];
  return h(
    "li",
    { class: main ? "main" : undefined },
    head.some(Boolean) && h("div", {}, head),
    dice.map((text) => part("p", "dice", text)),
    notes.map((text) => part("p", "note", text)),
  );
}

/** @param {Card} card @param {Audience} audience @param {boolean} isTagged */
function cardHalf(card, audience, isTagged) {
  return h(
    "div",
    { "data-card": audience },
    isTagged && secret(),
    card.inputs.length > 0 &&
      h(
        "p",
        { class: "inputs" },
        card.inputs.map((it) => part("span", "input", it)),
      ),
    card.says && part("p", "says", card.says),
    card.lines.length > 0 && h("ul", {}, card.lines.map(breakdown)),
  );
}

/**
 * The ids of the buttons on an entry, if there is one.
 * @param {Entry | null | undefined} entry
 */
export const offerIds = (entry) =>
  entry ? [`dock-${entry.id}`, `all-${entry.id}`, ...entry.offers.map(({ id }) => `offer-${id}`)] : [];

/** @param {Entry} entry @param {GmScreen} screen @param {"all" | "dock"} place */
function applyAllButton({ id, offers }, screen, place) {
  const left = offers.filter(({ isApplied }) => !isApplied).length;
  const isWanted = left > (place === "dock" ? 0 : 1);
  return isWanted && button("Deal all the damage", () => screen.applyAll(id), { id: `${place}-${id}`, class: "main" });
}

/**
 * The newest entry in a few lines, for a phone, where the log is out of sight.
 * @param {Entry} entry
 * @param {GmScreen} screen
 */
export function latest(entry, screen) {
  const { says, lines } = mainCard(entry);
  const told = lines.flatMap(({ label, main, value, notes }) =>
    main && value ? [`${label}: ${value}.`, ...notes] : notes,
  );
  const words = h("p", { tabindex: 0 }, h("b", {}, says || entry.title), ` ${told.join(" ")}`);
  return h("div", { key: `latest-${entry.id}`, class: "latest" }, words, applyAllButton(entry, screen, "dock"));
}

/** @param {Entry} entry @param {GmScreen} screen */
function copyButtons(entry, screen) {
  /** @param {string} words @param {string} id @param {(entry: Entry) => string} asText */
  const copy = (words, id, asText) =>
    button(screen.copied === id ? "Copied" : words, () => screen.copy(asText(entry), id), { id, class: "plain small" });
  return h(
    "div",
    { class: "copies" },
    copy("Copy for chat", `copy-${entry.id}`, asPlainText),
    copy("Copy for Roll20", `roll20-${entry.id}`, asRoll20Line),
  );
}

/** @param {Offer} offer @param {GmScreen | null} screen */
function offer({ id, name, damage, type, isApplied }, screen) {
  const what = `${damage} ${type && `${type} `}damage`;
  /** @param {number} amount */
  const apply = (amount) => () => screen?.apply(id, amount);
  const half = Math.floor(damage / 2);
  return h(
    "li",
    { key: id },
    isApplied
      ? h("span", { class: "faint" }, `${name}: applied`)
      : [
          button(`${name}: ${what}`, apply(damage), { "data-offer": id, id: `offer-${id}` }),
          button("Half", apply(half), { class: "small", "aria-label": `${name}: half, ${half}` }),
        ],
  );
}

/**
 * A card with no sentence of its own ends with that of the last rule that it called.
 * @param {Entry} entry
 */
export function gist(entry) {
  const { says, lines } = mainCard(entry);
  return says || lines.flatMap(({ notes }) => notes).pop() || "";
}

/** @param {Entry} it @param {number} place @param {GmScreen | null} screen */
function entry(it, place, screen) {
  const isOpen = place < (screen ? MOST_OPEN_CARDS : 1) || it.offers.some(({ isApplied }) => !isApplied);
  return h(
    "details",
    { key: it.id, class: "card", "data-entry": it.id, open: isOpen },
    h("summary", {}, part("span", "title", it.title), h("small", {}, gist(it))),
    it.public && cardHalf(it.public, "public", false),
    it.gm && cardHalf(it.gm, "gm", true),
    it.offers.length > 0 &&
      h(
        "ul",
        { class: "offers" },
        it.offers.map((each) => offer(each, screen)),
      ),
    screen && [applyAllButton(it, screen, "all"), copyButtons(it, screen)],
  );
}

/** @param {Entry[]} entries @param {GmScreen | null} screen */
export const logCards = (entries, screen) => [...entries].reverse().map((it, place) => entry(it, place, screen));
