// The globals that a script finds in one user's browser.

import { parseHtml, textOf } from "./dom.js";
import { strictObject } from "./strict.js";
import { usersOf } from "./users.js";
import { GAMEMASTERS, getProperty, merge, USER } from "./world.js";

/** @import { Callback, Members } from "../types.js" */
/** @import { Page } from "./page.js" */

let ids = 0;

/** @param {Page} page */
function packsOf(page) {
  // A pack of actors belongs to one game system.
  const packs = Object.entries(page.setting.packs).filter(
    ([collection, { type }]) => type !== "Actor" || collection.endsWith(`-${page.world.game}`),
  );
  return packs.map(([collection, { type, documents }]) =>
    strictObject("foundry.documents.collections.CompendiumCollection.Any", {
      collection,
      documentName: type,
      invalidDocumentIds: new Set(),
      getDocuments: async () => documents.map((it) => page.world.actor(`Compendium.${it._id}`, () => it, {})),
    }),
  );
}

/** @param {Page} page @param {string} uuid */
async function inPack(page, uuid) {
  const [, module, name, , id] = uuid.split(".");
  const pack = packsOf(page).find((it) => it.collection === `${module}.${name}`);
  return (await pack?.getDocuments())?.find((/** @type {Members} */ it) => it.id === id) ?? null;
}

/** @param {Page} page */
function gameOf(page) {
  const { world, step } = page;
  const targets = new Set(step.target.map((id) => world.tokens.get(id).placeable));
  const users = usersOf(page);
  const isGM = world.isGM && page.userId === USER;
  const [id, isActiveGM] = [page.userId, isGM && step.isActiveGM];
  const diceSoNice = { waitFor3DAnimationByMessageID: () => new Promise((end) => page.throws.push(() => end(true))) };
  /** @param {string} name @param {() => unknown[]} contents @param {Record<string, Callback | null>} [more] */
  const all = (name, contents, more = {}) =>
    strictObject(`ReadyGame["${name}"]`, {
      ...more,
      get contents() {
        return contents();
      },
    });
  return strictObject("ReadyGame", {
    user: strictObject("User", { id, name: "Gamemaster", isGM, isActiveGM, targets }),
    users,
    dice3d: page.setting.hasDiceSoNice ? diceSoNice : undefined,
    documentTypes: { Actor: ["base", "character", "npc"] },
    world: strictObject('ReadyGame["world"]', { id: "world" }),
    combats: all("combats", () => [...world.combats.values()]),
    release: strictObject('ReadyGame["release"]', { generation: page.setting.generation }),
    system: strictObject('ReadyGame["system"]', { id: world.game, version: world.version }),
    modules: strictObject('ReadyGame["modules"]', { get: (id) => page.modules.get(id) }),
    journal: all("journal", () => world.copiesOf("JournalEntry"), { get: (id) => world.journals.get(id) }),
    tables: all("tables", () => world.copiesOf("RollTable")),
    actors: all("actors", () => [...world.actors.values()], {
      party: null,
      get: (id) => world.actors.get(id),
      async importFromCompendium(pack, id, _changes, { keepId }) {
        if (keepId && world.actors.has(id)) throw new Error(`the id ${id} is taken`);
        const original = (await pack.getDocuments()).find((/** @type {Members} */ it) => it.id === id);
        return world.createActor(original.toObject(), keepId ? id : undefined);
      },
    }),
    scenes: all("scenes", () => world.scenes()),
    packs: all("packs", () => packsOf(page)),
  });
}

/** @param {Page} page */
export function globalsOf(page) {
  const { world, step } = page;
  const roll = page.roll.bind(page);
  /** @type {Record<number, Record<string, Callback>>} */
  const modes = {
    13: { applyRollMode: (data, mode) => page.applyMode(data, mode === "roll" ? undefined : mode) },
    14: { applyMode: (data, mode) => page.applyMode(data, mode) },
  };
  /** @param {string} text */
  const notify = (text) => page.seen.warnings.push(textOf(parseHtml(text)));
  const { ApplicationV2, ActorSheetV2, DocumentSheetConfig } = page.classes;
  const DialogV2 = strictObject("typeof DialogV2", {
    input: (options) => page.input(options),
    confirm: (options) => page.confirm(options),
  });
  const api = strictObject("typeof foundry.applications.api", { DialogV2, ApplicationV2 });
  const controlled = step.select.map((id) => world.tokens.get(id).placeable);
  return {
    Roll: function Roll(/** @type {string} */ formula) {
      return roll(formula);
    },
    // No time passes here.
    /** @param {Callback} callback @param {number} delay */
    setTimeout: (callback, delay) => delay || callback(),
    localStorage: strictObject("Storage", {
      getItem: (key) => page.storage.get(key) ?? null,
      setItem: (key, text) => void page.storage.set(key, text),
      removeItem: (key) => void page.storage.delete(key),
    }),
    /** @param {string} address */
    fetch: async (address) => {
      const text = page.setting.files?.[address];
      return strictObject("Response", { ok: text !== undefined, json: async () => JSON.parse(text ?? "") });
    },
    CONFIG: strictObject("typeof CONFIG", { queries: page.queries }),
    /** @param {string} uuid */
    fromUuid: async (uuid) =>
      world.macros.get(uuid) ?? (uuid.startsWith("Compendium.") ? inPack(page, uuid) : world.find(uuid)),
    game: gameOf(page),
    ui: strictObject("typeof ui", {
      actors: strictObject("foundry.applications.sidebar.tabs.ActorDirectory", { render: async () => page.menu() }),
      notifications: strictObject("foundry.applications.ui.Notifications", { warn: notify, info() {} }),
    }),
    canvas: strictObject("foundry.canvas.Canvas", {
      tokens: strictObject("foundry.canvas.layers.TokenLayer", { controlled, hud: page.hud }),
      get scene() {
        return world.sceneId && world.scene(world.sceneId);
      },
    }),
    foundry: strictObject("typeof foundry", {
      applications: strictObject("typeof foundry.applications", {
        api,
        sheets: strictObject("typeof foundry.applications.sheets", { ActorSheetV2 }),
        apps: strictObject("typeof foundry.applications.apps", { DocumentSheetConfig }),
      }),
      utils: strictObject("typeof foundry.utils", {
        getProperty,
        expandObject: (data) => merge({}, data),
        randomID: () => `id${++ids}`,
      }),
    }),
    CONST: strictObject("typeof CONST", {
      DOCUMENT_OWNERSHIP_LEVELS: strictObject("typeof CONST.DOCUMENT_OWNERSHIP_LEVELS", { NONE: 0 }),
      TOKEN_DISPLAY_MODES: strictObject("typeof CONST.TOKEN_DISPLAY_MODES", { HOVER: 30, OWNER: 40 }),
    }),
    Hooks: strictObject("typeof Hooks", {
      on: (name, listener) => page.listen(name, listener, false),
      once: (name, listener) => page.listen(name, listener, true),
      off: (name, listener) => {
        page.hooks = page.hooks.filter((it) => it.name !== name || it.listener !== listener);
      },
    }),
    TokenDocument: strictObject("typeof TokenDocument", {
      getTrackedAttributes: () => ({ bar: [["mana"], ["body", "health"]], value: [] }),
    }),
    Combat: strictObject("typeof Combat", { create: async (data) => world.createCombat(data) }),
    RollTable: strictObject("typeof RollTable", { create: async (data) => world.createCopy("RollTable", data) }),
    Actor: strictObject("typeof Actor", { create: async (data) => world.createActor(data) }),
    JournalEntry: strictObject("typeof JournalEntry", {
      async create(data, { keepId } = {}) {
        if (data.pages) return world.createCopy("JournalEntry", data);
        return world.createJournal(keepId ? data : { ...data, _id: String(++ids).padStart(16, "j") });
      },
    }),
    ChatMessage: strictObject("typeof ChatMessage", {
      create: (data) => page.createMessage(data),
      /** @param {string} name */
      getWhisperRecipients: (name) =>
        (name === "GM" ? GAMEMASTERS : []).map((id) => strictObject("User.Stored", { id })),
      ...modes[page.setting.generation],
    }),
  };
}
