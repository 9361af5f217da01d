// Opens the panel, and keeps it and the chat's buttons up to date.

import { xpDue } from "./awards.js";
import { onPanelClick } from "./buttons.js";
import { staleActors } from "./figures.js";
import { fieldHtml, panelHtml } from "./panel.js";
import { bodyOf, draw, panelWindow } from "./window.js";

/** @import { Controller } from "./controller.js" */

/** @param {Controller} controller */
export async function showPanel(controller) {
  const { session, system } = controller;
  session.panel ??= panelWindow(system.name, (event) => onPanelClick(session.controller, event));
  await session.panel.render({ force: true });
  await redraw(controller);
}

/** @param {Controller} controller */
export async function redraw(controller) {
  const { session, system, store, tokens, externals, stamp } = controller;
  const { panel, buttons } = session;
  const engine = (panel?.rendered || buttons.length) && controller.readable();
  if (!engine) return;
  const open = engine.log("gm").flatMap((entry) => entry.offers.filter((it) => !it.isApplied));
  for (const it of buttons) it.disabled = !open.some(({ id }) => id === it.dataset.name);
  const element = panel?.rendered && bodyOf(panel.element);
  if (!element) return;
  const notes = store.notes();
  await externals.refresh(engine, notes);
  const hasStaleActors = staleActors(tokens).length > 0;
  const { drawn } = session;
  if (drawn?.element === element && drawn.save === engine.save && drawn.hasStaleActors === hasStaleActors) return;
  session.drawn = { element, save: engine.save, hasStaleActors };
  const field = fieldHtml(engine, tokens, controller.fieldStyle);
  const deployable = system.encounters.filter((it) => tokens.withActors(it.built).length);
  const canPlace = Object.keys(tokens.game.figures).length > 0;
  const players = session.assignPlayers && engine.runningIn(engine.roster())?.rules.players;
  const tools = { deployable, canPlace, canAssign: Object.keys(players ?? {}).length > 0 };
  const state = { stamp, hasStaleActors, dues: xpDue(engine, notes), hasField: Boolean(field) };
  draw(element, { html: panelHtml(engine, { ...tools, ...state }), field });
}
