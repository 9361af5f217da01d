// What the module adds for a GM to what a pasted macro does. start.js loads it in no player's browser.

import { onMessage } from "./buttons.js";
import { at, MARK } from "./documents.js";
import { canRaise, raise } from "./raising.js";
import { answerPlayer, assignPlayers } from "./requests.js";
import { actionButtons, onUnitClick, sheetDrawing } from "./sheet.js";

/** @import { Controller } from "./controller.js" */
/** @import { ModuleData } from "./types.js" */

/**
 * Each system's controller, by its id.
 * @extends {Map<string, Controller>}
 */
export class ModuleApi extends Map {
  /** @param {string} moduleId @param {Controller[]} controllers @param {ModuleData} data */
  constructor(moduleId, controllers, { contents, units, bestiaries }) {
    super(controllers.map((it) => [it.system.id, it]));
    this.controllers = controllers;
    this.contents = contents;
    this.units = units;
    this.bestiaries = bestiaries;
    /** The hooks that start.js has heard. @type {Set<string>} */
    this.heard = new Set();
    for (const it of controllers) it.session.assignPlayers = () => assignPlayers(it);
    /** @param {{ userId: string, ticket: string }} sent */
    const answer = (sent) => answerPlayer(moduleId, this, sent);
    Object.assign(CONFIG.queries, { [`${moduleId}.player`]: answer });
  }

  /** @param {HTMLElement} element */
  onMessage(element) {
    for (const it of this.controllers) onMessage(it, element);
  }

  /** @param {Actor.Implementation} actor */
  controllerOf(actor) {
    return this.controllers.find(({ tokens }) => tokens.isOurs(actor));
  }

  /** @param {Actor.Implementation} actor */
  sheetOf(actor) {
    const controller = this.controllerOf(actor);
    return controller && sheetDrawing(controller, actor, this.units[at(actor, MARK).unit]?.journal);
  }

  /** @param {Actor.Implementation} actor */
  buttonsOf(actor) {
    const controller = this.controllerOf(actor);
    return controller && actionButtons(controller, actor);
  }

  /** A click on its sheet, or in its token's HUD. @param {Actor.Implementation} actor @param {Event} event */
  onClick(actor, event) {
    const controller = this.controllerOf(actor);
    return controller && onUnitClick(controller, actor, event);
  }

  /** @param {Actor.Implementation} actor */
  raiserOf(actor) {
    return this.controllers.find(({ tokens }) => canRaise(tokens, actor));
  }

  /** @param {Actor.Implementation} actor */
  raise(actor) {
    const controller = this.raiserOf(actor);
    // A compendium's list does not tell an army from a creature.
    if (!controller) return ui.notifications.warn("That is an army already.");
    return controller.attempt(() => raise(controller.tokens, actor, this.bestiaries[controller.system.id] ?? {}));
  }
}
