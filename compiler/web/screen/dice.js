import { builtins } from "../engine/builtins.js";
import { Stop, UNIT } from "../engine/values.js";

/** The dice of one action: the page's own, or real ones that a person is asked for. */
export class Dice {
  /** `onAsk` is called when there is a new `question`. */
  constructor(isTyped, onAsk) {
    Object.assign(this, { isTyped, onAsk, question: null });
  }

  static random(count, sides) {
    return Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides));
  }

  /** Whose dice they are: the units of the innermost call that has any, but for a battle. */
  static unitsIn(calls) {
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

  /** Nobody may see a sealed die, so the page always rolls those. */
  roll(count, sides, show, { label, custom, calls }) {
    if (!this.isTyped || show === "sealed") return Dice.random(count, sides);
    return new Promise((resolve, reject) => {
      const about = [label, ...Dice.unitsIn(calls).map(({ name }) => name)];
      this.question = { count, sides, about, custom, text: "", resolve, reject };
      this.onAsk();
    });
  }

  /** A press on one of a custom die's faces. */
  add(face) {
    const { count, text } = this.question;
    this.question.text = `${text} ${face}`.trim();
    if (this.typed().length === count) this.answer();
  }

  typed() {
    return this.question.text.split(/[\s,;.]+/).filter(Boolean);
  }

  answer() {
    const { count, sides } = this.question;
    const words = this.typed();
    const wrong = words.find((it) => !/^\d+$/.test(it) || Number(it) < 1 || Number(it) > sides);
    if (wrong) throw new Stop("input", `A d${sides} cannot show ${wrong}.`);
    if (words.length !== count) {
      const wanted = builtins.plural(count, "number", "numbers");
      throw new Stop("input", `Type ${wanted}, one for each die, not ${words.length}.`);
    }
    this.take().resolve(words.map(Number));
  }

  rollTheRest() {
    const { count, sides, resolve } = this.take();
    this.isTyped = false;
    resolve(Dice.random(count, sides));
  }

  cancel() {
    if (this.question) this.take().reject(new Stop("cancelled", ""));
  }

  take() {
    const { question } = this;
    this.question = null;
    return question;
  }
}
