// Tokens that stand for units.

import { has } from "../engine/data.js";
import { Roster } from "../engine/roster.js";
import { Stop } from "../engine/values.js";
import { canAskSheets, isBlank, readFromToken, writeBar } from "./sheets.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Bar, Choice, Data, Field } from "../engine/types.js" */
/** @import { Answer, Game, Store } from "./types.js" */

const MARKERS = { down: "dead", halved: "half-heart" };

/** @param {unknown} it */
const wholeNumber = (it) => (/^\s*[+-]?\d{1,12}\s*$/.test(String(it)) ? Number(it) : null);
/** @param {string} key */
const isRead = (key) => key.includes("+token-");

/**
 * Other markers are left as they are.
 * @param {Roll20Object} token
 * @param {Bar} bar
 */
function mark(token, { value, max }) {
  const before = token.get("statusmarkers");
  const markers = before.split(",").filter((it) => it && !Object.values(MARKERS).includes(it));
  if (value <= 0) markers.push(MARKERS.down);
  else if (max !== null && 2 * value <= max) markers.push(MARKERS.halved);
  if (markers.join() !== before) token.set({ statusmarkers: markers.join() });
}

export class Tokens {
  /** @param {Store} store @param {Engine} engine @param {Game["reads"]} reads */
  constructor(store, engine, reads) {
    this.store = store;
    this.engine = engine;
    this.reads = reads;
    this.bar = `bar${store.bar}`;
  }

  /** @param {Roll20Message} message */
  static selectedIn({ selected = [] }) {
    const graphics = selected.filter((it) => it._type === "graphic");
    return graphics.map((it) => getObj("graphic", it._id)).filter((it) => it !== undefined);
  }

  /** Each link that still holds in this system. */
  linked() {
    const roster = this.engine.roster();
    const found = [];
    for (const [id, link] of Object.entries(this.store.links)) {
      if (link.system !== this.engine.system.id) continue;
      link.key = Roster.present(this.engine.system, link.key);
      const unit = roster.unit(link.key) && this.engine.unit(link.key);
      const token = unit && getObj("graphic", id);
      if (token && unit.bar) found.push({ link, token, unit, bar: unit.bar });
    }
    return found;
  }

  /**
   * Takes in the bars that were edited, and gives what the GM should hear of that. A player edits
   * their own bar all evening, so with `onlyBuilt` a unit that was read from a token waits.
   */
  follow({ onlyBuilt = false } = {}) {
    const remarks = [];
    for (const { link, token, unit } of this.linked()) {
      const typed = token.get(`${this.bar}_value`);
      const value = wholeNumber(typed);
      if (value === link.value || (onlyBuilt && isRead(link.key))) continue;
      if (value !== null) this.engine.setBar(link.key, value);
      link.value = value;
      const now = /** @type {Bar} */ (this.engine.unit(link.key).bar).value;
      if (now !== value) remarks.push(`${unit.name}'s bar cannot be “${typed}”, and is now ${now}.`);
    }
    return remarks;
  }

  /** Shows on the bars what has changed in play, or in a new build. */
  write() {
    for (const { link, token, bar } of this.linked()) {
      const { value, max } = bar;
      if (value !== link.value) writeBar(token, this.bar, value);
      // A player's token is theirs to mark, and a bar with no greatest value may count upwards.
      if (!isRead(link.key) && max !== null) mark(token, bar);
      if (max !== null && wholeNumber(token.get(`${this.bar}_max`)) !== max) {
        token.set({ [`${this.bar}_max`]: String(max) });
      }
      link.value = value;
    }
  }

  /**
   * The key and name of each unit that has a bar, with one more copy of each that is in use.
   * @returns {Choice[]}
   */
  choices() {
    const { system, save } = this.engine;
    const roster = this.engine.roster();
    const battle = this.engine.battleIn(roster);
    const inUse = [
      ...(battle ? roster.reach(battle.unit).map((unit) => roster.keyOf(unit)) : []),
      ...this.linked().map(({ link }) => link.key),
      ...Object.keys(save.units),
    ];
    const spare = inUse
      .filter((key) => !Roster.isMade(key))
      .map((key) => Roster.keyFor(Roster.split(key).id, Roster.split(key).copy + 1));
    const built = system.units.map(({ id }) => id).filter((id) => !id.includes("/"));
    return [...new Set([...inUse, ...spare, ...built])]
      .filter((key) => !isRead(key) && roster.unit(key) && this.engine.unit(key).bar)
      .map((key) => [key, roster.need(key).name]);
  }

  /**
   * The bar is cut loose from any character, since two copies of a token would share it.
   * @param {Roll20Object} token
   * @param {string} key
   */
  link(token, key) {
    const { name, kind, bar } = this.engine.unit(key);
    if (!bar) throw new Stop("input", `${name} has nothing to show on a bar.`);
    this.store.links[token.id] = { system: this.engine.system.id, key, value: null };
    if (has(this.reads, kind)) return;
    token.set({ [`${this.bar}_link`]: "", [`showplayers_${this.bar}`]: false });
  }

  /**
   * The unit of a linked token with the same name, which this one is probably a copy of.
   * @param {Roll20Object} added
   */
  original(added) {
    const name = added.get("name");
    if (!name || has(this.store.links, added.id)) return undefined;
    const found = this.linked().find(({ link, token }) => !isRead(link.key) && token.get("name") === name);
    return found ? found.unit : undefined;
  }

  /** After a change of bar. A token that is only read is read again when it is next selected. */
  relink() {
    for (const { link, token } of this.linked()) {
      if (isRead(link.key)) delete this.store.links[token.id];
      else this.link(token, link.key);
    }
    this.write();
  }

  /**
   * What the selected tokens say of an action's inputs. Two inputs of one kind are asked for.
   * @param {Roll20Object[]} tokens
   * @param {Field[]} inputs
   * @param {Answer[]} answers
   */
  async entries(tokens, inputs, answers) {
    const links = new Map(this.linked().map((it) => [it.token.id, it.unit]));
    const wanted = inputs.filter((it) => it.type === "unit");
    /** @type {Record<string, Data>} */
    const entries = {};
    for (const field of wanted) {
      const isAnswered = answers.some(([name]) => name.split("-")[0] === field.name);
      const binding = this.engine.system.kinds[field.of].token;
      if (!binding || isAnswered || wanted.some((it) => it !== field && it.of === field.of)) continue;
      const keys = new Set();
      for (const token of tokens) {
        const unit = links.get(token.id);
        if (unit && unit.kind !== field.of) continue;
        if (unit && !isRead(unit.key)) keys.add(unit.key);
        else if (has(this.reads, field.of)) keys.add(await this.readUnit(token, field.of, binding.bar));
      }
      if (keys.size > 1 && !field.items) throw new Stop("input", `${field.label}: select only one.`);
      if (keys.size) entries[field.name] = field.items ? [...keys] : [...keys][0];
    }
    return entries;
  }

  /** @param {Roll20Object} token @param {string} kindName @param {string} barField */
  async readUnit(token, kindName, barField) {
    const kind = this.engine.system.kinds[kindName];
    const name = token.get("name") || `${kind.title} with no name`;
    const value = wholeNumber(token.get(`${this.bar}_value`));
    if (value === null) throw new Stop("input", `${name} needs a number in bar ${this.store.bar}.`);
    /** @type {Record<string, Data>} */
    const readings = { name, [barField]: Math.max(0, value) };
    for (const { field, path, means } of this.reads[kindName]) {
      const { label, type } = /** @type {Field} */ (kind.fields.find((it) => it.name === field));
      const found = await readFromToken(token, path);
      const word = String(found);
      const meant = has(means, word) ? means[word] : type === "int" ? wholeNumber(found) : found;
      if (isBlank(meant) || (Object.keys(means).length && !has(means, word))) {
        const remedy = `Or enter the ${kind.title.toLowerCase()} by hand, and link the token.`;
        const sandbox = canAskSheets() ? "" : " A sheet of the newer kind needs Mod sandbox 1.5.";
        throw new Stop("input", `${label} cannot be read from ${name}: check its ${path}.${sandbox} ${remedy}`);
      }
      readings[field] = meant;
    }
    const key = this.engine.unitFromToken(kindName, token.id, readings);
    this.store.links[token.id] = { system: this.engine.system.id, key, value };
    return key;
  }
}
