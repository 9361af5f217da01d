// What the GM's buttons do, in the panel, on a sheet and in the chat.

import { pressIn } from "../widgets/field.js";
import { awardXp } from "./awards.js";
import { updateWorld } from "./copies.js";
import { showKept } from "./kept.js";
import { placeUnit } from "./placing.js";
import { pressedIn } from "./window.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Entry } from "../engine/types.js" */
/** @import { Controller } from "./controller.js" */

/** @param {Controller} controller @param {(engine: Engine) => Entry | null} work */
const logged = (controller, work) => controller.change((engine) => ({ entry: work(engine) }));

/** @param {Controller} controller @param {EventTarget | null} target */
export function onButton(controller, target) {
  const { verb, name } = pressedIn(target);
  const work = {
    act: () => controller.act(name),
    start: () => controller.act(name),
    apply: () => controller.apply(name),
    edit: () => controller.edit(name),
    reset: () => logged(controller, (engine) => engine.reset(name)),
    close: () => logged(controller, (engine) => engine.close()),
    undo: () => controller.undo(),
    sync: () => controller.change(() => updateWorld(controller.tokens)),
    deploy: () => controller.deploy(name),
    place: () => placeUnit(controller.tokens),
    players: () => controller.session.assignPlayers?.(),
    award: () => controller.change((engine, notes) => awardXp(engine, notes, name)),
    turn: () => controller.takeTurn(name),
    afresh: () => controller.startAfresh(),
  }[verb];
  return work && controller.attempt(work);
}

/** The field's widgets have buttons of their own. @param {Controller} controller @param {Event} event */
export function onPanelClick(controller, event) {
  const { tap, set, edit } = pressIn(event);
  if (tap) return controller.attempt(() => controller.act(tap[0], { picked: [], given: { [tap[1]]: tap[2] } }));
  if (set) return controller.attempt(() => logged(controller, (engine) => engine.edit(set[0], { [set[1]]: set[2] })));
  if (edit) return controller.attempt(() => controller.edit(edit));
  return onButton(controller, event.target);
}

/** Fills in a message of the chat, and listens to its buttons. @param {Controller} controller @param {HTMLElement} element */
export function onMessage(controller, element) {
  const { session, store } = controller;
  showKept(element);
  const buttons = /** @type {HTMLButtonElement[]} */ ([...element.querySelectorAll(`[data-system="${store.tag}"]`)]);
  for (const button of buttons) button.addEventListener("click", () => onButton(session.controller, button));
  session.buttons.push(...buttons.filter((it) => it.dataset.do === "apply"));
  if (buttons.length) controller.redraw();
}
