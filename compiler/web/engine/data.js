// Helpers for plain data. Roll20 promises no more than ES2017, which lacks some of them.

export const has = (object, name) => Object.prototype.hasOwnProperty.call(object, name);
export const isSameData = (a, b) => a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

export function fromPairs(pairs) {
  const object = {};
  for (const [key, value] of pairs) object[key] = value;
  return object;
}

export const isText = (it) => typeof it === "string";
export const isObject = (it) => it !== null && typeof it === "object" && !Array.isArray(it);

export function mapValues(object, change) {
  const result = {};
  for (const name of Object.keys(object)) result[name] = change(object[name]);
  return result;
}

export const flat = (lists) => [].concat(...lists);
