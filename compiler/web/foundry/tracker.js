// Which of a world's combats is the battle's.

import { at, TRIAL } from "./documents.js";

/** @import { Engine } from "../engine/engine.js" */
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
