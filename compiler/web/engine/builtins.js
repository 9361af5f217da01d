// The language's built-in functions. Each does what its namesake in resolver/builtins.py does.

import { flat } from "./data.js";
import { fail, inWords, LIMITS, limit } from "./values.js";

export function exact(value) {
  if (typeof value === "number") limit(Math.abs(value), LIMITS.number, "A number");
  return value;
}

export function checkedText(text) {
  if (text.length > LIMITS.text) limit([...text].length, LIMITS.text, "A text", " characters");
  return text;
}

function item(items, place) {
  if (place >= 1 && place <= items.length) return items[place - 1];
  return fail(`A rule asked for item ${place} of a list of ${items.length}.`);
}

function without(items, unwanted) {
  const left = [...items];
  for (const value of unwanted) {
    if (left.includes(value)) left.splice(left.indexOf(value), 1);
  }
  return left;
}

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const divideDown = (a, b) => (b === 0 ? fail("A rule divided by zero.") : Math.floor(a / b));
const sorted = (numbers) => [...numbers].sort((a, b) => b - a);
const keepHighest = (numbers, count) => sorted(numbers).slice(0, Math.max(0, count));
const keepLowest = (numbers, count) => sorted(numbers).reverse().slice(0, Math.max(0, count));

export const builtins = {
  exact,
  item,
  without,
  divideDown,
  sorted,
  keepHighest,
  keepLowest,
  divideUp: (a, b) => -divideDown(-a, b),
  // Unlike JavaScript's own, it has the sign of the divisor.
  remainder: (a, b) => a - b * divideDown(a, b),
  clamp: (number, low, high) => Math.min(Math.max(number, low), high),
  distinct: (items) => [...new Set(items)],
  isAmong: (value, items) => items.includes(value),
  first: (items, ...fallback) => item(items.length ? items : fallback, 1),
  sum: (numbers) => exact(total(numbers)),
  count: (tests) => tests.filter(Boolean).length,
  any: (tests) => tests.includes(true),
  all: (tests) => !tests.includes(false),
  highest: (numbers) => (numbers.length ? Math.max(...numbers) : 0),
  lowest: (numbers) => (numbers.length ? Math.min(...numbers) : 0),
  dropHighest: (numbers, count) => without(numbers, keepHighest(numbers, count)),
  dropLowest: (numbers, count) => without(numbers, keepLowest(numbers, count)),
  signed: (number) => (number < 0 ? `−${-number}` : `+${number}`),
  capital: (text) => text.replace(/^[^]/u, (first) => first.toUpperCase()),
  plural: (number, one, many) => `${number} ${number === 1 ? one : many}`,
  words: (texts, ...holes) => checkedText(texts.reduce((whole, text, at) => whole + inWords(holes[at - 1]) + text)),
  range(first, last) {
    limit(last - first + 1, LIMITS.list, "A list", " items");
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  },
  flatten(lists) {
    limit(total(lists.map((items) => items.length)), LIMITS.list, "A list", " items");
    return flat(lists);
  },
  sets(numbers) {
    const sizes = new Map();
    for (const face of numbers) sizes.set(face, (sizes.get(face) || 0) + 1);
    const groups = [...sizes].map(([face, size]) => ({ size, face }));
    return groups.sort((a, b) => b.size - a.size || b.face - a.face);
  },
};
