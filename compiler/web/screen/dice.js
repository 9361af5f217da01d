import { builtins } from "../engine/builtins.js";
import { chart, inWords, Stop, UNIT } from "../engine/values.js";

/** @import { RollContext, Row, Secrecy, Unit, Values } from "../engine/types.js" */
/** @import { DiceQuestion } from "./types.js" */

/** @param {string} text */
export const facesIn = (text) => text.split(/[\s,;.]+/).filter(Boolean);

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

/** The dice of one action: the page's own, or real ones that a person is asked for. */
export class Dice {
  /**
   * `onAsk` is called when there is a new `question`.
   * @param {boolean} isTyped
   * @param {() => void} onAsk
   */
  constructor(isTyped, onAsk) {
    this.isTyped = isTyped;
    this.onAsk = onAsk;
    /** @type {DiceQuestion | null} */
    this.question = null;
  }

  /** @param {number} count @param {number} sides */
  static random(count, sides) {
    return Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides));
  }

  /**
   * Whose dice they are: the units of the innermost call that has any, but for a battle.
   * @param {Values[]} calls
   * @returns {Unit[]}
   */
  static unitsIn(calls) {
    /** @param {Values} inputs */
    const units = (inputs) =>
      Object.keys(inputs)
        .filter((name) => name !== "battle")
        .map((name) => inputs[name])
        .filter((it) => it[UNIT]);
    return (
      calls
        .map(units)
        .filter(({ length }) => length)
        .pop() || []
    );
  }

  /**
   * Nobody may see a sealed die, so the page always rolls those.
   * @param {number} count
   * @param {number} sides
   * @param {Secrecy} show
   * @param {RollContext} context
   * @returns {number[] | Promise<number[]>}
   */
  roll(count, sides, show, { label, why = "", custom, isFate, cards, calls }) {
    if (!this.isTyped || show === "sealed") return Dice.random(count, sides);
    return new Promise((resolve, reject) => {
      const about = [label, why, ...[...new Set(Dice.unitsIn(calls))].map(({ name }) => name)];
      const faces = cards ? choiceOf(cards) : isFate ? FATE_DIE : custom;
      this.question = { count, sides, about, custom: faces, isDraw: Boolean(cards), text: "", resolve, reject };
      this.onAsk();
    });
  }

  /**
   * A press on one of a custom die's faces.
   * @param {number} face
   */
  add(face) {
    if (!this.question) return;
    this.question.text += ` ${face}`;
    if (facesIn(this.question.text).length === this.question.count) this.answer();
  }

  answer() {
    if (!this.question) return;
    const { count, sides, text } = this.question;
    const words = facesIn(text);
    const wrong = words.find((it) => !/^\d+$/.test(it) || Number(it) < 1 || Number(it) > sides);
    if (wrong) throw new Stop("input", `A d${sides} cannot show ${wrong}.`);
    if (words.length !== count) {
      const wanted = builtins.plural(count, "number", "numbers");
      throw new Stop("input", `Type ${wanted}, one for each die, not ${words.length}.`);
    }
    this.take()?.resolve(words.map(Number));
  }

  rollTheRest() {
    const question = this.take();
    this.isTyped = false;
    question?.resolve(Dice.random(question.count, question.sides));
  }

  cancel() {
    this.take()?.reject(new Stop("cancelled", ""));
  }

  take() {
    const { question } = this;
    this.question = null;
    return question;
  }
}
