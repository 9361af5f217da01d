// The documents of a world: journals, actors, and the tokens of each scene.

import { allowOnly, strictObject } from "./strict.js";

/** @import { Members, Unchecked } from "../types.js" */
/** @import { Page } from "./page.js" */
/** @import { Setting } from "./types.js" */

export const USER = "ourGamemaster000";
export const OTHER_GM = "otherGamemaster0";
export const GAMEMASTERS = [USER, OTHER_GM];

/** @param {Members} data @returns {Members} */
export const copy = (data) => JSON.parse(JSON.stringify(data));
/** @param {unknown} it */
const isObject = (it) => it !== null && typeof it === "object" && !Array.isArray(it);
/** @param {Members} data @param {string} path */
export const getProperty = (data, path) => path.split(".").reduce((it, key) => it?.[key], data);

/**
 * As an update does: objects are merged, and a dot in a key goes down a level.
 * @param {Members} data
 * @param {Members} changes
 */
export function merge(data, changes) {
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    const [last] = keys.splice(-1);
    let owner = data;
    for (const key of keys) {
      owner[key] ??= {};
      owner = owner[key];
    }
    owner[last] = isObject(value) ? merge(isObject(owner[last]) ? owner[last] : {}, value) : value;
  }
  return data;
}

/**
 * What dnd5e works out from an actor's source.
 * @param {Members} system
 */
function derived(system) {
  const { ac, hp } = system.attributes ?? {};
  if (ac?.calc === "flat") ac.value = ac.flat;
  else if (ac) ac.value = ac.override ?? ac.value + (ac.cover ?? 0);
  if (hp?.value > hp?.max) hp.value = hp.max;
  for (const trait of ["dr", "di", "dv"].map((it) => system.traits?.[it]).filter(Boolean)) {
    Object.assign(trait, { value: new Set(trait.value), bypasses: new Set(trait.bypasses) });
  }
  return system;
}

/**
 * Its activities are a collection, and each tells of its use (module/documents/activity/mixin.mjs).
 * @param {World} world
 * @param {Members} actor
 * @param {Members} data
 */
function itemOf(world, actor, data) {
  const use = async () => world.call("dnd5e.preUseActivity", { actor, item: data });
  const contents = Object.values(data.system?.activities ?? {}).map((it) => ({ ...it, use }));
  return { ...data, system: { ...data.system, activities: { contents } } };
}

/**
 * As dnd5e 5.3 does it, in module/documents/actor/actor.mjs.
 * @param {World} world
 * @param {Members} actor
 * @param {Members[] | number} damages
 * @param {Members} options
 */
async function applyDamage(world, actor, damages, options = {}) {
  const isBare = !Array.isArray(damages);
  if (isBare) options.ignore = true;
  /** @type {Members[]} */
  const parts = isBare ? [{ value: damages }] : damages.map((it) => ({ ...it }));
  world.call("dnd5e.preCalculateDamage", actor, parts, options);
  for (const part of parts) {
    part.value *= options.multiplier ?? 1;
    if (actor.system.traits?.dr?.value.has(part.type)) part.value = Math.trunc(part.value / 2);
  }
  const total = Math.trunc(parts.reduce((sum, it) => sum + it.value, 0));
  const { value, temp = 0 } = actor.system.attributes.hp;
  const absorbed = Math.min(temp, Math.max(total, 0));
  const hp = { value: Math.max(0, value - total + absorbed), temp: temp - absorbed };
  const updates = { "system.attributes.hp": hp };
  return world.call("dnd5e.preApplyDamage", actor, total, updates, options) && actor.update(updates);
}

/**
 * dnd5e 6 has no place for what it has moved (its pull request 6658), and drops it from an update.
 * @param {Members} changes
 */
function checkVersion6({ system }) {
  const hasOldSave = Object.values(system?.abilities ?? {}).some((it) => it.bonuses);
  if (system?.attributes?.ac?.calc || hasOldSave) throw new Error("dnd5e 6 has no such path");
}

export class World {
  /**
   * `call(hook, ...arguments)` tells the page of a change.
   * @param {Setting} setting
   * @param {(hook: string, ...parameters: unknown[]) => boolean} call
   */
  constructor({ game = "other", version = "5.3.3" }, call) {
    this.version = version;
    this.game = game;
    this.call = call;
    /** The GM's browser. @type {Page | null} */
    this.page = null;
    /** The browser of each player who is logged in. @type {Map<string, Page>} */
    this.players = new Map();
    this.isGM = true;
    this.sceneId = "first";
    this.count = this.changes = 0;
    this.combats = new Map();
    // Those of the module's pack, by uuid.
    this.macros = new Map();
    /** @type {number[]} */
    this.floated = [];
    this.journals = new Map();
    this.actors = new Map();
    /** @type {{ type: string, data: Members }[]} The journals and tables that the GM has imported. */
    this.copies = [];
    // Each has a `document`, its `scene`, and its `placeable` on the canvas.
    this.tokens = new Map();
    this.unowned = new Set();
  }

  /** Every browser hears of a change, even to what its user may not see. @param {string} hook @param {Members} document */
  tellAll(hook, document) {
    this.call(hook, document);
    for (const page of this.players.values()) page.call(hook, document);
  }

  /** @param {string} name */
  checkMayWrite(name) {
    if (!this.isGM || this.unowned.has(name)) throw new Error(`the user may not write ${name}`);
  }

  /** @param {Members} data */
  createJournal(data) {
    allowOnly("JournalEntry.CreateData", data, "_id", "name", "ownership", "flags");
    this.checkMayWrite(data.name);
    if (!/^[A-Za-z0-9]{16}$/.test(data._id) || this.journals.has(data._id)) {
      throw new Error(`a journal cannot have the id ${data._id}`);
    }
    if (data.ownership?.default) throw new Error("players could open the journal");
    const flags = copy(data.flags ?? {});
    const journal = strictObject("JournalEntry", {
      id: data._id,
      flags,
      /** @param {string} scope @param {string} key */
      getFlag: (scope, key) => (scope === "world" ? flags.world?.[key] : undefined),
      /** @param {Members} changes */
      update: async (changes) => {
        allowOnly("JournalEntry.UpdateData", changes, "flags");
        this.checkMayWrite(data.name);
        merge(flags, changes.flags);
        this.tellAll("updateJournalEntry", journal);
      },
      delete: async () => {
        if (!this.call("preDeleteJournalEntry", journal)) return;
        this.journals.delete(data._id);
        this.tellAll("deleteJournalEntry", journal);
      },
    });
    this.journals.set(data._id, journal);
    this.tellAll("createJournalEntry", journal);
    return journal;
  }

  /** @param {string} type @param {Members} data */
  createCopy(type, data) {
    this.copies.push({ type, data: copy(data) });
    return this.copiesOf(type).at(-1);
  }

  /** @param {string} wanted */
  copiesOf(wanted) {
    const [field, part] = wanted === "RollTable" ? ["results", "TableResult"] : ["pages", "JournalEntryPage"];
    /** @param {Members} data @param {string} type */
    const partsOf = (data, type) => (type === part ? data[field] : null);
    return this.copies
      .filter(({ type }) => type === wanted)
      .map(({ data }) =>
        strictObject(`${wanted}.Implementation`, {
          name: data.name,
          flags: data.flags,
          _stats: data._stats,
          toObject: () => copy(data),
          update: async (changes) => merge(data, changes),
          delete: async () => Object.assign(this, { copies: this.copies.filter((it) => it.data !== data) }),
          async deleteEmbeddedDocuments(type, ids) {
            data[field] = partsOf(data, type).filter((/** @type {Members} */ it) => !ids.includes(it._id));
          },
          async createEmbeddedDocuments(type, parts) {
            const ids = partsOf(data, type).map((/** @type {Members} */ it) => it._id);
            if (parts.some((/** @type {Members} */ it) => ids.includes(it._id))) throw new Error("an id is taken");
            data[field].push(...parts);
          },
        }),
      );
  }

  /**
   * Gives what `make` does, and makes it again only after an actor has changed.
   * @param {() => Members} make
   */
  untilChanged(make) {
    /** @type {Members} */
    let made;
    let when = -1;
    return () => {
      if (when !== this.changes) [made, when] = [make(), this.changes];
      return made;
    };
  }

  /**
   * `source` gives its data, and updates go into `written`.
   * @param {string} uuid
   * @param {() => Members} source
   * @param {Members} written
   * @returns {Members}
   */
  actor(uuid, source, written) {
    const world = this;
    const read = this.untilChanged(source);
    const system = this.untilChanged(() =>
      this.game === "dnd5e" ? derived(copy(read().system ?? {})) : read().system,
    );
    /** @type {Members} */
    let sheet;
    const actor = strictObject("Actor", {
      uuid,
      id: uuid.split(".").at(-1),
      get _source() {
        return read();
      },
      get name() {
        return read().name;
      },
      get img() {
        return read().img;
      },
      get type() {
        return read().type;
      },
      get hasPlayerOwner() {
        return read().type === "character";
      },
      get statuses() {
        return new Set([read().statuses ?? []].flat());
      },
      get items() {
        return { contents: (read().items ?? []).map((/** @type {Members} */ it) => itemOf(world, actor, it)) };
      },
      get sheet() {
        const Sheet = /** @type {Unchecked} */ (world.page?.sheets.get(read().flags?.core?.sheetClass));
        if (!Sheet) throw new Error("the mock has no sheet of a game system");
        sheet ??= new Sheet(actor);
        return sheet;
      },
      testUserPermission: (user, level) => level === "OWNER" && read().ownership?.[user.id] === 3,
      toggleStatusEffect: (id) => actor.update({ statuses: actor.statuses.has(id) ? [] : [id] }),
      get flags() {
        return read().flags ?? {};
      },
      get prototypeToken() {
        return read().prototypeToken;
      },
      get system() {
        return system();
      },
      get isOwner() {
        return world.isGM && !world.unowned.has(read().name);
      },
      toObject: () => copy(read()),
      /** @param {Members} changes */
      async update(changes) {
        world.checkMayWrite(read().name);
        /** @type {Members} */
        const options = {};
        const expanded = merge({}, changes);
        if (world.game === "dnd5e" && world.version >= "6") checkVersion6(expanded);
        if (!world.call("preUpdateActor", actor, expanded, options, USER)) return;
        const hitPoints = () => read().system?.attributes?.hp?.value;
        const before = hitPoints();
        merge(written, expanded);
        world.changes += 1;
        // See onUpdateHP, in dnd5e's module/data/actor/templates/attributes.mjs.
        if (hitPoints() !== before && !options.isAdvancement) world.floated.push(hitPoints() - before);
        world.call("updateActor", actor, changes, {}, USER);
      },
      getTokenDocument: async (data) => this.tokenDocument({ ...data, actorId: actor.id }),
      delete: async () => this.call("preDeleteActor", actor) && this.actors.delete(actor.id),
      modifyTokenAttribute: (_attribute, change) => actor.applyDamage(-change, { isDelta: true }),
      applyDamage: this.game === "dnd5e" ? (damages, options) => applyDamage(this, actor, damages, options) : undefined,
    });
    return actor;
  }

  /** @param {Members} data @param {string} [id] */
  createActor(data, id = `made${++this.count}`) {
    const source = copy(data);
    const actor = this.actor(`Actor.${id}`, () => source, source);
    this.actors.set(id, actor);
    return actor;
  }

  /** @param {Members} data @param {string} [id] @param {Members | null} [actor] @returns {Members} */
  tokenDocument(data, id = "", actor = null) {
    const { name, displayBars, texture = {} } = this.actors.get(data.actorId)._source.prototypeToken ?? {};
    // A token takes its picture when it is made, and does not follow its actor's.
    data.texture ??= copy(texture);
    const toObject = () => data;
    const members = {
      name: name ?? actor?.name,
      displayBars,
      actor,
      actorId: data.actorId,
      texture: data.texture,
      toObject,
    };
    const { tokens } = this;
    return strictObject("TokenDocument", {
      ...members,
      async update(changes) {
        allowOnly("TokenDocument.UpdateData", changes, "texture");
        merge(data, changes);
      },
      delete: async () => tokens.delete(id),
      get object() {
        return tokens.get(id).placeable;
      },
    });
  }

  /**
   * Unless it is linked, a token has an actor of its own, which holds only what differs.
   * @param {Members} data
   * @param {string} [id]
   */
  createToken(data, id = `made${++this.count}`) {
    const base = this.actors.get(data.actorId);
    const delta = copy(data.delta ?? {});
    const uuid = `Scene.${this.sceneId}.Token.${id}.${base.uuid}`;
    const actor = base._source.prototypeToken?.actorLink
      ? base
      : this.actor(uuid, () => merge(copy(base._source), delta), delta);
    const document = this.tokenDocument(data, id, actor);
    const placeable = strictObject("foundry.canvas.placeables.Token", { document });
    this.tokens.set(id, { document, placeable, scene: this.sceneId, data: { ...data, delta } });
    this.call("createToken", document, {}, USER);
    return document;
  }

  /** @param {string} id */
  scene(id) {
    const contents = [...this.tokens.values()].filter((it) => it.scene === id);
    return strictObject("Scene", {
      id,
      dimensions: { size: 100, width: 6000, height: 4000 },
      tokens: strictObject('Scene["tokens"]', { contents: contents.map((it) => it.document) }),
      /** @param {string} _type @param {Members[]} all */
      createEmbeddedDocuments: async (_type, all) => all.map((data) => this.createToken(data)),
    });
  }

  /**
   * A combat on a scene, at a round and perhaps at one token's turn.
   * @param {string} scene
   * @param {number} round
   * @param {string} [token]
   */
  combat(scene, round, token) {
    const actor = this.tokens.get(token)?.document.actor;
    const combatant = actor && strictObject("Combatant", { actor, sceneId: scene });
    const combatants = strictObject('Combat["combatants"]', { contents: combatant ? [combatant] : [] });
    const id = `combat-${scene}`;
    /** @param {number} direction */
    const step = async (direction) => {
      round += direction;
      this.call("updateCombat", combat, { round }, { direction });
      this.call("combatTurnChange", combat);
    };
    const combat = strictObject("Combat", {
      ...{ id, started: round > 0, scene: this.scene(scene), combatants, combatant, flags: {} },
      update: async (changes) => step(changes.round - round),
      nextRound: () => step(1),
      previousRound: () => step(-1),
      delete: async () => this.combats.delete(scene),
    });
    return this.combats.set(scene, combat).get(scene);
  }

  /** @param {Members} data */
  createCombat(data) {
    allowOnly("Combat.CreateData", data, "scene", "active", "combatants", "flags");
    return Object.assign(this.combat(data.scene, 0), { flags: data.flags, started: true });
  }

  scenes() {
    return [...new Set([...this.tokens.values()].map((it) => it.scene))].map((it) => this.scene(it));
  }

  /** @param {string} uuid */
  find(uuid) {
    const placed = [...this.tokens.values()].map((it) => it.document.actor);
    return [...this.actors.values(), ...placed].find((actor) => actor.uuid === uuid) ?? null;
  }
}
