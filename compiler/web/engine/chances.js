// The `chances` of an action, found by running each test on every way that its dice can fall or, if
// there are too many, on a sample of them.

import { has } from "./data.js";
import { evaluate, Run } from "./run.js";
import { deepCopy, Stop } from "./values.js";

/** @import { Roller, Rule, System, Unit, Value, Values } from "./types.js" */
/** @typedef {(face: (sides: number) => number) => Promise<boolean>} Trial */

const MOST_WAYS = 400;
// The standard error is then at most 1.6 points, and the figure is given to the nearest 5.
const SAMPLES = 1000;
// In dice, calls and turns. A chance that takes more is not cheap to know, and is left out.
const MOST_WORK = 300000;
const PRIME = 2147483647;

/** A run that can put back all that it has changed, which is quicker than a copy for each. */
class Rehearsal extends Run {
  /** @param {Roller} roller */
  constructor(roller) {
    super(roller);
    /** @type {[Unit, string, Value][]} */
    this.before = [];
  }

  /** @param {Unit} unit @param {string} field @param {Value} value */
  set(unit, field, value) {
    this.before.push([unit, field, unit[field]]);
    super.set(unit, field, value);
  }

  putBack() {
    for (const [unit, field, value] of this.before.reverse()) unit[field] = value;
  }
}

/** @param {Rule} test @param {Values} inputs @returns {Trial} */
function trialOf(test, inputs) {
  const own = deepCopy(inputs);
  let work = 0;
  return async (face) => {
    const run = new Rehearsal((count, sides) => Array.from({ length: count }, () => face(sides)));
    const holds = await run.call(test, own);
    run.putBack();
    work += run.diceRolled + run.turnsTaken;
    return work > MOST_WORK ? Stop.refuse("It is too slow to work out.") : holds;
  };
}

/** Null if the dice can fall in too many ways. @param {Trial} trial */
async function exactly(trial) {
  /** It is counted up as an odometer is. @type {{ face: number, sides: number }[]} */
  const dice = [];
  let [share, isSure] = [0, true];
  for (let ways = 0; ways < MOST_WAYS; ways += 1) {
    let rolled = 0;
    const holds = await trial((sides) => {
      if (rolled === dice.length) dice.push({ face: 1, sides });
      return dice[rolled++].face;
    });
    if (holds) share += dice.reduce((weight, { sides }) => weight / sides, 1);
    else isSure = false;
    while (dice.length && dice[dice.length - 1].face === dice[dice.length - 1].sides) dice.pop();
    if (!dice.length) return isSure ? 1 : share;
    dice[dice.length - 1].face += 1;
  }
  return null;
}

/** The dice are the same each time, so the same choice always shows the same figure. @param {Trial} trial */
async function bySample(trial) {
  let [seed, times] = [1, 0];
  /** Park and Miller's generator. @param {number} sides */
  function face(sides) {
    seed = (seed * 48271) % PRIME;
    return 1 + Math.floor((seed / PRIME) * sides);
  }
  for (let sample = 0; sample < SAMPLES; sample += 1) if (await trial(face)) times += 1;
  return times / SAMPLES;
}

/** Only what is certain is called 0% or 100%. @param {Trial} trial */
async function chanceInWords(trial) {
  const share = await exactly(trial);
  if (share === 0 || share === 1) return `${100 * share}%`;
  const step = share === null ? 5 : 1;
  // A sum of weights can fall just short of a half.
  const percent = step * Math.round((100 * (share === null ? await bySample(trial) : share)) / step + 1e-9);
  if (percent === 0) return `under ${step}%`;
  if (percent === 100) return `over ${100 - step}%`;
  return `${share === null ? "about " : ""}${percent}%`;
}

/**
 * One that the rules refuse to work out is left out, as the action itself will say why.
 * @param {System} system
 * @param {{ name: string, inputs: Values }} proposal
 */
export async function chancesOf({ chances = {} }, { name, inputs }) {
  /** @type {[label: string, chance: string][]} */
  const found = [];
  for (const { cases, test } of has(chances, name) ? chances[name] : []) {
    try {
      for (const { label, names } of evaluate(cases, inputs)) {
        found.push([label, await chanceInWords(trialOf(test, Object.assign({}, inputs, names)))]);
      }
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
    }
  }
  return found;
}
