// A stand-in for Foundry 13 and 14 that has only what warcodex's scripts may use, and the jobs that
// verify/foundry/mock_host.py gives it.

import { AsyncFunction, serve } from "../jobs.js";
import { systemData } from "../system-data.js";
import { boot, Page } from "./page.js";
import { listedMembers, strictObject } from "./strict.js";
import { copy } from "./world.js";

/** @import { Callback, Members } from "../types.js" */
/** @import { Setting, Step } from "./types.js" */
/** @import { View } from "./view.js" */

const macros = new Map();
/** @type {{ id: string, start: Function } | null} */
let module = null;
let isLoaded = false;
let page = new Page();

/**
 * As Foundry does it: the script is a block in an async function.
 * @param {string} script
 */
const compile = (script) => new AsyncFunction("speaker", "actor", "token", "character", "scope", `{${script}\n}`);

/**
 * A new page keeps nothing but the world and its chat.
 * @param {Setting} [setting]
 */
function load(setting) {
  const old = page;
  for (const symbol of Object.getOwnPropertySymbols(globalThis)) Reflect.deleteProperty(globalThis, symbol);
  page = new Page();
  isLoaded = true;
  page.enter(setting ?? old.setting);
  if (!setting) {
    Object.assign(page, { world: old.world, chat: old.chat, storage: old.storage });
    page.world.call = page.call.bind(page);
    page.begin({});
  }
  if (module) {
    page.modules.set(module.id, strictObject("module", { api: undefined }));
    if (page.setting.start) boot(page, page.setting.start, {}, module.start);
    else module.start();
  }
  for (const entry of page.chat.slice(-8)) page.render(entry);
}

/** A player's browser. @param {string} id */
function logIn(id) {
  const browser = Object.assign(new Page(id), { world: page.world, setting: page.setting });
  browser.modules.set(module?.id, strictObject("module", { api: undefined }));
  page.world.players.set(id, browser);
  boot(browser, page.setting.start ?? "", browser.globals(), () => page.fail("a player has loaded the GM's script"));
}

/** Whose step it is. */
const acting = () => page.world.players.get(page.step.player) ?? page;

/** @param {string} id @param {string} script */
function install(id, script) {
  module = { id, start: new Function(`"use strict";\n${script}`) };
}

/** The save that every browser is sent. */
function published() {
  const [journal] = page.world.journals.values();
  return journal?.getFlag("world", "warcodex") ?? null;
}

/** The save, with the sealed values that this browser keeps. */
function saved() {
  const text = published();
  if (!text?.includes('"sealed":{"id"')) return text;
  const { sealed, ...save } = JSON.parse(text);
  const records = [...page.storage].filter(([key]) => key.startsWith("warcodex/"));
  const kept = Object.assign({}, ...records.map(([, it]) => JSON.parse(it)));
  for (const [[part, key, name], value] of kept[sealed.id] ?? []) {
    if (key === undefined) save[part] = value;
    else save[part][key] = { ...save[part][key], [name]: value };
  }
  return JSON.stringify(save);
}

/** @param {Setting} setting */
function store({ journal = "", flag, otherFlags }) {
  const flags = { world: { ...otherFlags, warcodex: flag } };
  const old = page.world.journals.get(journal);
  if (old) page.watch(old.update({ flags }));
  else if (flag) page.world.createJournal({ _id: journal, flags });
}

/**
 * Runs a macro once for each test case, each in a world of its own.
 * @param {string} script
 * @param {(Setting & Step)[]} cases
 */
async function play(script, cases) {
  const macro = compile(script);
  const results = [];
  if (!isLoaded || page.panels.length) load({});
  for (const testCase of cases) {
    page.enter(testCase);
    page.storage.clear();
    store(testCase);
    page.begin(testCase);
    await page.watch(macro());
    results.push({ ...page.seen, flag: saved() });
  }
  return results;
}

/** @param {{ view?: View }[]} views @param {string[]} button */
function press(views, [verb, name = ""]) {
  const buttons = views.flatMap(({ view }) => view?.buttons() ?? []);
  const button = buttons.find((it) => it.verb === verb && it.name === name);
  if (!button) throw new Error(`there is no button to ${verb} ${name}`);
  if (!button.isDisabled) button.press();
}

// What a person can do in one step of a session.
/** @type {Record<string, Callback>} */
const userActions = {
  reload: () => load(),
  store,
  run: (name) => page.watch(macros.get(name)()),
  press: (button) => press(acting().panels.toReversed(), button),
  pressInChat: (button) => press(page.chat, button),
  doubleClick: (button) => [1, 2].map(() => press(page.chat, button)),
  closePanel: () => page.panels.pop()?.close(null),
  importActor: ([id, data]) => page.world.createActor(data, id),
  place: ([id, actorId, data]) => page.world.createToken({ ...data, actorId }, id),
  paste: ([id, original]) => page.world.createToken(copy(page.world.tokens.get(original).data), id),
  editToken: ([id, changes]) => page.watch(page.world.tokens.get(id).document.actor.update(changes)),
  editActor: ([id, changes]) => page.watch(page.world.actors.get(id).update(changes)),
  disown: (name) => page.world.unowned.add(name),
  round: ([round, direction, scene = page.world.sceneId]) =>
    page.call("updateCombat", page.world.combat(scene, round), { round }, { direction }),
  turn: (token) => page.call("combatTurnChange", page.world.combat(page.world.sceneId, 1, token)),
  endCombat: () => page.world.combats.clear(),
  /** Only from dnd5e 5.3 do the options name the card (module/applications/components/damage-application.mjs). */
  applyCard([id, parts, { by, multiplier = 1 } = {}]) {
    const { actors, tokens, version } = page.world;
    const card = version >= "5.3" && { originatingMessage: { getAssociatedActor: () => actors.get(by) } };
    const damages = parts.map((/** @type {Members} */ it) => ({ ...it, properties: new Set(it.properties) }));
    page.watch(tokens.get(id).document.actor.applyDamage(damages, { multiplier, ...card }));
  },
  typeInBar: ([id, change]) =>
    page.watch(page.world.tokens.get(id).document.actor.modifyTokenAttribute("attributes.hp", change, true, true)),
  pack: ([uuid, name]) => page.world.macros.set(uuid, strictObject("Macro", { execute: () => macros.get(name)() })),
  importCopy: ([type, data]) => page.world.copies.push({ type, data }),
  useItem(id) {
    const { actor } = page.world.tokens.get(id).document;
    page.call("dnd5e.preUseActivity", { actor, item: actor._source.items[0] });
  },
  deleteSave: () => page.watch([...page.world.journals.values()][0].delete()),
  otherGamemaster: (ticket) => Object.values(page.queries).map((answer) => page.watch(answer(ticket))),
  otherBrowser() {
    page.storage.clear();
    load();
  },
  pressSceneControl() {
    for (const tool of Object.values(acting().controls())) if (tool.visible) page.watch(tool.onChange());
  },
  logIn,
  /** As any user can from the console. */
  query: ([name, data]) => page.watch(acting().globals().game.users.activeGM.query(name, data)),
  openSheet: (id) => page.watch(page.world.tokens.get(id).document.actor.sheet.render({ force: true })),
  openHud: (id) => page.watch(acting().hud.bind(page.world.tokens.get(id).placeable)),
  rightClick([entryId, label]) {
    const item = { dataset: { entryId } };
    const entry = page.menu().find((it) => it.label === label && it.isShown(item));
    if (!entry) throw new Error(`the menu has no ${label}`);
    page.watch(entry.press(item));
  },
  deleteActor: (id) => page.watch(page.world.actors.get(id).delete()),
  diceRest: () => page.throws.splice(0).map((end) => end()),
  view(scene) {
    page.world.sceneId = scene;
    page.call("canvasReady");
  },
};

function observe() {
  /** @param {Members} actor */
  const dataOf = ({ _source, system }) => ({ ..._source, system });
  const { seen, world, chat } = page;
  const { panels, seen: theirs } = acting();
  return {
    ...seen,
    player: theirs === seen ? null : theirs,
    chat: page.setting.start && chat.map(({ view }) => view?.parts()),
    flag: saved(),
    published: published(),
    panels: panels.map(({ view }) => ({ parts: view.parts(), buttons: view.buttons() })),
    offered: chat.slice(-8).flatMap(({ view }) => view?.buttons() ?? []),
    journals: world.journals.size,
    copies: world.copies.map(({ data }) => data),
    places: [...world.tokens.values()].map(({ data }) => data),
    actors: Object.fromEntries([...world.actors].map(([id, it]) => [id, dataOf(it)])),
    tokens: Object.fromEntries([...world.tokens].map(([id, it]) => [id, dataOf(it.document.actor)])),
  };
}

/**
 * What a step sets off may take many promises, so it is observed when it is collected.
 * @param {Step & { action: string, with: unknown, isWatched?: boolean }} it
 */
function step(it) {
  page.begin(it);
  for (const browser of page.world.players.values()) browser.begin(it);
  try {
    userActions[it.action](it.with);
  } catch (error) {
    page.fail(error);
  }
  return it.isWatched ? observe : () => ({ error: page.seen.error });
}

/** @param {Members} controller */
const dataIn = ({ system, tokens }) => ({ ...systemData(system), games: tokens.games });

export const Mock = serve({
  install,
  play,
  step,
  members: listedMembers,
  start(script, isGM) {
    load({});
    page.begin({ isGM });
    let hasLoaded = false;
    boot(page, script, {}, () => {
      hasLoaded = true;
    });
    const buttons = Object.entries(page.controls()).map(([name, it]) => [name, [it.title, it.visible]]);
    isLoaded = false;
    return () => ({ hasLoaded, buttons: Object.fromEntries(buttons) });
  },
  addMacro: (name, script) => void macros.set(name, compile(script)),
  open(setting) {
    load(setting);
    store(setting);
  },
  moduleData(system) {
    load({});
    return dataIn(page.modules.get(module?.id).api.get(system));
  },
  async pastedData(script) {
    load({});
    return dataIn(await compile(`return openTable();\n${script}`)());
  },
});
