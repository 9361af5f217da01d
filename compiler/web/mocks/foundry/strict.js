// Objects with a short list of members. Reading or passing any other is an error.

/** @import { Callback, Members, Unchecked } from "../types.js" */

// The members of each type that has been made, which the tests check against Foundry's typings.
const listed = new Map();

/** @param {string} name @returns {ProxyHandler<Record<string | symbol, Unchecked>>} */
const handler = (name) => ({
  get(target, key) {
    // `await` looks for a `then` on everything.
    if (Object.hasOwn(target, key) || key === "then") return target[key];
    throw new Error(`the mock has no ${name}.${String(key)}`);
  },
  set(target, key, value) {
    if (!Object.hasOwn(target, key)) throw new Error(`the mock has no ${name}.${String(key)}`);
    return Reflect.set(target, key, value);
  },
});
const handlers = new Map();

/** @param {string} name @param {string[]} keys */
export function listMembers(name, keys) {
  const known = listed.get(name) ?? listed.set(name, new Set()).get(name);
  for (const key of keys) known.add(key);
}

/** @param {string} name @param {Record<string, Callback> | Members} members @returns {Members} */
export function strictObject(name, members) {
  if (!handlers.has(name)) {
    handlers.set(name, handler(name));
    listMembers(name, Object.keys(members));
  }
  return new Proxy(members, handlers.get(name));
}

/** @param {string} name @param {object} data @param {...string} allowed */
export function allowOnly(name, data, ...allowed) {
  listMembers(name, allowed);
  const other = Object.keys(data).find((key) => !allowed.includes(key));
  if (other) throw new Error(`the mock takes no ${other} in ${name}`);
}

export const listedMembers = () => Object.fromEntries([...listed].map(([name, keys]) => [name, [...keys]]));
