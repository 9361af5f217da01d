// What to ask a person for an action, and what their answers mean. A host draws the controls.
//
// A form holds only the answers that a person has changed. Everything else is worked out afresh at
// each reading, so choices, ranges and defaults follow the answers above them.
//
// A control has a `kind` (number, text, check, select or note), a `name`, a `label`, a `value` as
// text, and a `depth` of 1 or more if it belongs to a unit. An input `a` has the control `a`; the
// items of a list are `a-1`, `a-2`…; and a unit has `a--copy`, `a--afresh` and `a-<field>`.
// A select's `options` are each a value, its text, and perhaps the heading that it stands under.
// An item of a list has the list's label as `list`, and its `place`. A control that `isMinor` is
// seldom changed, so a host may fold it away.
// A brief form has none of a unit's own controls, but for a new unit's: it lists copies by name.

import { has } from "./data.js";
import { checkEntry, choicesOf, rangeInWords } from "./inputs.js";
import { Roster } from "./roster.js";
import { evaluate, Run } from "./run.js";
import { inWords, LIMITS, ROW, Stop, UNIT } from "./values.js";

const NEW = "+";
const DEFAULT = "=";
const COPY = { label: "Copy", type: "int", min: 1, max: 99, about: "Each copy has its own state." };

const isTyped = (field) => field.type === "int" && !field.from;
const isSame = (a, b) => (Array.isArray(a) ? a.length === b.length && a.every((it, at) => it === b[at]) : a === b);

/** One pass over the inputs, from the top down. */
class FormReader {
  constructor({ answers, isBrief }, roster, recent, present) {
    Object.assign(this, { answers, isBrief, roster, recent, present, system: roster.system });
    this.controls = [];
    this.depth = 0;
    this.problem = null;
    this.shown = new Set();
  }

  /** Adds a control, and gives its value. */
  ask(kind, name, field, usual, more = {}) {
    const answer = this.answers.get(name);
    const isOffered = !more.options || more.options.some(([value]) => value === answer);
    const value = answer !== undefined && isOffered ? answer : String(usual);
    const { label, about, list, place } = field;
    const control = { kind, name, label, about, list, place, value, depth: this.depth };
    this.controls.push(Object.assign(control, more));
    return value;
  }

  note(label, value) {
    this.controls.push({ kind: "note", label, value, depth: this.depth });
  }

  /** A bad answer does not end the reading, as the controls below it must still be drawn. */
  reject(message) {
    this.problem = this.problem || new Stop("input", message);
  }

  /** A field's value. Any `usual` one stands until it is changed, and is not checked. */
  field(name, field, earlier, usual) {
    const read = field.items ? this.list : this.item;
    const value = read.call(this, name, field, earlier, usual);
    if (usual !== undefined && isSame(value, usual)) return { value, isUsual: true };
    try {
      checkEntry(this.system, field, value, earlier);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.reject(error.message);
    }
    return { value, isUsual: false };
  }

  /** Reads fields into `values`, and gives those that are not at their defaults. */
  fields(prefix, fields, values) {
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

  /** Numbers share one box. Other items have a control each, and a blank one to add another. */
  list(name, field, earlier, usual) {
    const [least, most] = field.items;
    const needed = usual ? Math.min(least, usual.length) : least;
    usual = usual || [];
    if (isTyped(field)) {
      const text = this.ask("text", name, field, usual.join(", "), { example: "such as 3, 2, 1" });
      const numbers = text.split(/[\s,;]+/).filter(Boolean);
      return numbers.map((number) => this.number(number, field, earlier));
    }
    const items = [];
    for (let place = 1; items.length < Math.max(most, usual.length); place += 1) {
      const about = place === 1 ? field.about : undefined;
      const label = `${field.label} ${place}`;
      const one = Object.assign({}, field, { label, about, list: field.label, place });
      const item = this.item(`${name}-${place}`, one, earlier, usual[place - 1], place > needed);
      if (item !== undefined) items.push(item);
      else if (place >= usual.length && !this.answers.get(`${name}-${place + 1}`)) break;
    }
    return items;
  }

  item(name, field, earlier, usual, mayBeBlank = false) {
    let choices = choicesOf(this.system, field, earlier);
    if (!choices && field.type === "bool" && field.items) choices = [false, true];
    if (choices) return this.choice(name, field, choices, usual, mayBeBlank);
    if (field.type === "unit") return this.unit(name, field, usual, mayBeBlank);
    if (field.type === "bool") return this.ask("check", name, field, Boolean(usual)) === "true";
    const shown = usual === undefined ? "" : usual;
    if (field.type === "text") {
      const text = this.ask("text", name, field, shown);
      return mayBeBlank && !text ? undefined : text;
    }
    const [min, max] = [evaluate(field.min, earlier), evaluate(field.max, earlier)];
    const example = min === undefined && max === undefined ? undefined : rangeInWords(min, max);
    // Play can take a value outside its range, and a browser must not then block the form.
    const range = usual < min || usual > max ? { example } : { example, min, max };
    return this.number(this.ask("number", name, field, shown, range), field, earlier);
  }

  number(text, field, earlier) {
    const number = Number(text.replace("−", "-"));
    if (text.trim() && Number.isInteger(number) && Math.abs(number) <= LIMITS.number) {
      return number;
    }
    this.reject(`${field.label} needs a whole number${text.trim() && `, not ${text}`}.`);
    return evaluate(field.min, earlier) || 0;
  }

  choice(name, field, choices, usual, mayBeBlank) {
    const spelt = (it) => (it[UNIT] ? this.roster.keyOf(it) : String(it[ROW] ? it[ROW].key : it));
    const offered = usual === undefined ? choices : [...choices, usual];
    const values = new Map(offered.map((it) => [spelt(it), it]));
    const options = [...values].map(([spelling, it]) => [spelling, inWords(it)]);
    const likely = usual === undefined ? undefined : spelt(usual);
    const value = values.get(this.select(name, field, options, likely, mayBeBlank));
    if (value !== undefined && value[UNIT]) this.state(name, value);
    return value;
  }

  select(name, field, options, usual, mayBeBlank) {
    if (mayBeBlank) options.unshift(["", "—"]);
    if (!options.length) throw new Stop("input", `${field.label}: there is nothing to choose.`);
    return this.ask("select", name, field, usual === undefined ? options[0][0] : usual, { options });
  }

  unit(name, field, usual, mayBeBlank) {
    const kind = this.system.kinds[field.of];
    const options = this.isBrief ? this.unpicked(kind) : this.roster.listed(kind.name);
    const likely = usual ? usual[UNIT].key || DEFAULT : mayBeBlank ? "" : this.likely(options);
    const { id: likelyId, copy: likelyCopy } = this.isBrief ? { id: likely } : Roster.split(likely);
    if (usual && !options.some(([id]) => id === likelyId)) options.unshift([likelyId, usual.name]);
    // A new unit inside a new unit is never assumed, since a kind may hold one of its own kind.
    const isOpen = mayBeBlank || (this.depth > 0 && likely === NEW);
    options.push([NEW, `New ${kind.title.toLowerCase()}…`]);
    const id = this.select(name, field, options, isOpen && !usual ? "" : likelyId, isOpen);
    if (id === DEFAULT) return usual;
    if (id === NEW) return this.newUnit(name, kind);
    if (!id && !mayBeBlank) throw new Stop("input", `${field.label} is missing.`);
    if (!id) return undefined;

    let copy = (id === likelyId && likelyCopy) || 1;
    if (!this.isBrief && !Roster.isMade(id)) {
      while (!usual && this.shown.has(Roster.keyFor(id, copy))) copy += 1;
      copy = this.within(() => this.field(`${name}--copy`, COPY, {}, copy).value);
    }
    const unit = this.roster.unit(Roster.keyFor(id, copy));
    this.state(name, unit);
    return unit;
  }

  /** Those in the battle, then the rest, then one more copy of each that is in use. */
  unpicked(kind) {
    const { roster, present, shown } = this;
    const listed = new Map(roster.listed(kind.name));
    const isCopy = (key) => key.includes("#") && listed.has(Roster.split(key).id);
    const inUse = [...present, ...shown];
    const keys = new Set([
      ...present.filter((key) => roster.unit(key)[UNIT].kind === kind),
      ...listed.keys(),
      ...[...roster.saved.keys()].filter((key) => isCopy(key) && roster.unit(key)),
    ]);
    const heading = (key) => {
      if (!present.length) return undefined;
      return present.includes(key) ? "In this battle" : "Not in this battle";
    };
    const options = [...keys]
      .filter((key) => !shown.has(key))
      .map((key) => [key, listed.get(key) || roster.unit(key).name, heading(key)]);
    for (const id of new Set(inUse.map((key) => Roster.split(key).id))) {
      if (!listed.has(id) || Roster.isMade(id)) continue;
      let copy = 2;
      while (inUse.includes(Roster.keyFor(id, copy))) copy += 1;
      const key = Roster.keyFor(id, copy);
      if (!keys.has(key)) options.push([key, `Another ${listed.get(id)}`, heading(key)]);
    }
    return options;
  }

  /** The unit that was used last, or else the first that this form has not yet used. */
  likely(options) {
    const ids = options.map(([id]) => id);
    const isOffered = (key) => ids.includes(this.isBrief ? key : Roster.split(key).id);
    const keys = [...this.recent.filter(isOffered), ...ids];
    return keys.find((key) => !this.shown.has(key)) || ids.find((id) => !Roster.isMade(id)) || NEW;
  }

  newUnit(name, kind) {
    const given = {};
    const fields = kind.fields.filter((field) => !field.role);
    this.within(() => this.fields(`${name}-`, fields, given));
    const unit = new Run().make(kind, given);
    this.shown.add(this.roster.keyOf(unit));
    return unit;
  }

  /** Shows a unit's state where the unit first appears, and makes the changes typed there. */
  state(name, unit) {
    const { kind, key } = unit[UNIT];
    const fields = kind.fields.filter((field) => field.changes);
    const isShown = this.shown.has(key);
    this.shown.add(key);
    if (isShown || this.isBrief || !fields.length) return;
    this.within(() => {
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

  within(read) {
    this.depth += 1;
    try {
      return read();
    } finally {
      this.depth -= 1;
    }
  }
}

export class Form {
  constructor(action, { isBrief = false } = {}) {
    this.action = action;
    this.isBrief = isBrief;
    this.answers = new Map();
  }

  /** What was typed for one unit does not carry over to another. */
  answer(name, value) {
    const owner = name.replace(/--(copy|afresh)$/, "");
    for (const other of [...this.answers.keys()]) {
      const isCopy = other === `${owner}--copy` && name !== owner;
      if (other.startsWith(`${owner}-`) && !isCopy) this.answers.delete(other);
    }
    this.answers.set(name, value);
  }

  /**
   * Gives `sections`, a list of controls for each input, and either what was `entered` or a
   * `problem`. Edits are made to the roster's units, so each reading needs a roster of its own.
   * `recent` holds the keys of the units to suggest first, and `present` those in the battle.
   * What is `known` is not asked.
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
    return { sections, entered, problem: reader.problem };
  }
}
