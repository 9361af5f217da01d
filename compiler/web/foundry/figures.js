// The figures that a unit's actor holds, such as its AC. They come from the build, and the rules never read them back.

import { evaluate } from "../engine/run.js";
import { storedFigures } from "./dnd5e.js";
import { at, checkOwner, MARK, update } from "./documents.js";
import { actorsOf, unique } from "./tokens.js";

/** @import { Data } from "../engine/types.js" */
/** @import { Tokens } from "./tokens.js" */

/**
 * What the rules write on the actor of a raised unit.
 * @param {Tokens} tokens
 * @param {Data} unit
 * @returns {Record<string, Data>}
 */
export function writesFor({ raising: { kind, writes } }, unit) {
  return Object.fromEntries(Object.entries(writes).map(([path, it]) => [path, evaluate(it, { [kind]: unit })]));
}

/** What this build says that an actor holds. @param {Tokens} tokens @param {Actor.Implementation} actor */
function figuresOf(tokens, actor) {
  if (!tokens.isOurs(actor)) return [];
  const { unit } = at(actor, MARK);
  const figures = tokens.game.figures[unit] ?? (tokens.raising ? writesFor(tokens, tokens.unplayed.need(unit)) : {});
  return storedFigures(figures).filter(([path]) => path.startsWith("system."));
}

/**
 * Whether an update would give an actor a figure that the rules would not use. A sheet sends what
 * has not changed too.
 * @param {Tokens} tokens
 * @param {Actor.Implementation} actor
 * @param {object} changes
 */
export function altersFigures(tokens, actor, changes) {
  return figuresOf(tokens, actor).some(([path, built]) => {
    const value = at(changes, path);
    return value !== undefined && ![built, at(actor._source, path)].map(String).includes(String(value));
  });
}

/** The figures of an actor that are not this build's. @param {Tokens} tokens @param {Actor.Implementation} actor */
const staleIn = (tokens, actor) => figuresOf(tokens, actor).filter(([path, it]) => at(actor._source, path) !== it);

/** Those on every scene. @param {Actor.Implementation[]} actors */
export const tokensOf = (actors) =>
  game.scenes.contents
    .flatMap((scene) => scene.tokens.contents)
    .filter((token) => actors.some((actor) => actor.id === token.actorId));

/** The world's actors come first, since their tokens inherit from them. @param {Tokens} tokens */
export function staleActors(tokens) {
  const ours = game.actors.contents.filter((actor) => tokens.isOurs(actor));
  return unique([...ours, ...actorsOf(tokensOf(ours))]).filter((actor) => staleIn(tokens, actor).length);
}

/** Gives the names of the actors that needed it. @param {Tokens} tokens */
export async function updateFigures(tokens) {
  const stale = staleActors(tokens);
  stale.forEach(checkOwner);
  for (const actor of stale) {
    const changes = staleIn(tokens, actor);
    if (changes.length) await update(actor, Object.fromEntries(changes));
  }
  return stale.map((actor) => actor.name);
}
