// One user's browser, with a world open: its hooks, dice, chat, dialogs and windows.

import { applicationClasses, hudOf } from "./applications.js";
import { parseHtml } from "./dom.js";
import { globalsOf } from "./globals.js";
import { allowOnly, listMembers, strictObject } from "./strict.js";
import { View } from "./view.js";
import { GAMEMASTERS, USER, World } from "./world.js";

/** @import { Callback, Members } from "../types.js" */
/** @import { ChatEntry, Seen, Setting, Step } from "./types.js" */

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
  ...["setup", "createJournalEntry", "preDeleteActor", "renderTokenHUD", "getActorContextOptions"],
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
  isGmAway: false,
  player: "",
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
  constructor(userId = USER) {
    this.userId = userId;
    /** The classes of sheets, by the name that an actor asks for. @type {Map<string, Members>} */
    this.sheets = new Map();
    /** Each ends the throw of one message's dice. @type {(() => void)[]} */
    this.throws = [];
    this.hud = hudOf(this);
    this.classes = applicationClasses(this);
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
    // A player's scripts are handed their globals, so that two browsers can run at once.
    if (this.userId !== USER) return;
    Object.assign(this.world, { isGM: this.step.isGM, floated: this.seen.floated, page: this });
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
      id: `message${this.chat.length}`,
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

  /** @param {Members} element */
  closeWindow(element) {
    this.panels = this.panels.filter(({ view }) => view.element !== element);
  }

  /** The tools of the token controls. */
  controls() {
    /** @type {Members} */
    const tools = {};
    this.call("getSceneControlButtons", { tokens: { tools } });
    return tools;
  }

  /**
   * The entries that modules add to the menu of the sidebar's actors. Version 14 renamed their
   * members (the typings of 14.366, in client/applications/ux/context-menu.d.mts).
   */
  menu() {
    /** @type {Members[]} */
    const entries = [];
    this.call("getActorContextOptions", { collection: this.world.actors }, entries);
    return entries.map((it) => {
      if (this.setting.generation < 14) {
        allowOnly(
          "foundry.applications.ux.ContextMenu.Entry<HTMLElement>",
          it,
          "name",
          "icon",
          "condition",
          "callback",
        );
        return { label: it.name, isShown: it.condition, press: it.callback };
      }
      allowOnly("an entry of version 14", it, "label", "icon", "visible", "onClick");
      return { label: it.label, isShown: it.visible, press: (/** @type {object} */ item) => it.onClick({}, item) };
    });
  }

  globals() {
    return globalsOf(this);
  }
}

/**
 * Runs the script that every browser loads, and then Foundry's start, which does not wait for an import.
 * @param {Page} browser
 * @param {string} script
 * @param {Members} globals Those that are not the GM's.
 * @param {Function} imported
 */
export function boot(browser, script, globals, imported) {
  /** @param {string} path */
  async function load(path) {
    if (path !== "./warcodex.js") throw new Error(`there is no script ${path}`);
    await null;
    imported();
  }
  const run = new Function("importScript", ...Object.keys(globals), script.replace(/\bimport\(/g, "importScript("));
  run(load, ...Object.values(globals));
  for (const hook of ["init", "setup"]) browser.call(hook);
  browser.controls();
  browser.call("canvasReady");
}
