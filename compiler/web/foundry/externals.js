// The GM's own actors, such as heroes, read as units where the rules say how. The actor stays the
// record of whatever is read from it. A unit in the battle that has the name of a player's actor is that actor.

import { Roster } from "../engine/roster.js";
import { evaluate } from "../engine/run.js";
import { UNIT } from "../engine/values.js";
import { isDnd5e, readingAt } from "./dnd5e.js";
import { actorAt, at, checkOwner, MARK, update } from "./documents.js";
import { unitsInBattle } from "./tokens.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Data, Entry, Offer } from "../engine/types.js" */
/** @import { Tokens } from "./tokens.js" */
/** @import { Dnd5eActor, ExternalUnit, Loss, Notes } from "./types.js" */

const KEY = /^(\w+)\+token-(.+)$/;
// What is read here comes and goes, so it fills in a field that the GM can still change.
const STATUSES = "statuses";
// The parts of a bar that damage can lower.
const POOLS = ["value", "temp"];

export class Externals {
  /** @param {Tokens} tokens */
  constructor(tokens) {
    this.tokens = tokens;
    /** By key, those of the battle that were players' actors at the last reading. @type {Map<string, ExternalUnit>} */
    this.namesakes = new Map();
  }

  /** @param {string} key */
  static isKey(key) {
    return KEY.test(key);
  }

  get kinds() {
    return this.tokens.game.kinds;
  }

  /** @param {string} kind */
  readsOf(kind) {
    return (this.kinds[kind]?.reads ?? []).filter(({ path }) => path !== STATUSES);
  }

  /**
   * An actor's fields as a unit of a kind, or null if it lacks any.
   * @param {string} kind
   * @param {Actor.Implementation} actor
   * @returns {Record<string, Data> | null}
   */
  read(kind, actor) {
    const pairs = this.readsOf(kind).map(({ field, path, means }) => {
      const value = readingAt(actor, path);
      return [field, means ? means[value] : value];
    });
    const isWhole = pairs.length && pairs.every(([, it]) => it !== undefined && it !== null);
    return isWhole && !at(actor, MARK) ? Object.fromEntries(pairs) : null;
  }

  /** @param {Engine} engine @returns {Map<string, ExternalUnit>} */
  namesakesIn(engine) {
    const isBuilt = (/** @type {string} */ key) => !Roster.isMade(key);
    const units = unitsInBattle(engine).filter(
      (it) => isBuilt(it[UNIT].key) && this.readsOf(it[UNIT].kind.name).length,
    );
    const owned = units.length ? game.actors.contents.filter((it) => it.hasPlayerOwner) : [];
    return new Map(
      units.flatMap((unit) => {
        const kind = unit[UNIT].kind.name;
        const actors = owned.filter((it) => it.name === unit.name && this.read(kind, it));
        return actors.length === 1 ? [[unit[UNIT].key, { kind, actor: actors[0] }]] : [];
      }),
    );
  }

  /**
   * The fields of a unit that its actor decides.
   * @param {string} key
   */
  readFields(key) {
    const kind = key.match(KEY)?.[1] ?? this.namesakes.get(key)?.kind ?? "";
    return this.readsOf(kind).map(({ field }) => field);
  }

  /**
   * A unit's `kind` and `actor`, or null if it has no such actor.
   * @param {string} key
   * @returns {Promise<ExternalUnit | null>}
   */
  async find(key) {
    const [, kind, uuid] = key.match(KEY) ?? [];
    if (!kind) return this.namesakes.get(key) ?? null;
    const actor = this.kinds[kind] && (await actorAt(decodeURIComponent(uuid)));
    return actor ? { kind, actor } : null;
  }

  /**
   * The key of an actor as a unit of a kind, or null if it is none.
   * @param {Engine} engine
   * @param {Notes} notes
   * @param {ExternalUnit} external
   * @param {string} name
   */
  keyOf(engine, notes, { kind, actor }, name) {
    const fields = this.read(kind, actor);
    if (!fields) return null;
    const [namesake] = [...this.namesakes].find(([, it]) => it.kind === kind && it.actor.id === actor.id) ?? [];
    const key = namesake ?? engine.unitFromToken(kind, actor.uuid, { name, ...fields });
    this.takeIn(engine, notes, key, { kind, actor });
    return key;
  }

  /**
   * Reads each of them afresh. This is not logged.
   * @param {Engine} engine
   * @param {Notes} notes
   */
  async refresh(engine, notes) {
    this.namesakes = this.namesakesIn(engine);
    for (const key of [...Object.keys(engine.save.units).filter(Externals.isKey), ...this.namesakes.keys()]) {
      const found = await this.find(key);
      const fields = found && this.read(found.kind, found.actor);
      if (!found || !fields) continue;
      if (Externals.isKey(key)) engine.unitFromToken(found.kind, found.actor.uuid, fields);
      this.takeIn(engine, notes, key, found);
    }
  }

  /**
   * Gives a unit what has changed among its actor's statuses, and a namesake all that is read.
   * @param {Engine} engine
   * @param {Notes} notes
   * @param {string} key
   * @param {ExternalUnit} external
   */
  takeIn(engine, notes, key, { kind, actor }) {
    const { fields } = engine.system.kinds[kind];
    const readings = Externals.isKey(key) ? {} : (this.read(kind, actor) ?? {});
    const ended = [];
    for (const { field, means } of this.kinds[kind].reads.filter(({ path }) => path === STATUSES)) {
      const [name, status] = [`${key} ${field}`, Object.keys(means ?? {}).findLast((it) => actor.statuses.has(it))];
      if (notes.statuses[name] === status) continue;
      if (status) [notes.statuses[name], readings[field]] = [status, means?.[status]];
      else if (delete notes.statuses[name]) ended.push(...fields.filter((it) => it.name === field));
    }
    if (!Object.keys(readings).length && !ended.length) return;
    const roster = engine.draft();
    const unit = Object.assign(roster.need(key), roster.entries(fields, readings));
    for (const field of ended) unit[field.name] = evaluate(field.default, unit) ?? unit[field.name];
    const units = roster.savedWith(unit);
    if (JSON.stringify(units[key]) !== JSON.stringify(engine.save.units[key])) engine.save = { ...engine.save, units };
  }

  /**
   * Deals damage as the game system does, and gives what each pool of the bar lost.
   * @param {ExternalUnit} externalUnit
   * @param {Offer} offer
   * @returns {Promise<Loss[]>}
   */
  async damage({ kind, actor }, { damage, type }) {
    checkOwner(actor);
    const paths = POOLS.map((pool) => `system.${this.kinds[kind].bar}.${pool}`);
    const before = paths.map((path) => at(actor, path) ?? 0);
    // dnd5e lowers only its own hit points, and would skip resistances for a bare number.
    if (isDnd5e() && paths[0] === "system.attributes.hp.value") {
      await /** @type {Dnd5eActor} */ (actor).applyDamage([{ value: damage, type: type.trim().toLowerCase() }]);
    } else {
      await update(actor, { [paths[0]]: Math.max(0, before[0] - damage) });
    }
    return paths
      .map((path, pool) => ({ uuid: actor.uuid, path, lost: before[pool] - (at(actor, path) ?? 0) }))
      .filter(({ lost }) => lost);
  }

  /**
   * What an action's own rule took off the bars of external units.
   * @param {Engine} engine
   * @param {Entry} entry
   */
  async lossesIn(engine, { changed }) {
    const losses = [];
    for (const key of changed) {
      const found = await this.find(key);
      if (!found) continue;
      const [path, { bar }] = [`system.${this.kinds[found.kind].bar}.value`, engine.unit(key)];
      const lost = bar && at(found.actor, path) - bar.value;
      if (!lost) continue;
      checkOwner(found.actor);
      losses.push({ uuid: found.actor.uuid, path, lost });
    }
    return losses;
  }

  /**
   * Takes losses off their actors or, with a `sign` of 1, gives them back.
   * @param {Loss[]} losses
   * @param {1 | -1} sign
   */
  async settle(losses, sign) {
    for (const { uuid, path, lost } of losses) {
      const actor = await actorAt(uuid);
      if (actor) await update(actor, { [path]: (at(actor, path) ?? 0) + sign * lost });
    }
  }
}
