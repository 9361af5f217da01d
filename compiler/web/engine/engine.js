// One system at the table: its units, at most one battle, and the log. A host draws what this
// gives, and stores `engine.save` after each change.
//
// A change either happens whole and gives its entry in the log, or throws a Stop and changes
// nothing. A battle is started as an action is run, by its name.

import { cardFor, plainCard, plainLine } from "./card.js";
import { flat, fromPairs, has, named } from "./data.js";
import { displayFor } from "./display.js";
import { editUnit, editUnitBar, resetUnit, takeOffer, takeTokenReadings, unitEditor } from "./editing.js";
import { Form, hostForm } from "./form.js";
import { admit, runAction } from "./inputs.js";
import { titled } from "./labels.js";
import { barOf, battleFor, unitFor, winnerLine } from "./panel.js";
import { putRight, withStraysNoted } from "./ranges.js";
import { Roster } from "./roster.js";
import { evaluate, noDice } from "./run.js";
import { blankSave, mainCard, readSave, withEntry, withEntryRedone, withKeys, withoutLastEntry } from "./save.js";
import { battleStart, encounterStart, isDestroyed, nameOfStart, setUp } from "./starting.js";
import { emptyUnit, Stop, UNIT } from "./values.js";

/** @import { Action, Audience, Battle, Card, Data, Entry, Field } from "./types.js" */
/** @import { Menu, MenuItem, Outcome, Prepared, Roller, Save, SavedEntry, SavedUnits, System } from "./types.js" */
/** @import { Unit, Values } from "./types.js" */

const MOST_RECENT = 10;

/** @param {Unit} unit */
const keyOf = (unit) => unit[UNIT].key;
/** @param {string} name */
const battleKey = (name) => `${name}+battle`;

/** The key of each unit that a form should open on next time. @param {Field[]} inputs @param {Values} values */
const pickedIn = (inputs, values) =>
  fromPairs(
    inputs
      .filter((it) => it.name !== "battle" && it.type === "unit" && !it.items && (it.remember || !has(it, "default")))
      .filter(({ name }) => keyOf(values[name]))
      .map(({ name }) => [name, keyOf(values[name])]),
  );

/** @param {Battle} rules @param {string} name */
const actionOf = (rules, name) => named(rules.actions, name) || Stop.refuse(`This battle has no action ${name}.`);

/** @param {Prepared["action"]} action @param {Values} entered @param {Outcome} outcome */
function cardsFor(action, entered, outcome) {
  const gm = cardFor(action, entered, outcome, "gm");
  const hasSecrets = gm.inputs.length || gm.says || gm.lines.length;
  return { public: cardFor(action, entered, outcome, "public"), gm: hasSecrets ? gm : null };
}

/**
 * Dice may be typed by a person.
 * @param {Roller} roller
 * @returns {Roller}
 */
const checked = (roller) => async (count, sides, show, about) => {
  const faces = await roller(count, sides, show, about);
  /** @param {number} face */
  const isFace = (face) => Number.isInteger(face) && face >= 1 && face <= sides;
  if (faces.length === count && faces.every(isFace)) return faces;
  throw new Stop("input", `${count}d${sides} cannot show ${faces.join(", ") || "nothing"}.`);
};

export class Engine {
  /**
   * `saved` is what `save` was, as data or as JSON text. Without it, play starts afresh.
   * @param {System} system
   * @param {Save | string | null} [saved]
   */
  constructor(system, saved = null) {
    this.system = system;
    this.save = saved === null ? blankSave(system.id) : readSave(saved);
    if (this.save.system !== system.id) {
      throw new Stop("save", `This save is for ${this.save.system}, not ${system.name}.`);
    }
    if (Object.keys(system.formerIds).length) this.save = withKeys(this.save, (key) => Roster.present(system, key));
    /** What was put right in the save, until a card has told the GM. @type {string[]} */
    this.news = [];
    this.mend();
  }

  mend() {
    const { save, news } = putRight(this.system, this.save);
    this.save = save;
    this.news.push(...news);
  }

  /**
   * What a battle made has no start to go back to.
   * @param {string} key
   */
  static canReset(key) {
    return !Roster.isBattles(key);
  }

  // Reading

  /**
   * Its units must not be changed. Those of a `draft` may be.
   * @param {SavedUnits} [units]
   */
  roster(units = this.save.units) {
    return Roster.shared(this.system, units);
  }

  /** @param {SavedUnits} [units] */
  draft(units = this.save.units) {
    return new Roster(this.system, units);
  }

  /**
   * The battle's `unit` and `rules`, or null if there is none that this build can play.
   * @param {Roster} roster
   */
  battleIn(roster) {
    const rules = named(this.system.battles, this.save.battle);
    const unit = rules && roster.unit(battleKey(rules.name));
    return unit ? { unit, rules } : null;
  }

  /**
   * As `battleIn`, unless the battle is over.
   * @param {Roster} roster
   */
  runningIn(roster) {
    const found = this.battleIn(roster);
    return found && !evaluate(found.rules.ends, { battle: found.unit }) ? found : null;
  }

  /**
   * What can be done now.
   * @returns {Menu}
   */
  menu() {
    const running = this.runningIn(this.roster());
    /** @param {MenuItem} menuItem */
    const item = ({ name, title, about }) => ({ name, title, about });
    const procedures = this.system.procedures.map(item);
    if (!running) {
      const { system } = this;
      const roster = this.roster();
      const ready = system.encounters.map((it) => encounterStart(system, it, roster));
      const battles = [...ready, ...system.battles.map((it) => battleStart(system, it, roster))].map(item);
      return { actions: [], battles, procedures, eachRound: null };
    }
    const { unit: battle, rules } = running;
    const legal = rules.phases[battle.phase].filter((name) => evaluate(rules.isOpen[name], { battle }));
    const actions = legal.map((name) => item(titled(actionOf(rules, name), battle)));
    return { actions, battles: [], procedures, eachRound: legal.find((name) => name === rules.eachRound) || null };
  }

  /**
   * The `battle` or null, and for the GM the `others` that play has marked and any `warning`.
   * @param {Audience} audience
   */
  view(audience) {
    const roster = this.roster();
    const found = this.battleIn(roster);
    const battle = found && battleFor(found.unit, found.rules, audience);
    if (audience !== "gm") return { battle, others: [], warning: "" };
    const present = found ? roster.reach(found.unit) : [];
    const others = Object.keys(this.save.units)
      .filter((key) => !Roster.isBattles(key))
      .map((key) => roster.unit(key))
      .filter((unit) => unit !== undefined)
      .filter((unit) => !present.includes(unit))
      .map((unit) => unitFor(unit, audience));
    return { battle, others, warning: this.warning(roster, found) };
  }

  /**
   * The widgets of the field. There are none if no battle is under way, or its rules ask for none.
   * @param {Audience} audience
   */
  display(audience) {
    const found = this.battleIn(this.roster());
    return found ? displayFor(found.unit, found.rules, audience) : [];
  }

  /** @param {Roster} roster @param {object | null} battle */
  warning({ unusable }, battle) {
    if (this.save.battle && !battle) {
      return "The saved battle cannot go on: it needs a unit or a rule that this build lacks.";
    }
    const lost = unusable.map(([unit, field]) => `${unit.name}'s ${field.label.toLowerCase()}`);
    const unused = lost.length ? [`The rules cannot use what was saved for ${lost.join(", ")}.`] : [];
    return [...unused, ...this.news].join(" ");
  }

  /**
   * One unit as `view` gives it, with its `bar` for the GM.
   * @param {string} key
   * @param {Audience} [audience]
   */
  unit(key, audience = "gm") {
    const unit = this.roster().need(key);
    const bar = audience === "gm" ? barOf(unit) : null;
    return Object.assign(unitFor(unit, audience), { bar });
  }

  /**
   * The entries, oldest first.
   * @param {Audience} audience
   * @returns {Entry[]}
   */
  log(audience) {
    const { log } = this.save;
    const isGm = audience === "gm";
    /** @param {SavedEntry} entry */
    const offersIn = (entry) =>
      entry.offers.map((it, place) => {
        const id = `${entry.id}.${place + 1}`;
        return Object.assign(
          { id, isApplied: log.some(({ applies }) => applies === id || applies === `${entry.id}`) },
          it,
        );
      });
    return log
      .filter((entry) => isGm || entry.public)
      .map((entry) => ({
        id: entry.id,
        title: mainCard(entry).title,
        public: entry.public,
        gm: isGm ? entry.gm : null,
        offers: isGm ? offersIn(entry) : [],
        changed: isGm ? Object.keys(entry.undo.units) : [],
      }));
  }

  // Actions

  /**
   * Runs an action on plain data.
   * @param {Action | string} action
   * @param {Record<string, Data>} entries
   * @param {Roller} roller
   */
  async act(action, entries, roller) {
    const prepared = this.prepare(action);
    return this.resolve(prepared, prepared.roster.entries(prepared.action.inputs, entries), roller);
  }

  /**
   * What to ask for an action, but for the `fixed` entries. Unless it `isBrief`, the state of
   * each unit that is picked can be edited too.
   * @param {Action | string} action
   * @param {{ fixed?: Record<string, Data>, isBrief?: boolean }} [options]
   */
  form(action, { fixed = {}, isBrief = true } = {}) {
    const form = new Form(this.prepare(action).action, { isBrief });
    // A form opens on the target that it had last time, while that still stands.
    for (const [name, key] of Object.entries((this.save.picked || {})[form.action.name || ""] || {})) {
      const unit = this.roster().unit(key);
      if (isBrief && unit && !isDestroyed(unit)) form.answer(name, key);
    }
    /** @param {SavedUnits} units */
    const rosterOf = (units) => (isBrief ? this.roster(units) : this.draft(units));
    const read = () => {
      const prepared = this.prepare(action, rosterOf);
      const given = prepared.roster.entries(prepared.action.inputs, fixed);
      const known = Object.assign({}, prepared.known, given);
      // Only a brief form lists the units on the field first.
      const fought = isBrief && this.battleIn(prepared.roster);
      const present = fought ? prepared.roster.reach(fought.unit).map(keyOf) : [];
      const reading = form.read(prepared.roster, this.save.recent, { known, present });
      return Object.assign(reading, { prepared, entered: Object.assign(given, reading.entered) });
    };
    const proposal = () => {
      const { prepared, entered, problem } = read();
      if (problem || prepared.starts) return null;
      const { name, inputs } = prepared.action;
      return { name, inputs: admit(this.system, inputs, Object.assign({}, entered, prepared.known)) };
    };
    const asked = hostForm(form, read, ({ prepared, entered }, roller) => this.resolve(prepared, entered, roller));
    return Object.assign(asked, { proposal });
  }

  /**
   * Refuses an action that may not be tried now.
   * @param {Action | string} action
   * @param {(units: SavedUnits) => Roster} [rosterOf]
   * @returns {Prepared}
   */
  prepare(action, rosterOf = (units) => this.roster(units)) {
    const roster = rosterOf(this.save.units);
    if (typeof action === "object") return { action, roster, known: {} };
    const running = this.runningIn(roster);
    const alone = named(this.system.procedures, action);
    if (alone) {
      const own = running && running.rules.instead[action];
      const isInPhase = own && running.rules.phases[running.unit.phase].includes(own);
      return isInPhase ? this.prepare(own, rosterOf) : { action: alone, roster, known: {} };
    }

    const encounter = this.system.encounters.find((it) => nameOfStart(it) === action);
    const starts = named(this.system.battles, encounter ? encounter.battle : action);
    if (starts) {
      if (running) Stop.refuse("A battle is under way. End it, or put it away.");
      const [name, phase] = this.system.kinds[starts.name].fields.map((field) => field.default);
      const cleared = rosterOf(this.save.battle ? this.unitsWithoutBattle() : this.save.units);
      const start = encounter
        ? encounterStart(this.system, encounter, cleared)
        : battleStart(this.system, starts, cleared);
      return { action: start, roster: cleared, known: { name, phase }, starts, encounter };
    }

    if (!running)
      Stop.refuse(this.battleIn(roster) ? "The battle is over." : "No battle is under way. Start one first.");
    const { unit: battle, rules } = running;
    const found = actionOf(rules, action);
    if (!rules.phases[battle.phase].includes(action)) {
      Stop.refuse(`${found.title} is not an action of the ${battle.phase} phase.`);
    }
    return { action: titled(found, battle), roster, known: { battle } };
  }

  /** @param {Prepared} prepared @param {Values} entered @param {Roller} roller */
  async resolve(prepared, entered, roller) {
    const { action, known, starts } = prepared;
    const before = this.save;
    const { roster, values } = starts
      ? setUp(this.system, this.unitsWithoutBattle(), prepared, entered)
      : { roster: prepared.roster, values: entered };
    const outcome = starts
      ? await this.begin(starts, values)
      : await runAction(
          this.system,
          /** @type {Action} */ (action),
          Object.assign({}, entered, known),
          checked(roller),
        );
    if (this.save !== before) Stop.refuse("Something changed while the dice were rolled. Try again.");

    // A unit that a default made has no key. Outside a battle it lasts for one action.
    const used = flat(Object.values(outcome.inputs)).filter((it) => it[UNIT] && keyOf(it));
    if (starts || known.battle) roster.tag = "battle-";
    const units = roster.savedWith([...used, ...outcome.offers.map(({ unit }) => unit)]);
    // A form that opened on a sealed choice would give it away.
    const unsealed = action.inputs.filter((it) => it.show !== "sealed");
    const seen = flat(unsealed.map(({ name }) => outcome.inputs[name])).filter((it) => used.includes(it));
    const recent = new Set([...seen.map(keyOf).filter((key) => !Roster.isBattles(key)), ...before.recent]);
    const offers = outcome.offers.map(({ unit, damage, type }) => ({
      unit: keyOf(unit),
      name: unit.name,
      damage,
      type,
    }));
    const picked = starts
      ? {}
      : Object.assign({}, before.picked, known.battle && { [action.name]: pickedIn(unsealed, outcome.inputs) });
    const battle = starts ? starts.name : before.battle;
    const changes = { units, recent: [...recent].slice(0, MOST_RECENT), picked, battle };
    const cards = cardsFor(action, entered, outcome);
    const rules = (starts || known.battle) && named(this.system.battles, changes.battle);
    if (rules) cards.public.lines.push(...winnerLine(outcome.inputs.battle, rules));
    if (starts) {
      // Units that were typed in for a battle are kept, even if its start is undone.
      const typed = [...roster.saved].filter(([key]) => Roster.isMade(key) && !Roster.isBattles(key));
      this.save = Object.assign({}, before, { units: Object.assign(fromPairs(typed), before.units) });
    }
    return this.commit(changes, Object.assign(cards, { offers }));
  }

  /** @param {Battle} battle @param {Values} entered @returns {Promise<Outcome>} */
  async begin({ name, setup }, entered) {
    const kind = this.system.kinds[name];
    const fields = admit(this.system, kind.fields, entered);
    const battle = Object.assign(emptyUnit(kind, battleKey(name)), fields);
    const { inputs } = setup ? await runAction(this.system, setup, { battle }, noDice) : { inputs: { battle } };
    return { inputs, before: fields, said: { public: "The battle begins.", gm: "" }, breakdown: [], offers: [] };
  }

  /** @param {Partial<Save>} changes @param {Partial<SavedEntry>} entry */
  commit(changes, entry) {
    if (this.news.length) {
      entry.gm = entry.gm || plainCard(/** @type {Card} */ (entry.public).title, "");
      entry.gm.lines.push(plainLine("The save", this.news.splice(0).join(" ")));
    }
    this.save = withStraysNoted(this.system, withEntry(this.save, changes, entry));
    return this.log("gm").slice(-1)[0];
  }

  unitsWithoutBattle() {
    return fromPairs(Object.entries(this.save.units).filter(([key]) => !Roster.isBattles(key)));
  }

  // Other changes

  /** Puts the battle away, over or not. Its armies keep their state. */
  close() {
    if (!this.save.battle) Stop.refuse("No battle is under way.");
    const card = plainCard("Battle put away", "");
    return this.commit({ units: this.unitsWithoutBattle(), battle: null }, { public: card });
  }

  /** Takes back the last entry, and gives it. */
  undo() {
    const entry = this.log("gm").pop() || Stop.refuse("There is nothing to undo.");
    this.save = withoutLastEntry(this.save);
    this.mend();
    return entry;
  }

  /** The title of the entry that `redo` would bring back, or null. */
  get redoable() {
    const [entry] = (this.save.undone || []).slice(-1);
    return entry ? mainCard(entry).title : null;
  }

  /** Brings back the entry that was last undone, with the same dice, and gives it. */
  redo() {
    if (this.redoable === null) Stop.refuse("There is nothing to redo.");
    this.save = withEntryRedone(this.save);
    return this.log("gm").slice(-1)[0];
  }

  /**
   * The offer with this id, if it can still be applied.
   * @param {string} id
   */
  offer(id) {
    const offers = flat(this.log("gm").map((entry) => entry.offers));
    const offer = offers.find((it) => it.id === id);
    if (!offer) Stop.refuse("That damage is no longer on offer.");
    return offer.isApplied ? Stop.refuse("That damage has been applied already.") : offer;
  }

  /**
   * Applies an offer once. A host that knows of resistances gives the `damage` really taken.
   * @param {string} id
   * @param {number} [damage]
   */
  apply(id, damage = this.offer(id).damage) {
    return takeOffer(this, this.offer(id), damage);
  }

  /**
   * Applies what is left of one entry's offers, as one change.
   * @param {number} id The entry's.
   */
  applyAll(id) {
    const { offers = [] } = this.log("gm").find((it) => it.id === id) || {};
    const scratch = new Engine(this.system, this.save);
    const entries = offers.filter((it) => !it.isApplied).map((it) => /** @type {Entry} */ (scratch.apply(it.id)));
    if (!entries.length) Stop.refuse("That damage is no longer on offer.");
    const card = plainCard("Damage", entries.map((it) => mainCard(it).says).join(" "));
    return this.commit({ units: scratch.save.units }, { public: card, applies: `${id}` });
  }

  /**
   * Changes these fields of a unit's state, and no others. Null if they were so already.
   * @param {string} key
   * @param {Record<string, Data>} entries
   */
  edit(key, entries) {
    return editUnit(this, key, entries);
  }

  /**
   * As `edit`, for a bar that was edited on a token. It is kept within the field's range.
   * @param {string} key
   * @param {number} value
   */
  setBar(key, value) {
    return editUnitBar(this, key, value);
  }

  /**
   * A form for `edit`.
   * @param {string} key
   */
  editor(key) {
    return unitEditor(this, key);
  }

  /**
   * Puts a unit back as it was before any play. Null if it was so already.
   * @param {string} key
   */
  reset(key) {
    return resetUnit(this, key);
  }

  /**
   * Makes a unit from what was read off a token, or brings it up to date, and gives its key.
   * What play has changed is kept unless it was read. This is not logged: the token is the record.
   * @param {string} kindName
   * @param {string} tokenId
   * @param {Record<string, Data>} readings
   */
  unitFromToken(kindName, tokenId, readings) {
    return takeTokenReadings(this, kindName, tokenId, readings);
  }
}
