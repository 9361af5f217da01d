// Rolls each formula in every way that its dice can fall, with a parser that we did not write.
// Reads a JSON list of formulas, and writes for each the chance of each total, or null if the
// dice can fall in too many ways.
const { DiceRoller } = require("dice-roller-parser");

const MOST_ROLLS = 500;

// Parsing is slow, and a macro has the same inner rolls many times over.
const parsed = new Map();

function chances(formula) {
  const totals = {};
  const faces = [];
  let sides = [];
  const roller = new DiceRoller();
  roller.generateDiceRoll = (die, order) => {
    if (sides.push(die) > faces.length) faces.push(1);
    const roll = faces[sides.length - 1];
    return { type: "roll", die, roll, value: roll, order, valid: true, successes: 0, failures: 0 };
  };
  roller.generateFateRoll = (order) => {
    const d3 = roller.generateDiceRoll(3, order);
    return { ...d3, type: "fateroll", roll: d3.roll - 2, value: d3.roll - 2 };
  };
  // Inner rolls come first. In brackets, the parser refuses what it would otherwise ignore.
  const roll = (_, inner) => {
    if (!parsed.has(inner)) parsed.set(inner, roller.parse(`(${inner.trim()})`));
    return roller.rollParsed(parsed.get(inner)).value;
  };
  const total = (text) => {
    const rest = text.replace(/\[\[((?:[^[\]]|\[\)[^\]]*\])*)\]\]/g, roll);
    return rest === text ? Number(text) : total(rest);
  };
  for (let rolls = 0; rolls < MOST_ROLLS; rolls++) {
    sides = [];
    const value = total(formula) + 0;
    const ways = sides.reduce((product, die) => product * die, 1);
    if (ways > MOST_ROLLS) break;
    totals[value] = (totals[value] ?? 0) + 1 / ways;
    while (faces.length && faces.at(-1) === sides[faces.length - 1]) faces.pop();
    if (!faces.length) return totals;
    faces[faces.length - 1]++;
  }
  return null;
}

const formulas = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(formulas.map(chances)));
