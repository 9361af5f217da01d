import { builtins } from "../engine/builtins.js";
import { chart, inWords, Stop, UNIT } from "../engine/values.js";

/** @import { RollContext, Roller, Row, Secrecy, Unit, Values } from "../engine/types.js" */
/** @import { DiceQuestion, WantedRoll } from "./types.js" */

/** @param {string} text */
export const facesIn = (text) => text.split(/[\s,;.]+/).filter(Boolean);

const MOST_ROLLS_ASKED = 12;
/** Ways for dice to fall, from lowest at 0 to highest at 1. What is rolled in all of them is asked for at once. */
const TRIALS = [[0], [1], [0.5], [0, 1], [1, 0]];

const FATE_DIE = chart(
  "dF",
  "Fate die",
  ["Minus", "Blank", "Plus"].map((label, at) => ({ key: at + 1, label, low: at + 1, high: at + 1, cells: {} })),
);

/**
 * A die with a face for each card that could be drawn, but for copies.
 * @param {Row[]} cards
 */
function choiceOf(cards) {
  const faces = [...new Set(cards)].map((card) => {
    const place = cards.indexOf(card) + 1;
    return { key: place, label: inWords(card), low: place, high: place, cells: {} };
  });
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
 * What dice are for: the rule that rolls them or else the step, and the units nearest to the roll.
 * @param {RollContext} context
 * @param {Record<string, string>} titles
 */
function purposeOf({ label, why = "", calls, rules = [] }, titles) {
  const [inner = [], outer = []] = calls
    .map(unitsIn)
    .filter(({ length }) => length)
    .reverse();
  const names = (inner.length > 1 ? inner : [...inner, ...outer.slice(-1)]).map(({ name }) => name);
  const title = rules.length > 1 && titles[rules[rules.length - 1]];
  return [...new Set([label, title, why, ...names])].filter(Boolean).join(" · ");
}

/** @param {WantedRoll} a @param {WantedRoll} b */
const isAlike = (a, b) => a.sides === b.sides && a.about === b.about;

/** A d10 is marked 0 for 10, and percentile dice 00 for 100. @param {string} word @param {number} sides */
function faceOf(word, sides) {
  const face = /^0+$/.test(word) && [10, 100].includes(sides) ? sides : Number(word);
  if (/^\d+$/.test(word) && face >= 1 && face <= sides) return face;
  throw new Stop("input", `A d${sides} cannot show ${word}.`);
}

/** The dice of one action: the page's own, or real ones that a person is asked for. */
export class Dice {
  /**
   * @param {boolean} isTyped
   * @param {Record<string, string>} titles Of the rules, by their names.
   * @param {() => void} onAsk It is called when there is a new `question`.
   * @param {(roller: Roller) => Promise<unknown>} rehearse Runs the action again, with no effect.
   */
  constructor(isTyped, titles, onAsk, rehearse) {
    this.titles = titles;
    this.isTyped = isTyped;
    this.onAsk = onAsk;
    this.rehearse = rehearse;
    /** @type {DiceQuestion | null} */
    this.question = null;
    /** The faces of each roll so far. @type {number[][]} */
    this.rolled = [];
    /** Dice that have been typed and not yet used. @type {{ roll: WantedRoll, face: number }[]} */
    this.typed = [];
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
      const at = this.typed.findIndex((it) => isAlike(it.roll, roll));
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
    const about = purposeOf(context, this.titles);
    return { count, sides, about, custom: cards ? choiceOf(cards) : isFate ? FATE_DIE : custom };
  }

  /** @param {WantedRoll} roll @param {boolean} isDraw */
  async ask(roll, isDraw) {
    const rolls = [roll, ...(roll.custom || this.typed.length ? [] : await this.sureToFollow())];
    await new Promise((resolve, reject) => {
      this.question = { rolls, isDraw, text: "", resolve, reject };
      this.onAsk();
    });
  }

  /** The rolls that come after this one in every trial. */
  async sureToFollow() {
    /** @type {WantedRoll[][]} */
    const trials = [];
    for (const heights of TRIALS) trials.push(await this.rollsIf(heights));
    /** @param {WantedRoll} roll @param {number} at */
    const isSure = (roll, at) => trials.every((it) => it[at]?.count === roll.count && isAlike(it[at], roll));
    const end = trials[0].findIndex((roll, at) => roll.custom || !isSure(roll, at));
    return trials[0].slice(1, end < 0 ? undefined : end);
  }

  /** @param {number[]} heights */
  async rollsIf(heights) {
    const [past, rolls] = [[...this.rolled], /** @type {WantedRoll[]} */ ([])];
    let dice = 0;
    await this.rehearse((count, sides, show, context) => {
      if (past.length) return past.splice(0, 1)[0];
      // What follows a sealed die could give it away.
      if (show === "sealed" || rolls.length === MOST_ROLLS_ASKED) throw new Stop("cancelled", "");
      rolls.push(this.wanted(count, sides, context));
      return Array.from({ length: count }, () => 1 + Math.round(heights[dice++ % heights.length] * (sides - 1)));
    }).catch((error) => {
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
    this.question.text += ` ${face}`;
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
    this.typed.push(...words.map((word, at) => ({ roll: dice[at], face: faceOf(word, dice[at].sides) })));
    this.isTyped = !rollsTheRest;
    this.question = null;
    resolve(undefined);
  }

  cancel() {
    this.question?.reject(new Stop("cancelled", ""));
    this.question = null;
  }
}
