// One user's browser, with a world open: Foundry's globals, and all that is done with them.

import { parseHtml, textOf } from "./dom.js";
import { allowOnly, listMembers, strictObject } from "./strict.js";
import { View } from "./view.js";
import { getProperty, USER, World } from "./world.js";

const GAMEMASTERS = [USER, "otherGamemaster0"];
// For each generation, a mode's name and who then sees a message.
const MODES = {
  13: { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" },
  14: { public: "public", gm: "gm", blind: "blind", self: "self" },
};
const HOOKS = [
  ...["init", "canvasReady", "renderChatMessageHTML", "createToken"],
  ...["updateActor", "updateCombat", "updateJournalEntry", "deleteJournalEntry"],
];

function submitted({ type, value }) {
  if (type === "checkbox") return value === "true";
  if (type !== "number") return value;
  return value.trim() === "" || Number.isNaN(Number(value)) ? null : Number(value);
}

export class Page {
  constructor() {
    this.hooks = [];
    this.modules = new Map();
    this.panels = [];
    this.places = new WeakMap();
    this.watch = (result) => result?.catch?.((error) => (this.seen.error ??= String(error)));
  }

  /** The setting has the `generation`, the `game` system and the module's `packs`. */
  enter(setting) {
    this.world = new World(setting, (...call) => this.call(...call));
    this.setting = { generation: 13, packs: {}, ...setting };
    this.chat = [];
    this.begin({});
  }

  /** A step has the user's rights and `mode`, `answers` (null to close), `faces` and tokens. */
  begin(step) {
    this.step = { answers: [], faces: [], select: [], target: [], isActiveGM: true, ...step };
    this.world.isGM = step.isGM ?? true;
    this.seen = { error: null, sides: [], messages: [], warnings: [], dialogs: 0, controls: {} };
    Object.assign(globalThis, this.globals());
  }

  call(name, ...parameters) {
    const due = this.hooks.filter((hook) => hook.name === name);
    this.hooks = this.hooks.filter((hook) => !(hook.isOnce && due.includes(hook)));
    for (const hook of due) this.watch(hook.listener(...parameters));
  }

  listen(name, listener, isOnce) {
    listMembers("hooks", HOOKS);
    if (!HOOKS.includes(name)) throw new Error(`the mock has no hook ${name}`);
    this.hooks.push({ name, listener, isOnce });
  }

  roll(formula) {
    const [, count, sides] = (formula.match(/^(\d{1,3})d([1-9]\d*)$/) ?? []).map(Number);
    if (!count) throw new Error(`the mock cannot roll ${formula}`);
    const evaluate = async () => {
      if (this.places.has(roll)) throw new Error("a roll was evaluated twice");
      const places = Array.from({ length: count }, () => this.seen.sides.push(sides) - 1);
      const face = (place) => Math.min(this.step.faces[place] ?? 1, sides);
      const results = places.map((place) =>
        strictObject("foundry.dice.terms.DiceTerm.Result", { result: face(place) }),
      );
      members.dice = [strictObject("foundry.dice.terms.DiceTerm", { results })];
      this.places.set(roll, places);
      return roll;
    };
    const members = { dice: [], evaluate };
    const roll = strictObject("Roll", members);
    return roll;
  }

  applyMode(data, mode = this.step.mode) {
    const audience = MODES[this.setting.generation][mode] ?? "public";
    data.whisper = { public: [], self: [USER] }[audience] ?? GAMEMASTERS;
    data.blind = audience === "blind";
  }

  async createMessage(data) {
    allowOnly("ChatMessage.CreateData", data, "speaker", "content", "rolls", "whisper", "blind");
    const { speaker = {}, content, rolls = [], whisper = [], blind = false } = data;
    allowOnly("ChatMessage.SpeakerData", speaker, "alias");
    if (!rolls.every((it) => this.places.has(it))) throw new Error("a roll was not evaluated");
    const isAll = (ids) => whisper.length === ids.length && ids.every((id) => whisper.includes(id));
    const readers = Object.entries({ public: [], self: [USER], gm: GAMEMASTERS });
    const [to] = readers.find(([, ids]) => isAll(ids)) ?? ["somebody else"];
    const entry = { content };
    const message = strictObject("ChatMessage", {
      renderHTML: async () => this.render(entry),
      delete: async () => this.seen.messages.splice(this.seen.messages.indexOf(shown), 1),
    });
    this.chat.push(Object.assign(entry, { message }));
    const view = this.render(entry);
    view.checkIsInert();
    const dice = rolls.flatMap((roll) => this.places.get(roll));
    const shown = { to: blind ? "blind" : to, speaker: speaker.alias, content, dice };
    this.seen.messages.push(Object.assign(shown, { parts: view.parts(), buttons: view.buttons() }));
    return message;
  }

  render(entry) {
    entry.view = new View(entry.content, this.watch);
    this.call("renderChatMessageHTML", entry.message, entry.view.element);
    return entry.view;
  }

  /** A dialog is answered at once. One with no fields is a panel, and stays open. */
  async input(options) {
    allowOnly("DialogV2.InputConfig", options, "window", "position", "content", "ok", "render");
    const view = new View(options.content, this.watch);
    const isPanel = !view.nodes().some((node) => "name" in node.attributes || node.tag === "label");
    const dialog = strictObject("DialogV2", { element: view.element, bringToFront() {} });
    options.render?.(strictObject("Event", { target: null }), dialog);
    if (isPanel) return new Promise((close) => this.panels.push({ view, close }));
    this.seen.dialogs += 1;
    if (!this.step.answers) return null;
    for (const [name, text] of this.step.answers) view.fill(name, text);
    this.seen.controls = view.controls();
    const fields = Object.entries(this.seen.controls);
    return Object.fromEntries(fields.map(([name, it]) => [name, submitted(it)]));
  }

  packs() {
    return Object.entries(this.setting.packs).map(([collection, { type, documents }]) =>
      strictObject("foundry.documents.collections.CompendiumCollection.Any", {
        collection,
        documentName: type,
        index: strictObject("Map<string, object>", { size: documents.length }),
        getDocuments: async () => documents.map((it) => this.world.actor("", () => it, {})),
      }),
    );
  }

  game() {
    const { world, step } = this;
    const targets = new Set(step.target.map((id) => world.tokens.get(id).placeable));
    const isActiveGM = world.isGM && step.isActiveGM;
    const all = (name, contents) =>
      strictObject(`ReadyGame["${name}"]`, {
        get contents() {
          return contents();
        },
      });
    return strictObject("ReadyGame", {
      user: strictObject("User", { id: USER, isGM: world.isGM, isActiveGM, targets }),
      combat: world.combat,
      release: strictObject('ReadyGame["release"]', { generation: this.setting.generation }),
      system: strictObject('ReadyGame["system"]', { id: world.game }),
      modules: strictObject('ReadyGame["modules"]', { get: (id) => this.modules.get(id) }),
      journal: strictObject('ReadyGame["journal"]', { get: (id) => world.journals.get(id) }),
      actors: all("actors", () => [...world.actors.values()]),
      scenes: all("scenes", () => world.scenes()),
      packs: all("packs", () => this.packs()),
    });
  }

  globals() {
    const { world, step } = this;
    const page = this;
    const modes = {
      13: { applyRollMode: (data, mode) => this.applyMode(data, mode === "roll" ? undefined : mode) },
      14: { applyMode: (data, mode) => this.applyMode(data, mode) },
    };
    const notify = (text) => this.seen.warnings.push(textOf(parseHtml(text)));
    const DialogV2 = strictObject("typeof DialogV2", { input: (options) => this.input(options) });
    const api = strictObject("typeof foundry.applications.api", { DialogV2 });
    const controlled = step.select.map((id) => world.tokens.get(id).placeable);
    return {
      Roll: function (formula) {
        return page.roll(formula);
      },
      setTimeout: (callback) => callback(),
      fromUuid: async (uuid) => world.find(uuid),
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
        utils: strictObject("typeof foundry.utils", { getProperty: getProperty }),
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
        getWhisperRecipients: (name) =>
          (name === "GM" ? GAMEMASTERS : []).map((id) => strictObject("User.Stored", { id })),
        ...modes[this.setting.generation],
      }),
    };
  }
}
