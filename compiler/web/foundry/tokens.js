// Units on the map. An actor that was made for a unit has a mark, and its bar shows that unit's state.

import { Roster } from "../engine/roster.js";
import { UNIT } from "../engine/values.js";
import { at, MARK, OWNER, update } from "./documents.js";
import { withRaised } from "./raised.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Data, System } from "../engine/types.js" */
/** @import { GameBindings, Occasion, Settings } from "./types.js" */

const UNPLAYED = {};

/** @template T @param {T[]} items */
export const unique = (items) => [...new Set(items)];
/** @param {TokenDocument.Implementation[]} tokens */
export const actorsOf = (tokens) => unique(tokens.map((it) => it.actor).filter((it) => it !== null));

/**
 * The battle, and then all that is in it.
 * @param {Engine} engine
 */
export function unitsInBattle(engine) {
  const roster = engine.roster();
  const battle = engine.battleIn(roster);
  return battle ? roster.reach(battle.unit) : [];
}

/**
 * For a game system that the rules do not name: the units that have actors in any other, or else
 * all of them. Nothing is written to their actors but a bar, and nothing is read.
 * @param {System} system
 * @param {GameBindings[]} named
 * @returns {GameBindings}
 */
function plainBindings(system, named) {
  const bound = new Set(named.flatMap(({ figures }) => Object.keys(figures)));
  const units = system.units.filter(({ id }) => (bound.size ? bound.has(id) : !id.includes("/")));
  const kinds = unique(units.map(({ kind }) => kind)).map((kind) => {
    const { onTurn = [], onDamage = [] } = named.find(({ kinds }) => kinds[kind])?.kinds[kind] ?? {};
    return [kind, { bar: "", reads: [], onTurn, onDamage }];
  });
  return { kinds: Object.fromEntries(kinds), figures: Object.fromEntries(units.map(({ id }) => [id, {}])) };
}

export class Tokens {
  /** @param {System} system @param {Settings} settings */
  constructor(system, { moduleId, games, raising }) {
    this.moduleId = moduleId;
    this.system = system;
    this.games = games;
    this.plain = plainBindings(system, Object.values(games));
    this.raisings = raising(system);
  }

  get game() {
    return this.games[game.system.id] ?? this.plain;
  }

  /** How a unit is raised from a creature in this game system, if one can be. */
  get raising() {
    return this.raisings[game.system.id];
  }

  /** The units before any play, with those that were raised in this world. */
  get unplayed() {
    return Roster.shared(withRaised(this.system, this.moduleId), UNPLAYED);
  }

  /** @param {string} id */
  hasActor(id) {
    return Object.hasOwn(this.game.figures, id) || (/^raised-[^/]*$/.test(id) && this.unplayed.built.has(id));
  }

  /** @param {Actor.Implementation} actor */
  isOurs(actor) {
    const mark = at(actor, MARK);
    const owner = at(actor, OWNER) ?? this.moduleId;
    return owner === this.moduleId && mark?.system === this.system.id && this.hasActor(mark.unit);
  }

  /**
   * Those of these units that can have an actor in this game system.
   * @param {string[]} keys
   */
  withActors(keys) {
    return keys.filter((key) => this.hasActor(Roster.split(key).id));
  }

  /** Our actors on this scene, by key. A newcomer is the first copy that has no token here. */
  placed() {
    const actors = actorsOf(canvas.scene?.tokens.contents ?? []).filter((it) => this.isOurs(it));
    /** @param {Actor.Implementation} actor */
    const isHolder = (actor) => at(actor, MARK).holder === actor.uuid;
    /** @type {Map<string, Actor.Implementation>} */
    const placed = new Map();
    for (const actor of [...actors.filter(isHolder), ...actors.filter((it) => !isHolder(it))]) {
      let { unit, key } = at(actor, MARK);
      for (let copy = 1; placed.has(key); copy += 1) key = Roster.keyFor(unit, copy);
      placed.set(key, actor);
    }
    return placed;
  }

  /** @param {Actor.Implementation} actor */
  keyOfActor(actor) {
    return [...this.placed()].find(([, it]) => it.uuid === actor.uuid)?.[0];
  }

  /**
   * The names of the actions that the rules give an actor for an occasion.
   * @param {Actor.Implementation} actor
   * @param {Occasion} occasion
   */
  actionsOf(actor, occasion) {
    const unit = this.isOurs(actor) && this.unplayed.built.get(at(actor, MARK).unit);
    return unit ? this.game.kinds[unit.kind][occasion] : [];
  }

  /**
   * Where an actor's bar is, and what holds it. A game system that the rules do not know may work
   * out some other value than was written, and that must not pass for an edit.
   * @param {Actor.Implementation} actor
   * @param {string} kind
   */
  barOf(actor, kind) {
    const named = this.game.kinds[kind].bar;
    const attribute = named || at(actor, MARK).path;
    return attribute ? { path: `system.${attribute}`, holder: named ? actor : actor._source } : null;
  }

  /**
   * Takes in each bar that is not as it was written, and gives the entries for the log.
   * @param {Engine} engine
   */
  follow(engine) {
    return [...this.placed()].flatMap(([key, actor]) => {
      const shown = this.barOf(actor, engine.unit(key).kind);
      const value = shown && at(actor, MARK).bar !== null && at(shown.holder, `${shown.path}.value`);
      const isEdited = Number.isInteger(value) && value !== at(actor, MARK).bar;
      return (isEdited && engine.setBar(key, value)) || [];
    });
  }

  /**
   * The bar and its mark are one write, so a bar that was missed cannot pass for an edit.
   * @param {Engine} engine
   */
  async show(engine) {
    for (const [key, actor] of this.placed()) {
      const { kind, bar } = engine.unit(key);
      const shown = bar && this.barOf(actor, kind);
      /** @type {Record<string, Data>} */
      const wanted = { [OWNER]: this.moduleId, [`${MARK}.key`]: key, [`${MARK}.holder`]: actor.uuid };
      const mark = at(actor, MARK);
      const isSettled = shown && mark.asked === bar.value && at(shown.holder, `${shown.path}.value`) === mark.bar;
      if (bar && shown && !isSettled) {
        Object.assign(wanted, { [`${shown.path}.value`]: bar.value, [`${MARK}.bar`]: bar.value });
        if (bar.max !== null) wanted[`${shown.path}.max`] = bar.max;
      }
      const changes = Object.entries(wanted).filter(([path, it]) => at(shown?.holder ?? actor, path) !== it);
      if (changes.length) await update(actor, Object.fromEntries(changes));
      // A game system can cap what is written. To ask for the same again would never end.
      const taken = shown && shown.holder !== actor && at(actor._source, `${shown.path}.value`);
      if (bar && Number.isInteger(taken) && taken !== at(actor, MARK).bar) {
        await update(actor, { [`${MARK}.bar`]: taken, [`${MARK}.asked`]: bar.value });
      }
    }
  }

  /**
   * The ids of the scenes that have a token of a unit in the battle.
   * @param {Engine} engine
   */
  scenesOf(engine) {
    const ids = unitsInBattle(engine).map((unit) => Roster.split(unit[UNIT].key).id);
    /** @param {Actor.Implementation} actor */
    const isPresent = (actor) => this.isOurs(actor) && ids.includes(at(actor, MARK).unit);
    return game.scenes.contents.filter((it) => actorsOf(it.tokens.contents).some(isPresent)).map((it) => it.id);
  }
}
