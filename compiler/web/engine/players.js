// The battle as one player may act in it. A host says which units are that player's, and the
// battle's `players` says what may be done for them.

import { flat, has } from "./data.js";
import { Engine } from "./engine.js";
import { choicesOf } from "./inputs.js";
import { evaluate } from "./run.js";
import { Stop, UNIT } from "./values.js";

/** @import { Roster } from "./roster.js" */
/** @import { Action, Field, Menu, Prepared, Roller, SavedUnits, Unit, Values } from "./types.js" */

const NOT_THEIRS = "That is not something that you can do now.";

/** A rule's own reason may tell a secret, so it is kept for the GM, as `reason`. */
export class RefusedToPlayer extends Stop {
  /** @param {string} reason */
  constructor(reason) {
    super("refused", "The rules do not allow that. The GM can say why.");
    this.reason = reason;
  }
}

/** Use its `menu`, `form` and `act`, and then store its `save`. */
export class PlayerEngine extends Engine {
  /** @param {Engine} engine @param {string[]} keys Those of the player's units. */
  constructor(engine, keys) {
    super(engine.system);
    this.save = engine.save;
    this.keys = keys;
  }

  /**
   * Every unit that some action could now be taken for, which is what a GM can hand to a player.
   * @param {Engine} engine
   * @returns {Unit[]}
   */
  static playable(engine) {
    const roster = engine.roster();
    const running = engine.runningIn(roster);
    if (!running) return [];
    const { unit: battle, rules } = running;
    const actions = rules.actions.filter(({ name }) => has(rules.players, name));
    const kinds = flat(actions.map(({ name }) => rules.players[name].kinds));
    return roster.reach(battle).filter((unit) => kinds.includes(unit[UNIT].kind.name));
  }

  /** @returns {Menu} */
  menu() {
    const actions = super.menu().actions.filter(({ name }) => this.narrowed(super.prepare(name)));
    return { actions, battles: [], procedures: [], eachRound: null };
  }

  /** @param {Action | string} action @param {(units: SavedUnits) => Roster} [rosterOf] */
  prepare(action, rosterOf) {
    const isOpen = super.menu().actions.some(({ name }) => name === action);
    return (isOpen && this.narrowed(super.prepare(action, rosterOf))) || Stop.refuse(NOT_THEIRS);
  }

  /** @param {Prepared} prepared @param {Values} entered @param {Roller} roller */
  resolve(prepared, entered, roller) {
    return super.resolve(prepared, entered, roller).catch((error) => {
      throw error instanceof Stop && error.kind !== "input" ? new RefusedToPlayer(error.message) : error;
    });
  }

  /**
   * The action with only the choices that are this player's, or null if there are none.
   * @param {Prepared} prepared
   * @returns {Prepared | null}
   */
  narrowed(prepared) {
    const { action, known, roster } = prepared;
    const running = this.runningIn(roster);
    if (!running || !has(running.rules.players, action.name)) return null;
    const { takers } = running.rules.players[action.name];
    /** @param {Values} values */
    const isTheirs = (values) =>
      flat(takers.map((it) => evaluate(it, values))).some((unit) => this.keys.includes(unit[UNIT].key));
    /** A player is not shown the units that are not in the battle. @param {Field} field @returns {Field} */
    const inBattle = (field) => {
      if (field.type !== "unit" || field.from || field.name === "battle") return field;
      const present = roster.reach(known.battle).filter((it) => it[UNIT].kind.name === field.of);
      return Object.assign({}, field, { from: () => present });
    };
    const inputs = action.inputs.map(inBattle);
    const first = inputs[1];
    if (first && first.type === "unit" && !first.items) {
      const all = choicesOf(this.system, first, known) || [];
      const theirs = all.filter((unit) => isTheirs(Object.assign({ [first.name]: unit }, known)));
      if (!theirs.length) return null;
      inputs[1] = Object.assign({}, first, { from: () => theirs });
      if (!theirs.includes(evaluate(first.default, known))) delete inputs[1].default;
    } else if (!isTheirs(known)) return null;
    return Object.assign({}, prepared, { action: Object.assign({}, action, { inputs }) });
  }
}
