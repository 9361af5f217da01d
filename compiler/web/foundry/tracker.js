// The combat tracker: which combat is the battle's, and what its rounds and turns set off.

import { foundryRoller, postOffer } from "./chat.js";
import { at, TRIAL } from "./documents.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Tokens } from "./tokens.js" */
/** @import { Notes } from "./types.js" */

/**
 * The combats under way where the battle is: among its tokens, or else on the scene that it began on.
 * Once one of them has counted a round, it is the only one.
 * @param {Engine} engine
 * @param {Tokens} tokens
 * @param {Notes} notes
 */
export function combatsOf(engine, tokens, notes) {
  const withTokens = tokens.scenesOf(engine);
  const scenes = withTokens.length ? withTokens : [notes.scene].filter(Boolean);
  const near = game.combats.contents.filter((combat) => {
    if (at(combat, TRIAL)) return false;
    const places = [combat.scene?.id, ...combat.combatants.contents.map((it) => it.sceneId)].filter(Boolean);
    return combat.started && (!scenes.length || !places.length || places.some((id) => scenes.includes(id ?? "")));
  });
  const counted = near.filter(({ id }) => Object.hasOwn(notes.rounds, id));
  return (counted.length ? counted : near).map(({ id }) => id);
}

/**
 * A new round counts once until it is undone, even if the tracker goes back over it.
 * @param {Controller} controller
 * @param {string} combat
 * @param {number} round
 * @param {boolean} isBackwards
 */
export function onRound(controller, combat, round, isBackwards) {
  if (!controller.readable()?.menu().eachRound) return;
  return controller.attempt(() =>
    controller.change(async (engine, notes) => {
      if (!combatsOf(engine, controller.tokens, notes).includes(combat)) return;
      const action = engine.menu().eachRound;
      const reached = notes.rounds[combat] ?? (isBackwards ? round + 1 : 1);
      notes.rounds = { [combat]: isBackwards ? reached : Math.max(reached, round) };
      if (!action || isBackwards || round <= reached) return controller.store.write(engine, notes);
      /** @type {Roll[]} */
      const rolls = [];
      const entry = await engine.act(action, {}, foundryRoller(rolls));
      notes.ticks.push(entry.id);
      return controller.withLosses(engine, notes, { entry, rolls });
    }),
  );
}

/** Offers the GM an army's action. @param {Controller} controller @param {Actor.Implementation} actor */
export function onTurn(controller, actor) {
  if (!controller.tokens.actionsOf(actor, "onTurn").length) return;
  // It waits for the round that may have just begun.
  return controller.attempt(async () => {
    const engine = await controller.change(() => {});
    const found = controller.actionFor(engine, actor, "onTurn");
    const unit = found && engine.unit(found.key);
    if (!found || !unit || unit.bar?.value === 0) return;
    await postOffer(controller.store, unit.name, "turn", found.key, found.title);
  });
}
