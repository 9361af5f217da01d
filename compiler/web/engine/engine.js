// One system at the table: its units, at most one battle, and the log. A host draws what this
// gives, and stores `engine.save` after each change.
//
// A change either happens whole and gives its entry in the log, or throws a Stop and changes
// nothing. A battle is started as an action is run, by its name.

import { builtins } from "./builtins.js";
import { cardFor } from "./card.js";
import { flat, fromPairs, has, isSameData } from "./data.js";
import { Form } from "./form.js";
import { admit, checkEntry, runAction } from "./inputs.js";
import { barOf, battleFor, unitFor } from "./panel.js";
import { Roster } from "./roster.js";
import { evaluate, Run } from "./run.js";
import { blankSave, readSave, withEntry, withoutLastEntry } from "./save.js";
import { emptyUnit, inWords, Stop, UNIT } from "./values.js";

const MOST_RECENT = 10;

const named = (items, name) => items.find((it) => it.name === name);
const keyOf = (unit) => unit[UNIT].key;
const battleKey = (name) => `${name}+battle`;
const isBattles = (key) => /\+battle(-\d+)?$/.test(key);
const plainCard = (title, says, lines = []) => ({ title, inputs: [], says, lines });
const plainLine = (label, value) => ({ label, main: false, value, dice: [], notes: [] });

function refuse(message) {
  throw new Stop("refused", message);
}

function cardsFor(outcome) {
  const [open, secret] = ["public", "gm"].map((audience) => {
    const { title, inputs, says, lines, isEmpty } = cardFor(outcome, audience);
    return audience === "gm" && isEmpty ? null : { title, inputs, says, lines };
  });
  return { public: open, gm: secret };
}

/** Dice may be typed by a person. */
const checked = (roller) => async (count, sides, show, about) => {
  const faces = await roller(count, sides, show, about);
  const isFace = (face) => Number.isInteger(face) && face >= 1 && face <= sides;
  if (faces.length === count && faces.every(isFace)) return faces;
  throw new Stop("input", `${count}d${sides} cannot show ${faces.join(", ") || "nothing"}.`);
};

export class Engine {
  /** `saved` is what `save` was, as data or as JSON text. Without it, play starts afresh. */
  constructor(system, saved = null) {
    this.system = system;
    this.save = saved === null ? blankSave(system.id) : readSave(saved);
    if (this.save.system !== system.id) {
      throw new Stop("save", `This save is for ${this.save.system}, not ${system.name}.`);
    }
  }

  /** What a battle made has no start to go back to. */
  static canReset(key) {
    return !isBattles(key);
  }

  // Reading

  /** Its units must not be changed. Those of a `draft` may be. */
  roster(units = this.save.units) {
    return Roster.shared(this.system, units);
  }

  draft(units = this.save.units) {
    return new Roster(this.system, units);
  }

  /** The battle's `unit` and `rules`, or null if there is none that this build can play. */
  battleIn(roster) {
    const rules = named(this.system.battles, this.save.battle);
    const unit = rules && roster.unit(battleKey(rules.name));
    return unit ? { unit, rules } : null;
  }

  /** What can be done now, each as `{ name, title, about }`. */
  menu() {
    const { unit: battle, rules } = this.battleIn(this.roster()) || {};
    const isRunning = Boolean(battle) && !evaluate(rules.ends, { battle });
    const legal = (isRunning ? rules.phases[battle.phase] : []).filter((name) =>
      evaluate(rules.isOpen[name], { battle }),
    );
    const item = ({ name, title, about }) => ({ name, title, about });
    return {
      actions: legal.map((name) => item(named(rules.actions, name))),
      battles: isRunning ? [] : this.system.battles.map((it) => item(this.startAction(it))),
      procedures: this.system.procedures.map(item),
      eachRound: isRunning && legal.includes(rules.eachRound) ? rules.eachRound : null,
    };
  }

  /** The `battle` or null, and for the GM the `others` that play has marked and any `warning`. */
  view(audience) {
    const roster = this.roster();
    const found = this.battleIn(roster);
    const battle = found && battleFor(found.unit, found.rules, audience);
    if (audience !== "gm") return { battle, others: [], warning: "" };
    const present = found ? roster.reach(found.unit) : [];
    const others = Object.keys(this.save.units)
      .filter((key) => !isBattles(key))
      .map((key) => roster.unit(key))
      .filter((unit) => unit && !present.includes(unit))
      .map((unit) => unitFor(unit, audience));
    return { battle, others, warning: this.warning(roster, found) };
  }

  warning({ unusable }, battle) {
    if (this.save.battle && !battle) {
      return "The saved battle cannot go on: it needs a unit or a rule that this build lacks.";
    }
    const lost = unusable.map(([unit, field]) => `${unit.name}'s ${field.label.toLowerCase()}`);
    return lost.length ? `The rules cannot use what was saved for ${lost.join(", ")}.` : "";
  }

  /** One unit as `view` gives it, with its `bar` for the GM. */
  unit(key, audience = "gm") {
    const unit = this.roster().need(key);
    const bar = audience === "gm" ? barOf(unit) : null;
    return Object.assign(unitFor(unit, audience), { bar });
  }

  /** The entries, oldest first. `changed` holds the keys of the units whose state it changed. */
  log(audience) {
    const { log } = this.save;
    const isGm = audience === "gm";
    const offer = (entry) => (it, place) => {
      const id = `${entry.id}.${place + 1}`;
      return Object.assign({ id, isApplied: log.some(({ applies }) => applies === id) }, it);
    };
    return log
      .filter((entry) => isGm || entry.public)
      .map((entry) => ({
        id: entry.id,
        title: (entry.public || entry.gm).title,
        public: entry.public,
        gm: isGm ? entry.gm : null,
        offers: isGm ? entry.offers.map(offer(entry)) : [],
        changed: isGm ? Object.keys(entry.undo.units) : [],
      }));
  }

  // Actions

  /** Runs an action on plain data. `roller(count, sides, show)` gives or promises the faces. */
  async act(action, entries, roller) {
    const prepared = this.prepare(action);
    return this.resolve(prepared, prepared.roster.entries(prepared.action.inputs, entries), roller);
  }

  /**
   * What to ask for an action, but for the `fixed` entries. Unless it `isBrief`, the state of
   * each unit that is picked can be edited too.
   */
  form(action, { fixed = {}, isBrief = true } = {}) {
    const form = new Form(this.prepare(action).action, { isBrief });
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
    return this.hostForm(form, read, ({ prepared, entered }, roller) => this.resolve(prepared, entered, roller));
  }

  /** A form as a host has it. Each reading is of the state as it then is. */
  hostForm(form, read, submit) {
    return {
      title: form.action.title,
      about: form.action.about,
      answer: (name, text) => form.answer(name, text),
      read,
      async submit(roller) {
        const reading = read();
        if (reading.problem) throw reading.problem;
        return submit(reading, roller);
      },
    };
  }

  /** The start of a battle, in the shape of an action. */
  startAction({ name, about }) {
    const { title, fields } = this.system.kinds[name];
    return { name, title, about, inputs: fields.filter((field) => !field.role).slice(1) };
  }

  /** An `action` that may be tried now, a `roster` for it, and the inputs that are `known`. */
  prepare(action, rosterOf = (units) => this.roster(units)) {
    const roster = rosterOf(this.save.units);
    const alone = typeof action === "object" ? action : named(this.system.procedures, action);
    if (alone) return { action: alone, roster, known: {} };

    const { unit: battle, rules } = this.battleIn(roster) || {};
    const isRunning = Boolean(battle) && !evaluate(rules.ends, { battle });
    const starts = named(this.system.battles, action);
    if (starts) {
      if (isRunning) refuse("A battle is under way. End it, or put it away.");
      const [name, phase] = this.system.kinds[action].fields.map((field) => field.default);
      const cleared = rosterOf(this.save.battle ? this.unitsWithoutBattle() : this.save.units);
      return { action: this.startAction(starts), roster: cleared, known: { name, phase }, starts };
    }

    if (!battle) refuse("No battle is under way. Start one first.");
    if (!isRunning) refuse("The battle is over.");
    const found = named(rules.actions, action) || refuse(`This battle has no action ${action}.`);
    if (!rules.phases[battle.phase].includes(action)) {
      refuse(`${found.title} is not an action of the ${battle.phase} phase.`);
    }
    return { action: found, roster, known: { battle } };
  }

  async resolve({ action, roster, known, starts }, entered, roller) {
    const before = this.save;
    const outcome = starts
      ? await this.begin(starts, entered)
      : await runAction(this.system, action, Object.assign({}, entered, known), checked(roller));
    if (this.save !== before) refuse("Something changed while the dice were rolled. Try again.");

    // A unit that a default made has no key. Outside a battle it lasts for one action.
    const used = [].concat(...Object.values(outcome.inputs)).filter((it) => it[UNIT] && keyOf(it));
    if (starts || known.battle) roster.tag = "battle-";
    const units = roster.savedWith([...used, ...outcome.offers.map(({ unit }) => unit)]);
    const recent = new Set([...used.map(keyOf).filter((key) => !isBattles(key)), ...before.recent]);
    const offers = outcome.offers.map(({ unit, damage, type }) => {
      return { unit: keyOf(unit), name: unit.name, damage, type };
    });
    return this.commit(
      {
        units,
        recent: [...recent].slice(0, MOST_RECENT),
        battle: starts ? starts.name : before.battle,
      },
      Object.assign(cardsFor(Object.assign({}, outcome, { action, entered })), { offers }),
    );
  }

  async begin({ name, setup }, entered) {
    const kind = this.system.kinds[name];
    const fields = admit(this.system, kind.fields, entered);
    const battle = Object.assign(emptyUnit(kind, battleKey(name)), fields);
    const { inputs } = setup ? await runAction(this.system, setup, { battle }) : { inputs: { battle } };
    return { inputs, said: { public: "The battle begins.", gm: "" }, working: [], offers: [] };
  }

  commit(changes, entry) {
    this.save = withEntry(this.save, changes, entry);
    return this.log("gm").pop();
  }

  unitsWithoutBattle() {
    return fromPairs(Object.entries(this.save.units).filter(([key]) => !isBattles(key)));
  }

  // Other changes

  /** Puts the battle away, over or not. Its armies keep their state. */
  close() {
    if (!this.save.battle) refuse("No battle is under way.");
    const card = plainCard("Battle put away", "");
    return this.commit({ units: this.unitsWithoutBattle(), battle: null }, { public: card });
  }

  /** Takes back the last entry, and gives it. */
  undo() {
    const entry = this.log("gm").pop() || refuse("There is nothing to undo.");
    this.save = withoutLastEntry(this.save);
    return entry;
  }

  /** The offer with this id, if it can still be applied. */
  offer(id) {
    const offers = flat(this.log("gm").map((entry) => entry.offers));
    const offer = offers.find((it) => it.id === id);
    if (!offer) refuse("That damage is no longer on offer.");
    return offer.isApplied ? refuse("That damage has been applied already.") : offer;
  }

  /** Applies an offer once. A host that knows of resistances gives the `damage` really taken. */
  apply(id, damage = this.offer(id).damage) {
    const offer = this.offer(id);
    if (!Number.isInteger(damage)) throw new Stop("input", "Damage needs a whole number.");
    const lower = (unit) => {
      const { field, value } = barOf(unit) || refuse(`${unit.name} has no bar.`);
      unit[field] = Math.max(0, value - damage);
    };
    const says = `${offer.name} takes ${damage} ${offer.type && `${offer.type} `}damage.`;
    return this.change(offer.unit, "Damage", lower, { says, applies: id });
  }

  /** Changes these fields of a unit's state, and no others. Null if they were so already. */
  edit(key, entries) {
    return this.change(key, "Changed by hand", (unit, roster) => {
      for (const name of Object.keys(entries)) {
        const field = named(unit[UNIT].kind.fields, name);
        if (!field || !field.changes) refuse(`${unit.name} has no state called ${name}.`);
        const value = roster.entry(field, entries[name]);
        unit[name] = checkEntry(this.system, field, value, unit);
      }
    });
  }

  /** As `edit`, for a bar that was edited on a token. It is kept within the field's range. */
  setBar(key, value) {
    const unit = this.roster().need(key);
    const bar = barOf(unit) || refuse(`${unit.name} has no bar.`);
    const { min = -Infinity, max = Infinity } = named(unit[UNIT].kind.fields, bar.field);
    const within = builtins.clamp(value, evaluate(min, unit), evaluate(max, unit));
    return value === bar.value ? null : this.edit(key, { [bar.field]: within });
  }

  /** A form for `edit`. */
  editor(key) {
    const isEditable = ({ name, changes, show, type }) =>
      changes && show !== "sealed" && type !== "other" && type !== "unit" && name !== "phase";
    const form = new Form({ title: this.roster().need(key).name, about: "" }, { isBrief: true });
    const read = () => {
      const roster = this.roster();
      const unit = roster.need(key);
      const { fields } = unit[UNIT].kind;
      const asked = fields.filter(isEditable);
      form.action.inputs = asked.map((it) => Object.assign({}, it, { default: unit[it.name] }));
      const others = fields.filter((field) => !asked.includes(field));
      return form.read(roster, [], { known: fromPairs(others.map(({ name }) => [name, unit[name]])) });
    };
    return this.hostForm(form, read, ({ entered }) =>
      this.change(key, "Changed by hand", (unit) => Object.assign(unit, entered)),
    );
  }

  /** Puts a unit back as it was before any play. Null if it was so already. */
  reset(key) {
    if (isBattles(key)) refuse("What a battle made cannot start afresh. Start another battle.");
    return this.change(key, "Started afresh", (unit, roster) => roster.reset(unit));
  }

  /** Logs what `work` does to a unit's state. Only what `says` something is told to players. */
  change(key, title, work, { says = "", applies = null } = {}) {
    const roster = this.draft();
    const unit = roster.need(key);
    const was = Object.assign({}, unit);
    work(unit, roster);
    const changed = unit[UNIT].kind.fields.filter(
      ({ name }) => !isSameData(roster.encode(was[name]), roster.encode(unit[name])),
    );
    if (!changed.length && !says) return null;
    const lines = changed
      .filter((field) => field.show !== "sealed" && field.type !== "other")
      .map(({ name, label }) => plainLine(label, `${inWords(was[name])} → ${inWords(unit[name])}`));
    const gm = plainCard(title, says ? "" : unit.name, lines);
    const cards = says ? { public: plainCard(title, says), gm: lines.length ? gm : null } : { gm };
    return this.commit({ units: roster.savedWith(unit) }, Object.assign(cards, { applies }));
  }

  /**
   * Makes a unit from what was read off a token, or brings it up to date, and gives its key.
   * What play has changed is kept unless it was read. This is not logged: the token is the record.
   */
  unitFromToken(kindName, tokenId, readings) {
    const roster = this.roster();
    const kind = this.system.kinds[kindName];
    const key = `${kind.name}+token-${encodeURIComponent(tokenId)}`;
    const read = roster.entries(kind.fields, readings);
    const old = roster.unit(key);
    const kept = old ? kind.fields.filter((field) => field.role !== "derived") : [];
    const given = Object.assign({}, kind.token && kind.token.assumes);
    Object.assign(given, fromPairs(kept.map(({ name }) => [name, old[name]])), read);
    const missing = kind.fields.find((field) => !has(given, field.name) && !has(field, "default"));
    if (missing) {
      throw new Stop("input", `${missing.label} cannot be read from ${given.name || "the token"}.`);
    }
    const unit = new Run().make(kind, given);
    unit[UNIT].key = key;
    const units = roster.savedWith(unit);
    if (!isSameData(units[key], this.save.units[key])) {
      this.save = Object.assign({}, this.save, { units });
    }
    return key;
  }
}
