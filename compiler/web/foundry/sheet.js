// What the GM sees of one unit, on its sheet and in its token's HUD.

import { inWords, UNIT } from "../engine/values.js";
import { onButton } from "./buttons.js";
import { at, MARK } from "./documents.js";
import { button, escapeHtml, notice, part, stampHtml } from "./html.js";
import { buttonGrid, unitHtml } from "./panel.js";
import { actionsFor, arrivalsFor, pickedTokens } from "./picking.js";
import { raisedOn } from "./raised.js";
import { pressedIn } from "./window.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Drawing, UnitAction } from "./types.js" */

// The charts are written for a journal, whose styles a sheet does not get.
const CHART_STYLE = `.warcodex-charts { overflow-wrap: normal; }
.warcodex-charts :is(h1, h2, h3, h4) { margin: 0.9em 0 0.2em; font-size: 1.1em; }
.warcodex-charts :has(> table) { overflow-x: auto; }
.warcodex-charts table { width: 100%; margin: 0.3em 0; border-collapse: collapse; }
.warcodex-charts :is(th, td) { padding: 0.2em 0.4em; border-top: 1px solid #8885; text-align: left; }
.warcodex-charts dt { font-size: 0.85em; opacity: 0.8; }`;

/** An actor in the sidebar stands for its first copy. @param {Controller} controller @param {Actor.Implementation} actor */
const keyFor = ({ tokens }, actor) => tokens.keyOfActor(actor) ?? at(actor, MARK).unit;

/**
 * Those of the battle or, if none is under way, the procedures that need none.
 * @param {Controller} controller
 * @param {Engine} engine
 * @param {string} key
 * @returns {UnitAction[]}
 */
function actionsOn({ alone }, engine, key) {
  if (engine.runningIn(engine.roster())) return [...actionsFor(engine, key), ...arrivalsFor(engine, key)];
  return (alone[engine.unit(key).kind] ?? []).map(({ input, ...it }) => ({ ...it, given: { [input]: key } }));
}

/** @param {Controller} controller @param {Actor.Implementation} actor */
export function actionButtons(controller, actor) {
  const engine = controller.readable();
  const actions = engine ? actionsOn(controller, engine, keyFor(controller, actor)) : [];
  return actions.map((it) => button("unit", it.name, it.title, it));
}

/**
 * A unit that was raised in the world has no journal, so its figures are listed.
 * @param {Engine} engine
 * @param {string} key
 * @param {object} given
 */
function listedFigures(engine, key, given) {
  const unit = engine.roster().need(key);
  const shown = unit[UNIT].kind.fields.filter(
    ({ name, role, show, type }) => name !== "name" && role !== "state" && show !== "sealed" && type !== "other",
  );
  const tiles = shown
    .filter(({ name, quiet }) => unit[name].length !== 0 && (!quiet || name in given))
    .map(({ name, label }) => {
      const caption = `<div style="font-size: 0.85em; opacity: 0.8">${part("span", "label", label)}</div>`;
      return `<div>${caption}${part("strong", "value", inWords(unit[name]))}</div>`;
    });
  const grid = "display: grid; grid-template-columns: repeat(auto-fill, minmax(9.5em, 1fr)); gap: 0.5em 1em";
  return `<div style="${grid}; margin: 0.8em 0">${tiles.join("")}</div>`;
}

/**
 * The `journal` is the unit's own, in the module's pack. Its charts are kept off the actor, which
 * every browser is sent.
 * @param {Controller} controller
 * @param {Actor.Implementation} actor
 * @param {string | undefined} journal
 * @returns {Promise<Drawing>}
 */
export async function sheetDrawing(controller, actor, journal) {
  const engine = controller.readable();
  if (!engine) return { html: notice("warning", "The save cannot be read. Open the panel to see why."), field: "" };
  const key = keyFor(controller, actor);
  const charts = journal && at((await fromUuid(journal))?.toObject() ?? {}, "pages.0.text.content");
  const picture = `<img src="${escapeHtml(actor.img ?? "")}" alt="" style="width: 72px; height: 72px; object-fit: contain">`;
  const state = `<div style="flex: 1; min-width: 0">${unitHtml(engine.unit(key))}</div>`;
  const html = [
    `<div style="display: flex; gap: 0.8em; align-items: start">${picture}${state}</div>`,
    buttonGrid([...actionButtons(controller, actor), button("panel", "", "Open the panel")]),
    charts
      ? '<div data-section="field"></div>'
      : listedFigures(engine, key, raisedOn(actor)?.given ?? {}) + stampHtml(controller.stamp),
  ];
  return { html: html.join(""), field: `<style>${CHART_STYLE}</style><div class="warcodex-charts">${charts}</div>` };
}

/**
 * The tokens that are targeted fill the action's other inputs.
 * @param {Controller} controller
 * @param {Actor.Implementation} actor
 * @param {Event} event
 */
export function onUnitClick(controller, actor, { target }) {
  const { verb, name } = pressedIn(target);
  if (verb === "panel") return controller.openPanel();
  if (verb !== "unit") return onButton(controller, target);
  return controller.attempt(async () => {
    const engine = await controller.change(() => {});
    const action = actionsOn(controller, engine, keyFor(controller, actor)).find((it) => it.name === name);
    if (!action) return ui.notifications.warn("That action is no longer open.");
    const targets = pickedTokens()[1].filter((it) => it.actor !== actor);
    const request = { picked: [targets], given: action.given };
    return engine.menu().actions.length ? controller.act(name, request) : controller.runPacked(name, request);
  });
}
