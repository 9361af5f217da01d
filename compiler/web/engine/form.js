// What to ask a person for an action, and what their answers mean. A host draws the controls.
//
// A form holds only the answers that a person has changed. Everything else is worked out afresh at
// each reading, so choices, ranges and defaults follow the answers above them.
//
// An input `a` has the control `a`. The items of a list are `a-1`, `a-2`…, and a unit has
// `a--copy`, `a--afresh` and `a-<field>`.
// A brief form has none of a unit's own controls, but for a new unit's: it lists copies by name.

import { has } from "./data.js";
import { checkEntry, choicesOf, knownWord, rangeInWords } from "./inputs.js";
import { choiceInWords, labelled } from "./labels.js";
import { Roster } from "./roster.js";
import { evaluate, noDice, Run } from "./run.js";
import { inWords, LIMITS, ROW, Stop, UNIT } from "./values.js";

/** @import { Caption, Choice, Control, Entry, Field, FormReading, HostForm, Kind, Roller } from "./types.js" */
/** @import { Unit, Value, Values } from "./types.js" */

const NEW = "+";
const DEFAULT = "=";
/** @type {Field} */
const COPY = { name: "copy", label: "Copy", type: "int", min: 1, max: 99, about: "Each copy has its own state." };

/** @param {Field} field */
const isTyped = (field) => field.type === "int" && !field.from;
/** @param {Value} a @param {Value} b */
const isSame = (a, b) => (Array.isArray(a) ? a.length === b.length && a.every((it, at) => it === b[at]) : a === b);

/** One pass over the inputs, from the top down. */
class FormReader {
  /** @param {Form} form @param {Roster} roster @param {string[]} recent @param {string[]} present */
  constructor({ answers, isBrief }, roster, recent, present) {
    this.answers = answers;
    this.isBrief = isBrief;
    this.roster = roster;
    this.recent = recent;
    this.present = present;
    this.system = roster.system;
    /** @type {Control[]} */
    this.controls = [];
    this.depth = 0;
    /** @type {Stop | null} */
    this.problem = null;
    /** @type {Set<string>} */
    this.shown = new Set();
    /** By control, the key that each shows only because it had to show something. @type {Map<string, string>} */
    this.guesses = new Map();
    /** What a problem is about, while the fields of a unit are read. */
    this.owner = () => "";
  }

  /**
   * Adds a control, and gives its value.
   * @param {Control["kind"]} kind
   * @param {string} name
   * @param {Caption} field
   * @param {string | number | boolean} usual
   * @param {Partial<Control>} [more]
   */
  ask(kind, name, field, usual, more = {}) {
    const answer = this.answers.get(name);
    const isOffered = !more.options || more.options.some(([value]) => value === answer);
    const value = answer !== undefined && isOffered ? answer : String(usual);
    const { label, about, list, place } = field;
    const control = { kind, name, label, about, list, place, value, depth: this.depth };
    this.controls.push(Object.assign(control, more));
    return value;
  }

  /** @param {string} label @param {string} value */
  note(label, value) {
    this.controls.push({ kind: "note", name: "", label, value, depth: this.depth });
  }

  /**
   * A bad answer does not end the reading, as the controls below it must still be drawn.
   * @param {string} message
   * @param {Control} [control]
   */
  reject(message, control = this.controls[this.controls.length - 1]) {
    if (this.problem) return;
    this.problem = new Stop("input", [this.owner(), message].filter(Boolean).join(": "));
    if (control) control.isAtFault = true;
  }

  /**
   * A field's value. Any `usual` one stands until it is changed, and is not checked.
   * @param {string} name
   * @param {Field} plain
   * @param {Values} earlier
   * @param {Value} usual
   * @returns {{ value: Value, isUsual: boolean }}
   */
  field(name, plain, earlier, usual) {
    const field = labelled(plain, earlier);
    const first = this.controls.length;
    const value = field.items
      ? this.list(name, field, field.items, earlier, usual)
      : this.item(name, field, earlier, usual);
    if (usual !== undefined && isSame(value, usual)) return { value, isUsual: true };
    try {
      checkEntry(this.system, field, value, earlier);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.reject(error.message, this.controls[first]);
    }
    return { value, isUsual: false };
  }

  /**
   * Reads fields into `values`, and gives those that are not at their defaults.
   * @param {string} prefix
   * @param {Field[]} fields
   * @param {Values} values
   */
  fields(prefix, fields, values) {
    /** @type {Values} */
    const entered = {};
    for (const field of fields) {
      const usual = evaluate(field.default, values);
      const first = this.controls.length;
      const { value, isUsual } = this.field(prefix + field.name, field, values, usual);
      for (const control of this.controls.slice(first)) {
        if (control.depth === this.depth) control.isMinor = field.quiet && usual !== undefined;
      }
      values[field.name] = value;
      if (!isUsual) entered[field.name] = value;
    }
    return entered;
  }

  /**
   * Numbers share one box. Other items have a control each, and a blank one to add another.
   * @param {string} name
   * @param {Field} field
   * @param {[number, number]} lengths
   * @param {Values} earlier
   * @param {Value[] | undefined} usual
   */
  list(name, field, [least, most], earlier, usual) {
    const needed = usual ? Math.min(least, usual.length) : least;
    usual = usual || [];
    if (isTyped(field)) {
      const text = this.ask("text", name, field, usual.join(", "), { example: "such as 3, 2, 1" });
      const numbers = text.split(/[\s,;]+/).filter(Boolean);
      return numbers.map((number) => this.number(number, field, earlier));
    }
    const canWithdraw = field.type === "unit" && usual.length > least;
    const items = [];
    for (let place = 1; items.length < Math.max(most, usual.length); place += 1) {
      const about = place === 1 ? field.about : undefined;
      const label = `${field.label} ${place}`;
      const one = Object.assign({}, field, { label, about, list: field.label, place });
      const item = this.item(`${name}-${place}`, one, earlier, usual[place - 1], place > needed || canWithdraw);
      if (item !== undefined) items.push(item);
      else if (place >= usual.length && !this.answers.get(`${name}-${place + 1}`)) break;
    }
    return items;
  }

  /**
   * @param {string} name
   * @param {Field & Caption} field
   * @param {Values} earlier
   * @param {Value} usual
   * @param {boolean} [mayBeBlank]
   * @returns {Value}
   */
  item(name, field, earlier, usual, mayBeBlank = false) {
    let choices = choicesOf(this.system, field, earlier);
    if (!choices && field.type === "bool" && field.items) choices = [false, true];
    if (choices) return this.choice(name, field, earlier, choices, usual, mayBeBlank);
    if (field.type === "unit") return this.unit(name, field, usual, mayBeBlank);
    if (field.type === "bool") return this.ask("check", name, field, Boolean(usual)) === "true";
    const shown = usual === undefined ? "" : usual;
    if (field.type === "text") {
      const text = this.ask("text", name, field, shown);
      return mayBeBlank && !text ? undefined : knownWord(field, text) || text;
    }
    const [min, max] = [evaluate(field.min, earlier), evaluate(field.max, earlier)];
    const example = min === undefined && max === undefined ? undefined : rangeInWords(min, max);
    // Play can take a value outside its range, and a browser must not then block the form.
    const range = usual < min || usual > max ? { example } : { example, min, max };
    return this.number(this.ask("number", name, field, shown, range), field, earlier);
  }

  /** @param {string} text @param {Field} field @param {Values} earlier @returns {number} */
  number(text, field, earlier) {
    const number = Number(text.replace("−", "-").replace(/(\d),(?=\d{3}\b)/g, "$1"));
    if (text.trim() && Number.isInteger(number) && Math.abs(number) <= LIMITS.number) {
      return number;
    }
    this.reject(`${field.label} needs a whole number${text.trim() && `, not ${text}`}.`);
    return evaluate(field.min, earlier) || 0;
  }

  /**
   * @param {string} name
   * @param {Field} field
   * @param {Values} earlier
   * @param {Value[]} choices
   * @param {Value} usual
   * @param {boolean} mayBeBlank
   */
  choice(name, field, earlier, choices, usual, mayBeBlank) {
    /** @param {Value} it */
    const spelt = (it) => (it[UNIT] ? this.roster.keyOf(it) : String(it[ROW] ? it[ROW].key : it));
    const offered = usual === undefined ? choices : [...choices, usual];
    const values = new Map(offered.map((it) => [spelt(it), it]));
    /** @type {Choice[]} */
    const options = [...values].map(([spelling, it]) => [spelling, choiceInWords(field, it, earlier)]);
    const likely = usual === undefined ? undefined : spelt(usual);
    const value = values.get(this.select(name, field, options, likely, mayBeBlank));
    if (value !== undefined && value[UNIT]) this.state(name, value);
    return value;
  }

  /**
   * @param {string} name
   * @param {Caption} field
   * @param {Choice[]} options
   * @param {string | undefined} usual
   * @param {boolean} mayBeBlank
   */
  select(name, field, options, usual, mayBeBlank) {
    if (mayBeBlank) options.unshift(["", "—"]);
    if (!options.length) throw new Stop("input", `${field.label}: there is nothing to choose.`);
    return this.ask("select", name, field, usual === undefined ? options[0][0] : usual, { options });
  }

  /**
   * @param {string} name
   * @param {Field & { of: string }} field
   * @param {Unit | undefined} usual
   * @param {boolean} mayBeBlank
   * @returns {Unit | undefined}
   */
  unit(name, field, usual, mayBeBlank) {
    const kind = this.system.kinds[field.of];
    const options = this.isBrief ? this.unpicked(kind) : this.roster.listed(kind.name);
    const likely = usual ? usual[UNIT].key || DEFAULT : mayBeBlank ? "" : this.likely(options);
    const { id: likelyId, copy: likelyCopy } = this.isBrief ? { id: likely } : Roster.split(likely);
    if (usual && !options.some(([id]) => id === likelyId)) options.unshift([likelyId, usual.name]);
    // A new unit inside a new unit is never assumed, since a kind may hold one of its own kind.
    const isOpen = mayBeBlank || (this.depth > 0 && likely === NEW);
    options.push([NEW, `New ${kind.title.toLowerCase()}…`]);
    // One that is picked above is not offered, but must not be swapped for another unnoticed.
    const answer = this.answers.get(name) || "";
    const twice = this.isBrief && !usual && this.shown.has(answer) && this.roster.unit(answer);
    if (twice) options.unshift([answer, twice.name]);
    const id = this.select(name, field, options, isOpen && !usual ? "" : likelyId, isOpen);
    if (twice) this.reject(`${twice.name} is picked twice. Pick another for ${field.label}.`);
    if (!usual && !answer && id && id !== NEW) this.guesses.set(name, id);
    if (id === DEFAULT) return usual;
    if (id === NEW) return this.newUnit(name, field.label, kind);
    if (!id && !mayBeBlank) throw new Stop("input", `${field.label} is missing.`);
    if (!id) return undefined;

    let copy = (id === likelyId && likelyCopy) || 1;
    if (!this.isBrief && !Roster.isMade(id)) {
      while (!usual && this.shown.has(Roster.keyFor(id, copy))) copy += 1;
      copy = this.within(this.owner, () => this.field(`${name}--copy`, COPY, {}, copy).value);
    }
    const unit = this.roster.unit(Roster.keyFor(id, copy));
    if (unit) this.state(name, unit);
    return unit;
  }

  /**
   * Those in the battle, then the rest, then one more copy of each that is in use.
   * @param {Kind} kind
   */
  unpicked(kind) {
    const { roster, present, shown } = this;
    const listed = new Map(roster.listed(kind.name));
    /** @param {string} key */
    const isCopy = (key) => key.includes("#") && listed.has(Roster.split(key).id);
    const inUse = [...present, ...shown];
    const keys = new Set([
      ...present.filter((key) => roster.need(key)[UNIT].kind === kind),
      ...listed.keys(),
      ...[...roster.saved.keys()].filter((key) => isCopy(key) && roster.unit(key)),
    ]);
    /** @param {string} key */
    const heading = (key) => {
      if (!present.length) return undefined;
      return present.includes(key) ? "In this battle" : "Not in this battle";
    };
    /** @type {Choice[]} */
    const options = [...keys]
      .filter((key) => !shown.has(key))
      .map((key) => [key, listed.get(key) || roster.need(key).name, heading(key)]);
    for (const id of new Set(inUse.map((key) => Roster.split(key).id))) {
      if (!listed.has(id) || Roster.isMade(id)) continue;
      let copy = 2;
      while (inUse.includes(Roster.keyFor(id, copy))) copy += 1;
      const key = Roster.keyFor(id, copy);
      if (!keys.has(key)) options.push([key, `Another ${listed.get(id)}`, heading(key)]);
    }
    return options;
  }

  /**
   * The unit that was used last, or else the first that this form has not yet used.
   * @param {Choice[]} options
   */
  likely(options) {
    const ids = options.map(([id]) => id);
    /** @param {string} key */
    const isOffered = (key) => ids.includes(this.isBrief ? key : Roster.split(key).id);
    const keys = [...this.recent.filter(isOffered), ...ids];
    return keys.find((key) => !this.shown.has(key)) || ids.find((id) => !Roster.isMade(id)) || NEW;
  }

  /**
   * What a token need not tell, a person need not type.
   * @param {string} name
   * @param {string} label
   * @param {Kind} kind
   */
  newUnit(name, label, kind) {
    /** @type {Values} */
    const given = {};
    const assumed = kind.token ? kind.token.assumes : {};
    const [title, ...fields] = kind.fields
      .filter((field) => !field.role)
      .map((it) => (has(assumed, it.name) ? Object.assign({}, it, { default: assumed[it.name], quiet: true }) : it));
    const owner = () => (given.name === title.default ? "" : given.name.trim()) || label;
    this.within(owner, () => {
      this.fields(`${name}-`, [title], given);
      // A part, such as an army's special, is never listed beside another's. Nor is what a macro makes.
      const isListed = this.isBrief && (this.depth === 1 || kind.token);
      const fault = isListed || !given.name.trim() ? this.roster.faultInName(kind, given.name) : "";
      if (fault) this.reject(fault);
      this.fields(`${name}-`, fields, given);
    });
    const unit = new Run().make(kind, given);
    this.shown.add(this.roster.keyOf(unit));
    return unit;
  }

  /**
   * Shows a unit's state where the unit first appears, and makes the changes typed there.
   * @param {string} name
   * @param {Unit} unit
   */
  state(name, unit) {
    const { kind, key } = unit[UNIT];
    const fields = kind.fields.filter((field) => field.changes);
    const isShown = this.shown.has(key);
    this.shown.add(key);
    if (isShown || this.isBrief || !fields.length) return;
    const owner = () => unit.name;
    this.within(owner, () => {
      const afresh = { label: "Start afresh" };
      if (this.ask("check", `${name}--afresh`, afresh, false) === "true") this.roster.reset(unit);
      for (const field of fields) {
        const now = unit[field.name];
        if (field.show === "sealed" || field.type === "other") continue;
        if (field.type === "unit") this.note(field.label, inWords(now));
        else unit[field.name] = this.field(`${name}-${field.name}`, field, unit, now).value;
      }
    });
  }

  /** @template T @param {() => string} owner @param {() => T} read */
  within(owner, read) {
    const outer = this.owner;
    this.owner = owner;
    this.depth += 1;
    try {
      return read();
    } finally {
      this.depth -= 1;
      this.owner = outer;
    }
  }
}

export class Form {
  /** @param {{ name?: string, title: string, about: string, inputs: Field[] }} action @param {{ isBrief?: boolean }} [options] */
  constructor(action, { isBrief = false } = {}) {
    this.action = action;
    this.isBrief = isBrief;
    /** @type {Map<string, string>} */
    this.answers = new Map();
    /** Those of the last reading. @type {Map<string, string>} */
    this.guesses = new Map();
  }

  /**
   * What was typed for one unit does not carry over to another.
   * @param {string} name
   * @param {string} value
   */
  answer(name, value) {
    const owner = name.replace(/--(copy|afresh)$/, "");
    for (const other of [...this.answers.keys()]) {
      const isCopy = other === `${owner}--copy` && name !== owner;
      if (other.startsWith(`${owner}-`) && !isCopy) this.answers.delete(other);
    }
    // A person who has seen a unit in one place expects it to stay there.
    for (const [other, key] of this.guesses) if (key === value) this.answers.set(other, key);
    this.guesses.delete(name);
    this.answers.set(name, value);
  }

  /**
   * Gives `sections`, a list of controls for each input, and either what was `entered` or a
   * `problem`. Edits are made to the roster's units, so each reading needs a roster of its own.
   * `recent` holds the keys of the units to suggest first, and `present` those in the battle.
   * What is `known` is not asked.
   * @param {Roster} roster
   * @param {string[]} recent
   * @param {{ known?: Values, present?: string[] }} [options]
   * @returns {FormReading}
   */
  read(roster, recent, { known = {}, present = [] } = {}) {
    const reader = new FormReader(this, roster, recent, present);
    const [values, entered] = [Object.assign({}, known), {}];
    let isStuck = false;
    const asked = this.action.inputs.filter((field) => !has(known, field.name));
    const sections = asked.map((field) => {
      try {
        if (!isStuck) Object.assign(entered, reader.fields("", [field], values));
      } catch (error) {
        if (!(error instanceof Stop)) throw error;
        isStuck = true;
        reader.reject(error.message);
        reader.note("", error.message);
      }
      return reader.controls.splice(0);
    });
    if (this.isBrief) this.guesses = reader.guesses;
    return { sections, entered, problem: reader.problem };
  }
}

/**
 * @template {FormReading} R
 * @param {Form} form
 * @param {() => R} read
 * @param {(reading: R, roller: Roller) => Promise<Entry> | Entry | null} submit
 * @returns {HostForm}
 */
export function hostForm(form, read, submit) {
  return {
    title: form.action.title,
    about: form.action.about,
    answer: (name, text) => form.answer(name, text),
    read,
    async submit(roller = noDice) {
      const reading = read();
      if (reading.problem) throw reading.problem;
      return submit(reading, roller);
    },
  };
}
