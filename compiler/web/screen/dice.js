import { builtins } from "../engine/builtins.js";
import { has } from "../engine/data.js";
import { evaluate } from "../engine/run.js";
import { chart, inWords, Stop, UNIT } from "../engine/values.js";

/** @import { RollContext, Row, Secrecy, System, Unit, Values } from "../engine/types.js" */
/** @import { DiceHost, DiceQuestion, Die, TypedDie, Typing, WantedRoll } from "./types.js" */

/** @param {string} text */
export const facesIn = (text) => text.split(/[\s,;.]+/).filter(Boolean);

const MOST_ROLLS_ASKED = 12;
/** Ways for dice to fall, from lowest at 0 to highest at 1. What is rolled in all of them is asked for at once. */
const TRIALS = [[0], [1], [0.5], [0, 1], [1, 0]];

/** @param {number} face @param {string} label */
const faceCalled = (face, label) => ({ key: face, label, low: face, high: face, cells: {} });
const FATE_DIE = chart(
  "dF",
  "Fate die",
  ["Minus", "Blank", "Plus"].map((label, at) => faceCalled(at + 1, label)),
);

/**
 * A die with a face for each card that could be drawn, but for copies.
 * @param {Row[]} cards
 */
function choiceOf(cards) {
  const faces = [...new Set(cards)].map((card) => faceCalled(cards.indexOf(card) + 1, inWords(card)));
  return chart("cards", "card", faces);
}

/** @param {number} count @param {number} sides */
const random = (count, sides) => Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides));

/** Those that are inputs, or members of one. @param {Values} inputs @returns {Unit[]} */
const unitsIn = (inputs) =>
  Object.entries(inputs)
    .flatMap(([name, it]) => (name === "battle" || Array.isArray(it) ? [] : it[UNIT] ? [it] : Object.values(it)))
    .filter((it) => it[UNIT]);

/**
 * What dice are for, in the words of each rule in progress that has a `dice_for`. If none has, it is
 * the rule that rolls them, and the units nearest to the roll.
 * @param {RollContext} context
 * @param {System} system
 * @param {Record<string, string>} titles Of the rules, by their names.
 */
export function purposeOf({ label, why = "", calls, rules = [] }, { diceFor = {} }, titles) {
  const told = rules.map((name, depth) => has(diceFor, name) && evaluate(diceFor[name], calls[depth])).filter(Boolean);
  if (told.length) return [...new Set([label, ...told, why])].filter(Boolean).join(" · ");
  const names = (calls.map(unitsIn).findLast(({ length }) => length) ?? []).map(({ name }) => name);
  const title = rules.length > 1 && titles[rules[rules.length - 1]];
  return [...new Set([label, title, why, ...names])].filter(Boolean).join(" · ");
}

/** @param {Die} a @param {Die} b */
const isAlike = (a, b) => a.sides === b.sides && a.about === b.about;

/** A d10 is marked 0 for 10, and percentile dice 00 for 100. @param {string} word @param {number} sides */
function faceOf(word, sides) {
  const face = /^0+$/.test(word) && [10, 100].includes(sides) ? sides : Number(word);
  if (/^\d+$/.test(word) && face >= 1 && face <= sides) return face;
  throw new Stop("input", `A d${sides} cannot show ${word}.`);
}

/** The dice of one action: the page's own, or real ones that a person is asked for. */
export class Dice {
  /** @param {boolean} isTyped @param {(context: RollContext) => string} purposeOf @param {DiceHost} host */
  constructor(isTyped, purposeOf, host) {
    this.isTyped = isTyped;
    this.purposeOf = purposeOf;
    this.host = host;
    this.hasAsked = false;
    /** What was typed before a reload, or before the question was last closed. @type {Typing | null} */
    this.left = null;
    /** @type {DiceQuestion | null} */
    this.question = null;
    /** The faces of each roll so far. @type {number[][]} */
    this.rolled = [];
    /** Dice that have been typed and not yet used. @type {TypedDie[]} */
    this.typed = [];
    /** All that have been typed. @type {TypedDie[]} */
    this.given = [];
  }

  /** @param {Typing} typing */
  goOnFrom(typing) {
    this.left = typing;
    [this.typed, this.given] = [[...typing.given], [...typing.given]];
  }

  /**
   * Nobody may see a sealed die, so the page always rolls those.
   * @param {number} count
   * @param {number} sides
   * @param {Secrecy} show
   * @param {RollContext} context
   */
  async roll(count, sides, show, context) {
    /** @type {number[]} */
    const faces = [];
    while (show !== "sealed" && faces.length < count && (this.isTyped || this.typed.length)) {
      const roll = this.wanted(count - faces.length, sides, context);
      const at = this.typed.findIndex((it) => isAlike(it, roll));
      if (at >= 0) faces.push(this.typed.splice(at, 1)[0].face);
      else if (this.isTyped) await this.ask(roll, Boolean(context.cards));
      else break;
    }
    faces.push(...random(count - faces.length, sides));
    this.rolled.push(faces);
    return faces;
  }

  /** @param {number} count @param {number} sides @param {RollContext} context @returns {WantedRoll} */
  wanted(count, sides, context) {
    const { cards, isFate, custom } = context;
    const about = this.purposeOf(context);
    return { count, sides, about, custom: cards ? choiceOf(cards) : isFate ? FATE_DIE : custom };
  }

  /** @param {WantedRoll} roll @param {boolean} isDraw */
  async ask(roll, isDraw) {
    const rolls = [roll, ...(roll.custom || this.typed.length ? [] : await this.sureToFollow())];
    await new Promise((resolve, reject) => {
      const { left } = this;
      this.question = { rolls, isDraw, text: "", resolve, reject };
      this.hasAsked = true;
      this.left = null;
      this.type(left?.given.length === this.given.length && isAlike(left.next, roll) ? left.text : "");
      this.host.onAsk();
    });
  }

  /** @param {string} text All that the open question has had so far. */
  type(text) {
    if (!this.question) return;
    const [{ sides, about }] = this.question.rolls;
    this.question.text = text;
    this.host.onChange({ given: this.given, next: { sides, about }, text });
  }

  /** The rolls that come after this one in every trial. */
  async sureToFollow() {
    /** @type {WantedRoll[][]} */
    const trials = [];
    for (const heights of TRIALS) trials.push(await this.rollsIf(heights));
    /** @param {WantedRoll} roll @param {number} at */
    const isSure = (roll, at) => trials.every((it) => it[at]?.count === roll.count && isAlike(it[at], roll));
    const end = trials[0].findIndex((roll, at) => roll.custom || !isSure(roll, at));
    return trials[0].slice(1, end === -1 ? undefined : end);
  }

  /** @param {number[]} heights */
  async rollsIf(heights) {
    const [past, rolls] = [[...this.rolled], /** @type {WantedRoll[]} */ ([])];
    let dice = 0;
    await this.host
      .rehearse((count, sides, show, context) => {
        if (past.length) return past.splice(0, 1)[0];
        // What follows a sealed die could give it away.
        if (show === "sealed" || rolls.length === MOST_ROLLS_ASKED) throw new Stop("cancelled", "");
        rolls.push(this.wanted(count, sides, context));
        return Array.from({ length: count }, () => 1 + Math.round(heights[dice++ % heights.length] * (sides - 1)));
      })
      .catch((error) => {
        if (!(error instanceof Stop)) throw error;
      });
    return rolls;
  }

  /**
   * A press on one of a custom die's faces.
   * @param {number} face
   */
  add(face) {
    if (!this.question) return;
    this.type(`${this.question.text} ${face}`);
    if (facesIn(this.question.text).length === this.question.rolls[0].count) this.answer();
  }

  /** Takes what has been typed. The dice that it lacks are asked for again, unless the page `rollsTheRest`. */
  answer(rollsTheRest = false) {
    if (!this.question) return;
    const { rolls, text, resolve } = this.question;
    const [dice, words] = [rolls.flatMap((roll) => Array(roll.count).fill(roll)), facesIn(text)];
    if (words.length > dice.length || (!words.length && !rollsTheRest)) {
      const numbers = builtins.plural(dice.length, "number", "numbers");
      throw new Stop("input", `Type ${numbers}, one for each die, not ${words.length}.`);
    }
    const faces = words.map((word, at) => {
      const { sides, about } = dice[at];
      return { sides, about, face: faceOf(word, sides) };
    });
    this.typed.push(...faces);
    this.given.push(...faces);
    this.isTyped = !rollsTheRest;
    this.question = null;
    resolve(undefined);
  }

  cancel() {
    this.question?.reject(new Stop("cancelled", ""));
    this.question = null;
  }
}
