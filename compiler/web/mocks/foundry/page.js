// One user's browser, with a world open: Foundry's globals, and all that is done with them.

import { parseHtml, textOf } from "./dom.js";
import { allowOnly, listMembers, strictObject } from "./strict.js";
import { View } from "./view.js";
import { getProperty, USER, World } from "./world.js";

/** @import { Callback, Members } from "../types.js" */
/** @import { ChatEntry, Seen, Setting, Step } from "./types.js" */

const GAMEMASTERS = [USER, "otherGamemaster0"];
// For each generation, a mode's name and who then sees a message.
/** @type {Record<number, Record<string, string>>} */
const MODES = {
  13: { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" },
  14: { public: "public", gm: "gm", blind: "blind", self: "self" },
};
const HOOKS = [
  ...["init", "canvasReady", "renderChatMessageHTML", "createToken"],
  ...["updateActor", "updateCombat", "updateJournalEntry", "deleteJournalEntry"],
  ...["preUpdateActor", "preDeleteJournalEntry", "combatTurnChange", "getSceneControlButtons"],
  ...["dnd5e.preCalculateDamage", "dnd5e.preApplyDamage", "dnd5e.preUseActivity"],
];

/** @type {Setting & { generation: 13 | 14, packs: {} }} */
const NO_SETTING = { generation: 13, packs: {} };
/** @type {Required<Step>} */
const NO_STEP = {
  answers: [],
  faces: [],
  select: [],
  target: [],
  isGM: true,
  isActiveGM: true,
  mode: "",
  isOtherAway: false,
};
/** @returns {Seen} */
const nothingSeen = () => ({
  error: null,
  byHand: 0,
  queries: [],
  floated: [],
  sides: [],
  messages: [],
  warnings: [],
  dialogs: 0,
  controls: {},
});

/** @param {{ type: string, value: string }} control */
function submitted({ type, value }) {
  if (type === "checkbox") return value === "true";
  if (type !== "number") return value;
  return value.trim() === "" || Number.isNaN(Number(value)) ? null : Number(value);
}

export class Page {
  constructor() {
    /** @type {{ name: string, listener: Callback, isOnce: boolean }[]} */
    this.hooks = [];
    this.modules = new Map();
    /** @type {Record<string, Callback>} */
    this.queries = {};
    /** @type {Map<string, string>} */
    this.storage = new Map();
    /** @type {{ view: View, close: Callback }[]} */
    this.panels = [];
    this.places = new WeakMap();
    /** @type {Callback} */
    this.watch = (result) => result?.catch?.((/** @type {unknown} */ error) => this.fail(error));
    this.world = new World({}, () => true);
    this.setting = NO_SETTING;
    /** @type {ChatEntry[]} */
    this.chat = [];
    this.step = NO_STEP;
    this.seen = nothingSeen();
  }

  /** @param {unknown} error */
  fail(error) {
    this.seen.error ??= String(error);
  }

  /** @param {Setting} setting */
  enter(setting) {
    this.world = new World(setting, this.call.bind(this));
    this.setting = { ...NO_SETTING, ...setting };
    this.chat = [];
    this.begin({});
  }

  /** @param {Step} step */
  begin(step) {
    this.step = { ...NO_STEP, ...step };
    this.seen = nothingSeen();
    Object.assign(this.world, { isGM: this.step.isGM, floated: this.seen.floated });
    Object.assign(globalThis, this.globals());
  }

  /**
   * False if a listener has stopped what was to happen.
   * @param {string} name
   * @param {...unknown} parameters
   */
  call(name, ...parameters) {
    const due = this.hooks.filter((hook) => hook.name === name);
    this.hooks = this.hooks.filter((hook) => !(hook.isOnce && due.includes(hook)));
    return due.every((hook) => {
      const result = hook.listener(...parameters);
      this.watch(result);
      return result !== false;
    });
  }

  /** @param {string} name @param {Callback} listener @param {boolean} isOnce */
  listen(name, listener, isOnce) {
    listMembers("hooks", HOOKS);
    if (!HOOKS.includes(name)) throw new Error(`the mock has no hook ${name}`);
    this.hooks.push({ name, listener, isOnce });
  }

  /** @param {string} formula */
  roll(formula) {
    const isFate = formula.endsWith("dF");
    const [, count, sides] = (formula.replace("dF", "d3").match(/^(\d{1,3})d([1-9]\d*)$/) ?? []).map(Number);
    if (!count) throw new Error(`the mock cannot roll ${formula}`);
    const evaluate = async (options = { allowInteractive: true }) => {
      allowOnly("Roll.Options", options, "allowInteractive");
      if (options.allowInteractive) this.seen.byHand += count;
      if (this.places.has(roll)) throw new Error("a roll was evaluated twice");
      const places = Array.from({ length: count }, () => this.seen.sides.push(sides) - 1);
      /** @param {number} place */
      const face = (place) => Math.min(this.step.faces[place] ?? 1, sides) - (isFate ? 2 : 0);
      const results = places.map((place) =>
        strictObject("foundry.dice.terms.DiceTerm.Result", { result: face(place) }),
      );
      members.dice = [strictObject("foundry.dice.terms.DiceTerm", { results })];
      this.places.set(roll, places);
      return roll;
    };
    /** @type {Members} */
    const members = { dice: [], evaluate };
    const roll = strictObject("Roll", members);
    return roll;
  }

  /** @param {Members} data @param {string} [mode] */
  applyMode(data, mode = this.step.mode) {
    const audience = MODES[this.setting.generation][mode] ?? "public";
    data.whisper = { public: [], self: [USER] }[audience] ?? GAMEMASTERS;
    data.blind = audience === "blind";
  }

  /** @param {Members} data */
  async createMessage(data) {
    allowOnly("ChatMessage.CreateData", data, "speaker", "content", "rolls", "whisper", "blind");
    const { speaker = {}, content, rolls = [], whisper = [], blind = false } = data;
    allowOnly("ChatMessage.SpeakerData", speaker, "alias");
    if (!rolls.every((/** @type {object} */ it) => this.places.has(it))) throw new Error("a roll was not evaluated");
    /** @param {string[]} ids */
    const isAll = (ids) => whisper.length === ids.length && ids.every((id) => whisper.includes(id));
    const readers = Object.entries({ public: [], self: [USER], gm: GAMEMASTERS });
    const [to] = readers.find(([, ids]) => isAll(ids)) ?? ["somebody else"];
    /** @type {ChatEntry} */
    const entry = { content };
    const message = strictObject("ChatMessage", {
      renderHTML: async () => this.render(entry),
      delete: async () => this.seen.messages.splice(this.seen.messages.indexOf(shown), 1),
    });
    this.chat.push(Object.assign(entry, { message }));
    const view = this.render(entry);
    view.checkIsInert();
    const dice = rolls.flatMap((/** @type {object} */ roll) => this.places.get(roll));
    const shown = { to: blind ? "blind" : to, speaker: speaker.alias, content, dice };
    this.seen.messages.push(Object.assign(shown, { parts: view.parts(), buttons: view.buttons() }));
    return message;
  }

  /** @param {ChatEntry} entry */
  render(entry) {
    entry.view = new View(entry.content, this.watch);
    this.call("renderChatMessageHTML", entry.message, entry.view.element);
    return entry.view;
  }

  /**
   * A dialog is answered at once.
   * @param {Members} options
   */
  async input(options) {
    allowOnly("DialogV2.InputConfig", options, "window", "position", "content", "ok", "render");
    const view = new View(options.content, this.watch);
    const dialog = strictObject("DialogV2", { element: view.element });
    options.render?.(strictObject("Event", { target: null }), dialog);
    this.seen.dialogs += 1;
    if (!this.step.answers) return null;
    for (const [name, text] of this.step.answers) view.fill(name, text);
    this.seen.controls = view.controls();
    const fields = Object.entries(this.seen.controls);
    return Object.fromEntries(fields.map(([name, it]) => [name, submitted(it)]));
  }

  /** @param {Members} options */
  async confirm(options) {
    allowOnly("DialogV2.ConfirmConfig", options, "window", "content");
    parseHtml(options.content);
    this.seen.dialogs += 1;
    return Boolean(this.step.answers);
  }

  /**
   * The element of a new window.
   * @param {Members} _options
   * @param {() => void} onClose
   */
  openWindow(_options, onClose) {
    const view = new View("", this.watch);
    this.panels.push({ view, close: onClose });
    return view.element;
  }

  /** An application that lacks either of the two methods that draw it cannot be rendered. */
  applicationClass() {
    const page = this;
    listMembers("foundry.applications.api.ApplicationV2", ["rendered", "element", "render"]);
    return class {
      /** @param {Members} options */
      constructor(options) {
        allowOnly("foundry.applications.api.ApplicationV2.Configuration", options, "window", "position");
        allowOnly("foundry.applications.api.ApplicationV2.WindowConfiguration", options.window, "title", "resizable");
        this.options = options;
        this.rendered = false;
      }

      /** @this {Members} @param {Members} options */
      async render(options) {
        if (!options.force && !this.rendered) return;
        if (!this.rendered)
          this.element = page.openWindow(this.options, () => Object.assign(this, { rendered: false }));
        this.rendered = true;
        this._replaceHTML(await this._renderHTML(), this.element);
      }
    };
  }

  /** The other GM, whose browser grants each turn at once, unless it is away. */
  otherGamemaster() {
    return strictObject("User.Implementation", {
      name: "Other",
      query: async (name, data) => {
        if (this.step.isOtherAway || !(name in this.queries)) throw new Error(`no answer to ${name}`);
        this.seen.queries.push({ name, ...data });
      },
    });
  }

  packs() {
    // A pack of actors belongs to one game system.
    const packs = Object.entries(this.setting.packs).filter(
      ([collection, { type }]) => type !== "Actor" || collection.endsWith(`-${this.world.game}`),
    );
    return packs.map(([collection, { type, documents }]) =>
      strictObject("foundry.documents.collections.CompendiumCollection.Any", {
        collection,
        documentName: type,
        invalidDocumentIds: new Set(),
        getDocuments: async () => documents.map((it) => this.world.actor(`Compendium.${it._id}`, () => it, {})),
      }),
    );
  }

  game() {
    const { world, step } = this;
    const targets = new Set(step.target.map((id) => world.tokens.get(id).placeable));
    const isActiveGM = world.isGM && step.isActiveGM;
    /** @param {string} name @param {() => unknown[]} contents @param {Record<string, Callback | null>} [more] */
    const all = (name, contents, more = {}) =>
      strictObject(`ReadyGame["${name}"]`, {
        ...more,
        get contents() {
          return contents();
        },
      });
    return strictObject("ReadyGame", {
      user: strictObject("User", { id: USER, name: "Gamemaster", isGM: world.isGM, isActiveGM, targets }),
      users: strictObject('ReadyGame["users"]', { activeGM: isActiveGM ? null : this.otherGamemaster() }),
      world: strictObject('ReadyGame["world"]', { id: "world" }),
      combats: all("combats", () => [...world.combats.values()]),
      release: strictObject('ReadyGame["release"]', { generation: this.setting.generation }),
      system: strictObject('ReadyGame["system"]', { id: world.game, version: world.version }),
      modules: strictObject('ReadyGame["modules"]', { get: (id) => this.modules.get(id) }),
      journal: all("journal", () => world.copiesOf("JournalEntry"), { get: (id) => world.journals.get(id) }),
      tables: all("tables", () => world.copiesOf("RollTable")),
      actors: all("actors", () => [...world.actors.values()], {
        party: null,
        async importFromCompendium(pack, id, _changes, { keepId }) {
          if (keepId && world.actors.has(id)) throw new Error(`the id ${id} is taken`);
          const original = (await pack.getDocuments()).find((/** @type {Members} */ it) => it.id === id);
          return world.createActor(original.toObject(), keepId ? id : undefined);
        },
      }),
      scenes: all("scenes", () => world.scenes()),
      packs: all("packs", () => this.packs()),
    });
  }

  globals() {
    const { world, step } = this;
    const roll = this.roll.bind(this);
    /** @type {Record<number, Record<string, Callback>>} */
    const modes = {
      13: { applyRollMode: (data, mode) => this.applyMode(data, mode === "roll" ? undefined : mode) },
      14: { applyMode: (data, mode) => this.applyMode(data, mode) },
    };
    /** @param {string} text */
    const notify = (text) => this.seen.warnings.push(textOf(parseHtml(text)));
    const DialogV2 = strictObject("typeof DialogV2", {
      input: (options) => this.input(options),
      confirm: (options) => this.confirm(options),
    });
    const api = strictObject("typeof foundry.applications.api", { DialogV2, ApplicationV2: this.applicationClass() });
    const controlled = step.select.map((id) => world.tokens.get(id).placeable);
    return {
      Roll: function Roll(/** @type {string} */ formula) {
        return roll(formula);
      },
      // No time passes here.
      /** @param {Callback} callback @param {number} delay */
      setTimeout: (callback, delay) => delay || callback(),
      localStorage: strictObject("Storage", {
        getItem: (key) => this.storage.get(key) ?? null,
        setItem: (key, text) => void this.storage.set(key, text),
      }),
      CONFIG: strictObject("typeof CONFIG", { queries: this.queries }),
      /** @param {string} uuid */
      fromUuid: async (uuid) => world.macros.get(uuid) ?? world.find(uuid),
      game: this.game(),
      ui: strictObject("typeof ui", {
        notifications: strictObject("foundry.applications.ui.Notifications", { warn: notify, info() {} }),
      }),
      canvas: strictObject("foundry.canvas.Canvas", {
        tokens: strictObject("foundry.canvas.layers.TokenLayer", { controlled }),
        get scene() {
          return world.sceneId && world.scene(world.sceneId);
        },
      }),
      foundry: strictObject("typeof foundry", {
        applications: strictObject("typeof foundry.applications", { api }),
        utils: strictObject("typeof foundry.utils", { getProperty, randomID: () => `id${++world.count}` }),
      }),
      CONST: strictObject("typeof CONST", {
        DOCUMENT_OWNERSHIP_LEVELS: strictObject("typeof CONST.DOCUMENT_OWNERSHIP_LEVELS", { NONE: 0 }),
        TOKEN_DISPLAY_MODES: strictObject("typeof CONST.TOKEN_DISPLAY_MODES", { OWNER: 40 }),
      }),
      Hooks: strictObject("typeof Hooks", {
        on: (name, listener) => this.listen(name, listener, false),
        once: (name, listener) => this.listen(name, listener, true),
      }),
      Actor: strictObject("typeof Actor", { create: async (data) => world.createActor(data) }),
      JournalEntry: strictObject("typeof JournalEntry", {
        async create(data, { keepId } = {}) {
          return world.createJournal(keepId ? data : { ...data, _id: "someOtherJournal" });
        },
      }),
      ChatMessage: strictObject("typeof ChatMessage", {
        create: (data) => this.createMessage(data),
        /** @param {string} name */
        getWhisperRecipients: (name) =>
          (name === "GM" ? GAMEMASTERS : []).map((id) => strictObject("User.Stored", { id })),
        ...modes[this.setting.generation],
      }),
    };
  }
}
