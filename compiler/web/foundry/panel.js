// The panel's markup: the state, what can be done now, and the log. It is for the GM alone.

import { Engine } from "../engine/engine.js";
import { nameOfStart } from "../engine/starting.js";
import { fieldView } from "../widgets/field.js";
import { tagAsHtml } from "../widgets/tags.js";
import { Externals } from "./externals.js";
import { button, notice, offerButtons, part, stampHtml } from "./html.js";
import { keptCard } from "./kept.js";

/** @import { Tokens } from "./tokens.js" */
/** @import { PanelOptions } from "./types.js" */
/** @import { Audience, BattleView, Entry, FieldView, ResultView, UnitView } from "../engine/types.js" */

const MOST_ENTRIES = 12;
const FIRST_ACTIONS = 6;
// Mixed with the colour of the text, each side's is legible in Foundry's dark theme and in its light one.
const SIDE_COLOURS = `.wx-field { --accent: color-mix(in srgb, #d0402e 70%, currentColor); }
.wx-field .wx-sides > .wx-group:nth-of-type(even) { --wx-side: color-mix(in srgb, #3b78d0 70%, currentColor); }`;
const ROW = "display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.15em 0.9em";
const RULE = "padding: 0.3em 0; border-top: 1px solid #8885";

/** @param {...string} items */
export const row = (...items) => `<div style="${ROW}">${items.join(" ")}</div>`;
/** @param {string} name @param {string} text */
const heading = (name, text) => `<div style="margin-top: 0.7em; opacity: 0.75">${part("strong", name, text)}</div>`;

/** @param {string[]} items */
export function buttonGrid(items) {
  const grid = `display: grid; grid-template-columns: ${items.length > 1 ? "1fr 1fr" : "1fr"}; gap: 4px; margin: 0.5em 0`;
  return items.length ? `<div style="${grid}">${items.join("")}</div>` : "";
}

/** @param {string} name @param {string} title @param {string} body */
const fold = (name, title, body) =>
  `<details data-fold="${name}" style="margin: 0.5em 0">${part("summary", "more", title)}${body}</details>`;

/** A long menu would push the field out of sight. @param {string[]} buttons */
function actionGrid(buttons) {
  if (buttons.length <= FIRST_ACTIONS + 2) return buttonGrid(buttons);
  const rest = fold("actions", "More actions", buttonGrid(buttons.slice(FIRST_ACTIONS)));
  return buttonGrid(buttons.slice(0, FIRST_ACTIONS)) + rest;
}

/** @param {...string} buttons */
const foot = (...buttons) => `<div style="margin-top: 0.8em">${row(...buttons)}</div>`;

/** @param {Pick<FieldView, "label" | "text" | "max">} fieldView */
function figureHtml({ label, text, max }) {
  const full = max === null ? "" : ` / ${part("span", "max", max)}`;
  return `<span>${part("span", "label", label)} ${part("strong", "value", text)}${full}</span>`;
}

/** @param {FieldView} fieldView */
function gauge({ text, max }) {
  if (max === null || max <= 0) return "";
  const share = Math.round((100 * Math.min(Math.max(Number(text), 0), max)) / max);
  const fill = `<div style="height: 4px; width: ${share}%; background: #c0503c"></div>`;
  return `<div style="margin-top: 2px; background: #8884">${fill}</div>`;
}

/** @param {UnitView} unitView */
export function unitHtml({ key, name, state }) {
  const title = `<span style="flex: 1; min-width: 0">${part("strong", "unit", name)}</span>`;
  const tools = [button("edit", key, "Edit", { isSmall: true })];
  if (Engine.canReset(key) && !Externals.isKey(key)) {
    tools.push(button("reset", key, "Reset", { isSmall: true }));
  }
  const bars = state.filter((line) => line.isBar).map(gauge);
  const body = [row(title, ...(state.length ? tools : [])), row(...state.map(figureHtml)), ...bars];
  return `<div style="${RULE}">${body.join("")}</div>`;
}

/** @param {BattleView} battleView */
function battleHeader({ key, title, phase, isOver, state, reminder, results }) {
  const name = `<span style="flex: 1; font-size: 1.3em">${part("strong", "title", title)}</span>`;
  /** @param {ResultView} resultView */
  const result = ({ label, text }) => `<span>${part("span", "result", label)} ${part("strong", "result", text)}</span>`;
  const now = isOver ? part("strong", "over", "Over") : "";
  return [
    row(name, phase && part("span", "phase", phase), now, button("edit", key, "Edit", { isSmall: true })),
    row(...state.map(figureHtml)),
    notice("reminder", reminder),
    results.length ? `<div style="${RULE}">${row(...results.map(result))}</div>` : "",
  ].join("");
}

/** @param {Entry} entry */
function entry({ title, public: open, gm }) {
  const says = [open?.says, keptCard(gm)?.says].filter(Boolean).join(" ");
  const text = `${part("strong", "entry", title)} ${part("span", "entry", says)}`;
  return `<div style="${RULE}; font-size: 0.9em">${text}</div>`;
}

/**
 * The battle's widgets, as the GM screen draws them. A pasted macro has no style sheet, so they
 * bring their own.
 * @param {Engine} engine
 * @param {Tokens} tokens
 * @param {string} style
 * @param {Audience} [audience]
 */
export function fieldHtml(engine, tokens, style, audience = "gm") {
  const [shown, placed] = [engine.display(audience), tokens.placed()];
  /** @param {string} key */
  const pictureOf = (key) => [placed.get(key)?.img ?? undefined].find((it) => !it?.endsWith(".svg"));
  const actions = audience === "gm" ? engine.menu().actions.map(({ name }) => name) : undefined;
  return shown.length
    ? `<style>${style}${SIDE_COLOURS}</style>${tagAsHtml(fieldView(shown, { actions, pictureOf }))}`
    : "";
}

/**
 * With `hasField`, it leaves a place for the widgets, and folds the units' figures away.
 * @param {Engine} engine
 * @param {PanelOptions} options
 */
export function panelHtml(engine, { stamp, hasStaleActors, deployable, dues, canPlace, canAssign, hasField }) {
  const { battle, others, warning } = engine.view("gm");
  const { actions, battles } = engine.menu();
  const log = engine.log("gm");
  const offers = log.findLast((it) => it.offers.length)?.offers ?? [];
  const units = (battle?.groups ?? [])
    .flatMap((it) => [heading("group", it.label), ...it.units.map(unitHtml)])
    .join("");
  /** @param {string} name */
  const canDeploy = (name) => deployable.some((it) => nameOfStart(it) === name);
  return [
    notice("warning", warning),
    hasStaleActors ? notice("warning", "Some actors have the figures of an older build.") : "",
    hasStaleActors ? buttonGrid([button("sync", "", "Update")]) : "",
    battle ? battleHeader(battle) : "",
    actionGrid(actions.map((it) => button("act", it.name, it.title, it))),
    buttonGrid(
      battles.filter((it) => canDeploy(it.name)).map((it) => button("deploy", it.name, `Place and start: ${it.title}`)),
    ),
    buttonGrid(battles.map((it) => button("start", it.name, `Start: ${it.title}`, it))),
    buttonGrid(
      dues.map(({ key, name, xp }) => button("award", key, `Award ${xp} XP to the party${name && ` (${name})`}`)),
    ),
    buttonGrid([
      ...log.slice(-1).map((it) => button("undo", "", `Undo: ${it.title}`)),
      ...(engine.save.battle ? [button("close", "", "Put the battle away")] : []),
    ]),
    offerButtons(offers.filter((it) => !it.isApplied)),
    hasField ? '<div data-section="field"></div>' : "",
    hasField && units ? fold("figures", "All figures", units) : units,
    ...(others.length ? [heading("others", "Not in a battle"), ...others.map(unitHtml)] : []),
    heading("log", log.length ? "Log" : "Nothing has happened yet."),
    ...log.slice(-MOST_ENTRIES).reverse().map(entry),
    foot(
      canPlace ? button("place", "", "Place a unit…", { isSmall: true }) : "",
      canAssign ? button("players", "", "Players…", { isSmall: true }) : "",
      button("sync", "", "Update", {
        isSmall: true,
        about: "Brings the world's actors, journals and tables up to date.",
      }),
      log.length ? button("afresh", "", "Start afresh…", { isSmall: true }) : "",
    ),
    stampHtml(stamp),
  ].join("");
}
