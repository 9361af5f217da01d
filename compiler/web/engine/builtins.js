// The language's built-in functions. Each does what its namesake in resolver/builtins.py does.

import { flat } from "./data.js";
import { agreeing } from "./english.js";
import { fail, inWords, LIMITS, limit } from "./values.js";

/** @import { Value } from "./types.js" */

/** @template T @param {T} value */
export function exact(value) {
  if (typeof value === "number") limit(Math.abs(value), LIMITS.number, "A number");
  return value;
}

/** @param {string} text */
export function checkedText(text) {
  if (text.length > LIMITS.text) limit([...text].length, LIMITS.text, "A text", " characters");
  return text;
}

/** @param {Value[]} items @param {number} place */
function item(items, place) {
  if (place >= 1 && place <= items.length) return items[place - 1];
  return fail(`A rule asked for item ${place} of a list of ${items.length}.`);
}

/** @param {Value[]} items @param {Value[]} unwanted */
function without(items, unwanted) {
  const left = [...items];
  for (const value of unwanted) {
    if (left.includes(value)) left.splice(left.indexOf(value), 1);
  }
  return left;
}

/** @param {number[]} numbers */
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
/** @param {number} a @param {number} b */
const divideDown = (a, b) => (b === 0 ? fail("A rule divided by zero.") : Math.floor(a / b));
/** @param {number[]} numbers */
const sorted = (numbers) => [...numbers].sort((a, b) => b - a);
/** @param {number[]} numbers @param {number} count */
const keepHighest = (numbers, count) => sorted(numbers).slice(0, Math.max(0, count));
/** @param {number[]} numbers @param {number} count */
const keepLowest = (numbers, count) => sorted(numbers).reverse().slice(0, Math.max(0, count));

export const builtins = {
  exact,
  item,
  without,
  divideDown,
  sorted,
  keepHighest,
  keepLowest,
  verb: agreeing,
  /** @param {number} a @param {number} b */
  divideUp: (a, b) => -divideDown(-a, b),
  // Unlike JavaScript's own, it has the sign of the divisor.
  /** @param {number} a @param {number} b */
  remainder: (a, b) => a - b * divideDown(a, b),
  /** @param {number} number @param {number} low @param {number} high */
  clamp: (number, low, high) => Math.min(Math.max(number, low), high),
  /** @param {Value[]} items */
  distinct: (items) => [...new Set(items)],
  /** @param {Value} value @param {Value[]} items */
  isAmong: (value, items) => items.includes(value),
  /** @param {Value[]} items @param {...Value} fallback */
  first: (items, ...fallback) => item(items.length ? items : fallback, 1),
  /** @param {number[]} numbers */
  sum: (numbers) => exact(total(numbers)),
  /** @param {boolean[]} tests */
  count: (tests) => tests.filter(Boolean).length,
  /** @param {boolean[]} tests */
  any: (tests) => tests.includes(true),
  /** @param {boolean[]} tests */
  all: (tests) => !tests.includes(false),
  /** @param {number[]} numbers */
  highest: (numbers) => (numbers.length ? Math.max(...numbers) : 0),
  /** @param {number[]} numbers */
  lowest: (numbers) => (numbers.length ? Math.min(...numbers) : 0),
  /** @param {number[]} numbers @param {number} count */
  dropHighest: (numbers, count) => without(numbers, keepHighest(numbers, count)),
  /** @param {number[]} numbers @param {number} count */
  dropLowest: (numbers, count) => without(numbers, keepLowest(numbers, count)),
  /** @param {number} number */
  signed: (number) => (number < 0 ? `−${-number}` : `+${number}`),
  /** @param {string} text */
  capital: (text) => text.replace(/^./u, (first) => first.toUpperCase()),
  /** @param {number} number @param {string} one @param {string} many */
  plural: (number, one, many) => `${number} ${number === 1 ? one : many}`,
  /** @param {readonly string[]} texts @param {...Value} holes */
  words: (texts, ...holes) => checkedText(texts.reduce((whole, text, at) => whole + inWords(holes[at - 1]) + text)),
  /** @param {number} first @param {number} last */
  range(first, last) {
    limit(last - first + 1, LIMITS.list, "A list", " items");
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  },
  /** @param {Value[][]} lists */
  flatten(lists) {
    limit(total(lists.map((items) => items.length)), LIMITS.list, "A list", " items");
    return flat(lists);
  },
  /** @param {number[]} numbers */
  sets(numbers) {
    const sizes = new Map();
    for (const face of numbers) sizes.set(face, (sizes.get(face) || 0) + 1);
    const groups = [...sizes].map(([face, size]) => ({ size, face }));
    return groups.sort((a, b) => b.size - a.size || b.face - a.face);
  },
};
