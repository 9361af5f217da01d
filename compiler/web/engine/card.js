import { has } from "./data.js";
import { entryInWords } from "./labels.js";

/** @import { Audience, Card, CardLine, Outcome, Prepared, Secrecy, Values, BreakdownLine } from "./types.js" */

/** @param {string} title @param {string} says @param {CardLine[]} [lines] @returns {Card} */
export const plainCard = (title, says, lines = []) => ({ title, inputs: [], says, lines });
/** @param {string} label @param {string} value @returns {CardLine} */
export const plainLine = (label, value) => ({ label, main: false, value, dice: [], notes: [] });

/**
 * What one audience, "public" or "gm", is told of an outcome, and nothing that is meant for the
 * other. All of it is plain text, for a host to lay out.
 * @param {Prepared["action"]} action
 * @param {Values} entered
 * @param {Outcome} outcome
 * @param {Audience} audience
 * @returns {Card}
 */
export function cardFor(action, entered, { before, said, breakdown }, audience) {
  /** @param {{ show?: Secrecy }} part */
  const isOurs = ({ show = "public" }) => show === audience;

  /**
   * One entry for each run of dice of one size, as "d20: 12, 7", or "d20: 12, 7 · 3, 9" for pools.
   * @param {BreakdownLine["rolls"]} rolls
   */
  function diceIn(rolls) {
    /** @type {{ die: string, pools: number[][] }[]} */
    const runs = [];
    for (const { sides, faces, isFate } of rolls) {
      const die = isFate ? "dF" : `d${sides}`;
      if (!runs.length || runs[runs.length - 1].die !== die) runs.push({ die, pools: [] });
      runs[runs.length - 1].pools.push(isFate ? faces.map((face) => face - 2) : faces);
    }
    return runs.map(({ die, pools }) => {
      const between = pools.some((faces) => faces.length > 1) ? " · " : ", ";
      return `${die}: ${pools.map((faces) => faces.join(", ")).join(between)}`;
    });
  }

  const values = Object.assign({}, entered, before);
  const inputs = action.inputs
    .filter((field) => isOurs(field) && has(entered, field.name))
    .map((field) => entryInWords(field, values));
  const lines = breakdown
    .map((line) => ({
      label: line.label,
      main: line.main,
      value: isOurs(line) ? line.value : null,
      dice: diceIn(line.rolls.filter(isOurs)),
      notes: line.notes.filter(isOurs).map((note) => note.text),
    }))
    .filter((line) => line.value !== null || line.dice.length || line.notes.length);
  return { title: action.title, inputs, says: said[audience], lines };
}
