// Units on the map. An actor that was built for a unit has a mark, and its bar shows that unit's
// state. Any other actor can be read as a unit, if the rules say how: it is then external, and the
// actor stays the record of whatever is read from it.

import { Roster } from "../engine/roster.js";
import { UNIT } from "../engine/values.js";
import { isDnd5e, readingAt, storedFigures } from "./dnd5e.js";
import { actorAt, at, checkOwner, update } from "./documents.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Data, Entry, Field, Offer, System } from "../engine/types.js" */
/** @import { Dnd5eActor, ExternalUnit, Loss, Occasion, Picked, Settings } from "./types.js" */

// It holds the `system` and `unit`, the `key` of the copy, the uuid of the `holder` of that key,
// and the `bar` as it was last written. A token inherits the mark, but is not its holder.
const MARK = "flags.world.warcodex";
// The id of the campaign whose unit it is. An actor without one goes to the first that shows its bar.
const OWNER = "flags.world.warcodex-module";
const EXTERNAL = /^(\w+)\+token-(.+)$/;
// The parts of a bar that damage can lower.
const POOLS = ["value", "temp"];

/** @template T @param {T[]} items */
const unique = (items) => [...new Set(items)];
/** @param {TokenDocument.Implementation[]} tokens */
const actorsOf = (tokens) => unique(tokens.map((it) => it.actor).filter((it) => it !== null));

export class Tokens {
  /** @param {System} system @param {Settings} settings */
  constructor(system, { moduleId, games }) {
    this.moduleId = moduleId;
    this.system = system;
    this.games = games;
  }

  /** @param {string} key */
  static isExternal(key) {
    return EXTERNAL.test(key);
  }

  /**
   * The units in the battle.
   * @param {Engine} engine
   */
  static present(engine) {
    const roster = engine.roster();
    const battle = engine.battleIn(roster);
    return battle ? roster.reach(battle.unit) : [];
  }

  get game() {
    return this.games[game.system.id] ?? { kinds: {}, figures: {} };
  }

  /** @param {string} kind @param {string} [pool] */
  barPath(kind, pool = "value") {
    return `system.${this.game.kinds[kind].bar}.${pool}`;
  }

  // Built actors

  /** @param {Actor.Implementation} actor */
  isOurs(actor) {
    const mark = at(actor, MARK);
    const owner = at(actor, OWNER) ?? this.moduleId;
    return owner === this.moduleId && mark?.system === this.system.id && Object.hasOwn(this.game.figures, mark.unit);
  }

  /**
   * Those of these units that have an actor in this game system.
   * @param {string[]} keys
   */
  withActors(keys) {
    return keys.filter((key) => Object.hasOwn(this.game.figures, Roster.split(key).id));
  }

  /** Our actors on this scene, by key. A newcomer is the first copy that has no token here. */
  placed() {
    const actors = actorsOf(canvas.scene?.tokens.contents ?? []).filter((it) => this.isOurs(it));
    /** @param {Actor.Implementation} actor */
    const isHolder = (actor) => at(actor, MARK).holder === actor.uuid;
    /** @type {Map<string, Actor.Implementation>} */
    const placed = new Map();
    for (const actor of [...actors.filter(isHolder), ...actors.filter((it) => !isHolder(it))]) {
      let { unit, key } = at(actor, MARK);
      for (let copy = 1; placed.has(key); copy += 1) key = Roster.keyFor(unit, copy);
      placed.set(key, actor);
    }
    return placed;
  }

  /**
   * Takes in each bar that is not as it was written, and gives the entries for the log.
   * @param {Engine} engine
   */
  follow(engine) {
    return [...this.placed()].flatMap(([key, actor]) => {
      const value = at(actor, this.barPath(engine.unit(key).kind));
      const isEdited = Number.isInteger(value) && value !== at(actor, MARK).bar;
      return (isEdited && engine.setBar(key, value)) || [];
    });
  }

  /**
   * The bar and its mark are one write, so a bar that was missed cannot pass for an edit.
   * @param {Engine} engine
   */
  async show(engine) {
    for (const [key, actor] of this.placed()) {
      const { kind, bar } = engine.unit(key);
      if (!bar) continue;
      const wanted = {
        [this.barPath(kind)]: bar.value,
        ...(bar.max !== null && { [this.barPath(kind, "max")]: bar.max }),
        [OWNER]: this.moduleId,
        [`${MARK}.key`]: key,
        [`${MARK}.holder`]: actor.uuid,
        [`${MARK}.bar`]: bar.value,
      };
      const changes = Object.entries(wanted).filter(([path, it]) => at(actor, path) !== it);
      if (changes.length) await update(actor, Object.fromEntries(changes));
    }
  }

  /**
   * What this build says that an actor holds.
   * @param {Actor.Implementation} actor
   */
  figuresOf(actor) {
    return storedFigures(this.isOurs(actor) ? this.game.figures[at(actor, MARK).unit] : {});
  }

  /**
   * Whether an update would give an actor a figure that the rules would not use. A sheet sends
   * what has not changed too.
   * @param {Actor.Implementation} actor
   * @param {object} changes
   */
  altersFigures(actor, changes) {
    return this.figuresOf(actor).some(([path, built]) => {
      const value = at(changes, path);
      return value !== undefined && ![built, at(actor._source, path)].map(String).includes(String(value));
    });
  }

  /**
   * The ids of the scenes that have a token of a unit in the battle.
   * @param {Engine} engine
   */
  scenesOf(engine) {
    const ids = Tokens.present(engine).map((unit) => Roster.split(unit[UNIT].key).id);
    /** @param {Actor.Implementation} actor */
    const isPresent = (actor) => this.isOurs(actor) && ids.includes(at(actor, MARK).unit);
    return game.scenes.contents.filter((it) => actorsOf(it.tokens.contents).some(isPresent)).map((it) => it.id);
  }

  /**
   * The figures of an actor that are not those of this build.
   * @param {Actor.Implementation} actor
   */
  staleIn(actor) {
    return this.figuresOf(actor).filter(([path, it]) => at(actor._source, path) !== it);
  }

  /** The world's actors come first, since their tokens inherit from them. */
  stale() {
    const ours = game.actors.contents.filter((actor) => this.isOurs(actor));
    const tokens = game.scenes.contents
      .flatMap((scene) => scene.tokens.contents)
      .filter((token) => ours.some((actor) => actor.id === token.actorId));
    const actors = unique([...ours, ...actorsOf(tokens)]);
    return actors.filter((actor) => this.staleIn(actor).length);
  }

  /** Brings figures up to date, and gives the names of the actors that needed it. */
  async sync() {
    const stale = this.stale();
    stale.forEach(checkOwner);
    for (const actor of stale) {
      const changes = this.staleIn(actor);
      if (changes.length) await update(actor, Object.fromEntries(changes));
    }
    return unique(stale.map((actor) => actor.name));
  }

  // External units

  /**
   * An actor's fields as a unit of a kind, or null if it lacks any.
   * @param {string} kind
   * @param {Actor.Implementation} actor
   * @returns {Record<string, Data> | null}
   */
  read(kind, actor) {
    const reads = this.game.kinds[kind]?.reads ?? [];
    const pairs = reads.map(({ field, path, means }) => {
      const value = readingAt(actor, path);
      return [field, means ? means[value] : value];
    });
    const isWhole = pairs.length && pairs.every(([, it]) => it !== undefined && it !== null);
    return isWhole && !at(actor, MARK) ? Object.fromEntries(pairs) : null;
  }

  /**
   * The fields of a unit that its actor decides.
   * @param {string} key
   */
  readFields(key) {
    const [, kind = ""] = key.match(EXTERNAL) ?? [];
    return (this.game.kinds[kind]?.reads ?? []).map(({ field }) => field);
  }

  /**
   * An external unit's `kind` and `actor`, or null if it is not external or its actor is gone.
   * @param {string} key
   * @returns {Promise<ExternalUnit | null>}
   */
  async external(key) {
    const [, kind = "", uuid = ""] = key.match(EXTERNAL) ?? [];
    const actor = this.game.kinds[kind] && (await actorAt(decodeURIComponent(uuid)));
    return actor ? { kind, actor } : null;
  }

  /**
   * Reads every external unit afresh.
   * @param {Engine} engine
   */
  async refresh(engine) {
    for (const key of Object.keys(engine.save.units).filter(Tokens.isExternal)) {
      const found = await this.external(key);
      const fields = found && this.read(found.kind, found.actor);
      if (found && fields) engine.unitFromToken(found.kind, found.actor.uuid, fields);
    }
  }

  /**
   * Deals damage as the game system does, and gives what each pool of the bar lost.
   * @param {ExternalUnit} externalUnit
   * @param {Offer} offer
   * @returns {Promise<Loss[]>}
   */
  async damage({ kind, actor }, { damage, type }) {
    checkOwner(actor);
    const paths = POOLS.map((pool) => this.barPath(kind, pool));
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
      const found = await this.external(key);
      if (!found) continue;
      const [path, { bar }] = [this.barPath(found.kind), engine.unit(key)];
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

  // Filling inputs

  /** @param {Actor.Implementation} actor */
  keyOfActor(actor) {
    return [...this.placed()].find(([, it]) => it.uuid === actor.uuid)?.[0];
  }

  /**
   * The names of the actions that the rules give a built actor for an occasion.
   * @param {Actor.Implementation} actor
   * @param {Occasion} occasion
   */
  actionsOf(actor, occasion) {
    const unit = this.isOurs(actor) && this.system.units.find(({ id }) => id === at(actor, MARK).unit);
    return unit ? this.game.kinds[unit.kind][occasion] : [];
  }

  /**
   * The first of those that is legal now and has an input for the actor's unit, or for a unit of
   * the battle that holds it.
   * @param {Engine} engine
   * @param {Actor.Implementation} actor
   * @param {Occasion} occasion
   */
  actionFor(engine, actor, occasion) {
    const key = this.keyOfActor(actor);
    if (!key) return null;
    const holders = Tokens.present(engine).filter((it) => Object.values(it).some((held) => held[UNIT]?.key === key));
    const candidates = [engine.roster().need(key), ...holders].map((it) => it[UNIT]);
    const legal = engine.menu().actions;
    for (const name of this.actionsOf(actor, occasion).filter((it) => legal.some((action) => action.name === it))) {
      const { inputs, title } = engine.prepare(name).action;
      for (const input of inputs.filter((it) => it.type === "unit" && !it.items && it.name !== "battle")) {
        const unit = candidates.find(({ kind }) => kind.name === input.of);
        if (unit) return { name, title, key, given: { [input.name]: unit.key } };
      }
    }
    return null;
  }

  /**
   * The selected tokens, and then the targeted ones.
   * @returns {Picked[][]}
   */
  picked() {
    const selected = (canvas.tokens?.controlled ?? []).map((token) => token.document);
    const targeted = [...game.user.targets].map((token) => token.document);
    return [selected, targeted.filter((token) => !selected.includes(token))];
  }

  /** @param {Engine} engine @param {string} kind @param {Picked} token */
  keyOf(engine, kind, token) {
    const { actor, name } = token;
    const key = actor && this.keyOfActor(actor);
    if (key) return engine.unit(key).kind === kind ? key : null;
    const fields = actor && this.read(kind, actor);
    return actor && fields && engine.unitFromToken(kind, actor.uuid, { name, ...fields });
  }

  /**
   * Entries for the inputs that take units. With more tokens than inputs, the GM is asked.
   * @param {Engine} engine
   * @param {Field[]} inputs
   * @param {Picked[][]} picked
   */
  fill(engine, inputs, picked) {
    /** @type {Record<string, Data>} */
    const entries = {};
    for (const kind of Object.keys(this.game.kinds)) {
      const fields = inputs.filter((it) => it.type === "unit" && it.of === kind);
      if (!fields.length) continue;
      const room = fields.some((it) => it.items) ? Infinity : fields.length;
      /** @type {string[]} */
      let keys = [];
      for (const tokens of picked) {
        const more = tokens.map((token) => this.keyOf(engine, kind, token)).filter((key) => key !== null);
        const all = unique([...keys, ...more]);
        if (all.length > room) break;
        keys = all;
      }
      for (const { name, items } of fields) {
        if (keys.length) entries[name] = items ? keys.splice(0) : keys.shift();
      }
    }
    return entries;
  }
}
