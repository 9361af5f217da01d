// What an emitted rule calls as it runs.

import { checkedText, exact } from "./builtins.js";
import { has } from "./data.js";
import { emptyUnit, fail, inWords, LIMITS, limit, Stop, withCommas } from "./values.js";

/** @import { Audience, Clauses, DiceOptions, Formula, Kind, Outcome, Roller, Rule, Secrecy, Unit } from "./types.js" */
/** @import { Row, Value, Values, BreakdownLine } from "./types.js" */

const AUDIENCES = ["public", "gm", "sealed"];
/** @param {Secrecy} a @param {Secrecy} b */
const moreSecret = (a, b) => (AUDIENCES.indexOf(a) > AUDIENCES.indexOf(b) ? a : b);
// A hole that ends a sentence may bring a full stop of its own.
const TWO_STOPS = /([^.])\.\.( |$)/g;
const PLAIN = {};
export const noDice = () => fail("A formula that may roll no dice has rolled some.");
/** @param {{ value: Value, rank: number, place: number }[]} results */
const byRank = (results) => results.sort((a, b) => b.rank - a.rank || a.place - b.place).map(({ value }) => value);

/** One action in progress. */
export class Run {
  /**
   * `labels` take the place of those of the action's own steps.
   * @param {Roller} [roller]
   * @param {(string | null)[]} [labels]
   */
  constructor(roller = noDice, labels = []) {
    this.roller = roller;
    this.labels = labels;
    /** @type {BreakdownLine[]} */
    this.breakdown = [];
    this.said = { public: "", gm: "" };
    /** @type {BreakdownLine | null} */
    this.line = null;
    /** @type {Secrecy} */
    this.show = "public";
    /** @type {Values[]} */
    this.calls = [];
    /** @type {Rule[]} */
    this.rules = [];
    /** @type {Outcome["offers"]} */
    this.offers = [];
    /** @type {[Unit, string, Value][]} */
    this.writes = [];
    this.diceRolled = 0;
    this.turnsTaken = 0;
  }

  /** @param {Rule} rule @param {Values} inputs */
  call(rule, inputs) {
    this.countTurn();
    this.rules[this.calls.length] = rule;
    this.calls.push(inputs);
    return this.leave(rule(this, inputs));
  }

  /**
   * Like `finish`, it goes on at once with a plain value, so only rules with dice are async.
   * @param {Value} result
   * @returns {Value}
   */
  leave(result) {
    if (result instanceof Promise) return result.then((it) => this.leave(it));
    this.calls.pop();
    return result;
  }

  /** @param {string} reason */
  refuse(reason) {
    throw new Stop("refused", reason);
  }

  /**
   * Only the action's own steps are lines of the breakdown, but any secret step hides its dice.
   * @param {string} label
   * @param {() => Value} work
   * @param {{ show?: Secrecy, quiet?: boolean, main?: boolean }} [options]
   */
  step(label, work, { show = "public", quiet = false, main = false } = PLAIN) {
    const { line: outerLine, show: outerShow } = this;
    const isShown = this.calls.length === 1;
    const named = this.labels[this.breakdown.length] || label;
    const line = isShown ? { label: named, show, main, value: null, rolls: [], notes: [] } : null;
    if (line) this.breakdown.push(line);
    this.line = line || outerLine;
    if (show !== "public") this.show = moreSecret(this.show, show);
    return this.finish(work(), quiet ? null : line, outerLine, outerShow);
  }

  /**
   * @param {Value} value
   * @param {BreakdownLine | null} line
   * @param {BreakdownLine | null} outerLine
   * @param {Secrecy} outerShow
   * @returns {Value}
   */
  finish(value, line, outerLine, outerShow) {
    if (value instanceof Promise) {
      return value.then((it) => this.finish(it, line, outerLine, outerShow));
    }
    this.line = outerLine;
    this.show = outerShow;
    if (line) line.value = inWords(value);
    return exact(value);
  }

  /** @param {() => unknown} work @param {{ show?: Secrecy }} [options] */
  followUp(work, { show } = PLAIN) {
    return this.step("", work, { show, quiet: true });
  }

  /** @param {...string} sentences */
  says(...sentences) {
    this.tell("public", sentences);
  }

  /** @param {...string} sentences */
  whispers(...sentences) {
    this.tell("gm", sentences);
  }

  /** @param {Audience} show @param {string[]} sentences */
  tell(show, sentences) {
    const text = checkedText(sentences.join("")).trim().replace(TWO_STOPS, "$1.$2");
    if (this.calls.length === 1) this.said[show] = text;
    else if (text && this.line) this.line.notes.push({ text, show: moreSecret(show, this.show) });
  }

  /** @param {Unit} unit @param {number} damage @param {string} type */
  offer(unit, damage, type) {
    this.offers.push({ unit, damage, type });
  }

  /**
   * Nothing is written until `commit`, so that every new value is made from the old state.
   * @param {Unit} unit
   * @param {string} field
   * @param {Value} value
   */
  set(unit, field, value) {
    this.writes.push([unit, field, value]);
  }

  commit() {
    for (const [unit, field, value] of this.writes.splice(0)) unit[field] = exact(value);
  }

  /** @param {Kind} kind @param {Values} given */
  make(kind, given) {
    const unit = emptyUnit(kind);
    for (const field of kind.fields) {
      unit[field.name] = has(given, field.name) ? given[field.name] : this.part(field.default, unit);
    }
    return unit;
  }

  /**
   * A field's default, bound or choices: a value, or a function of the fields before it.
   * @param {Formula} part
   * @param {Values} earlier
   * @returns {Value}
   */
  part(part, earlier) {
    return typeof part === "function" ? part(this, earlier) : part;
  }

  /** @param {number} sides @param {DiceOptions} [options] */
  async die(sides, options) {
    return (await this.dice(1, sides, options))[0];
  }

  /**
   * All are rolled, then those that are rolled again, and then, round by round, those that explode.
   * @param {number} count
   * @param {number} sides
   * @param {DiceOptions} [options]
   */
  async dice(count, sides, options = PLAIN) {
    const { reroll, explodes } = options;
    const totals = [...(await this.roll(count, sides, options))];
    /** @param {string} why @param {(total: number) => boolean} isDue @param {number} kept */
    const again = async (why, isDue, kept) => {
      const places = [...totals.keys()].filter((place) => isDue(totals[place]));
      const faces = await this.roll(places.length, sides, options, why);
      for (const [at, place] of places.entries()) totals[place] = kept + faces[at];
      return places.length > 0;
    };
    if (reroll) await again("rolled again", (face) => face >= reroll[0] && face <= reroll[1], 0);
    for (let extra = 1; explodes && extra <= LIMITS.explosions; extra++) {
      if (!(await again("exploded", (total) => total === extra * sides, extra * sides))) break;
    }
    return totals;
  }

  /** @param {number} count @param {Row[]} cards */
  async draw(count, cards) {
    const [hand, left] = [/** @type {Row[]} */ ([]), [...cards]];
    while (hand.length < count && left.length) {
      const [place] = await this.roll(1, left.length, { cards: left });
      hand.push(...left.splice(place - 1, 1));
    }
    return hand;
  }

  /** @param {number} count @param {number} sides @param {DiceOptions} options @param {string} [why] */
  async roll(count, sides, { custom = null, isFate = false, cards }, why = "") {
    if (count <= 0) return [];
    if (sides < 1 || sides > LIMITS.sides) {
      fail(`A die has 1 to ${withCommas(LIMITS.sides)} sides, not ${sides}.`);
    }
    this.diceRolled += count;
    limit(this.diceRolled, LIMITS.dice, "An action", " dice");
    const [label, calls] = [this.line ? this.line.label : "", this.calls];
    const rules = calls.map((_, depth) => this.rules[depth].name);
    const faces = await this.roller(count, sides, this.show, { label, why, custom, isFate, cards, calls, rules });
    if (this.line) this.line.rolls.push({ sides, faces, isFate, show: this.show });
    return faces;
  }

  /** @param {Value[]} items */
  *turns(items) {
    for (const value of items) {
      this.countTurn();
      yield value;
    }
  }

  /** @param {Value[]} items @param {(item: Value) => Value} body @param {Clauses} [clauses] */
  each(items, body, { where, by } = PLAIN) {
    const results = [];
    for (const it of items) {
      this.countTurn();
      if (where && !where(it)) continue;
      const value = body(it);
      results.push(by ? { value, rank: by(it), place: results.length } : value);
    }
    return by ? byRank(results) : results;
  }

  /**
   * As `each`, for formulas that roll dice.
   * @param {Value[]} items
   * @param {(item: Value) => Value} body
   * @param {Clauses} [clauses]
   */
  async eachInTurn(items, body, { where, by } = PLAIN) {
    const results = [];
    for (const it of this.turns(items)) {
      if (where && !(await where(it))) continue;
      const value = await body(it);
      results.push(by ? { value, rank: await by(it), place: results.length } : value);
    }
    return by ? byRank(results) : results;
  }

  countTurn() {
    this.turnsTaken += 1;
    limit(this.turnsTaken, LIMITS.turns, "An action", " calls and turns");
  }
}

/**
 * A formula that rolls no dice.
 * @param {Formula} part
 * @param {Values} earlier
 */
export const evaluate = (part, earlier) => new Run().part(part, earlier);
