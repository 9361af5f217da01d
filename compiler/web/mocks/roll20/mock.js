// A Roll20 game and its Mod sandbox, which throws on anything outside the lists below. They follow
// `.types/index.d.ts` in Roll20's roll20-api-scripts. What that lacks, such as `state`, the fourth
// bar and the callback that reads notes, the scripts beside it use.

import { serve } from "../jobs.js";
import { systemData } from "../system-data.js";
import { readMessage } from "./chat.js";

/** @import { System } from "../../engine/types.js" */
/** @import { Callback, Members, Unchecked } from "../types.js" */

/** @param {...string} names */
const bars = (...names) => ["1", "2", "3", "4"].flatMap((n) => names.map((it) => it.replace("N", n)));
/** @param {string[]} names @param {unknown} value */
const all = (names, value) => Object.fromEntries(names.map((name) => [name, value]));
// What a new object starts with. A property can be set only to a value of the same type.
/** @type {Record<string, Members>} */
const TYPES = {
  player: { _displayname: "" },
  character: { controlledby: "" },
  graphic: {
    ...{ name: "", represents: "", controlledby: "", width: 70, statusmarkers: "", _pageid: "page" },
    ...all(bars("barN_value", "barN_max", "barN_link"), ""),
    ...all(bars("showplayers_barN"), true),
  },
  page: { snapping_increment: 1 },
  campaign: { turnorder: "", initiativepage: false },
  attribute: { _characterid: "", name: "", current: "" },
  macro: { _playerid: "", name: "", action: "", visibleto: "", istokenaction: false },
  rollabletable: { name: "", showplayers: true },
  tableitem: { _rollabletableid: "", name: "", weight: 1 },
  handout: { name: "", notes: "", inplayerjournals: "" },
};
const EVENTS = [
  "ready",
  "chat:message",
  "add:graphic",
  "change:campaign:turnorder",
  ...bars("change:graphic:barN_value"),
];
/** @type {Record<string, string>} */
const CREATED = { macro: "_playerid", rollabletable: "name", tableitem: "_rollabletableid", handout: "name" };

/** @type {Function} */
let compiled;
/** @type {[event: string, handler: Callback][]} */
let handlers;
/** @type {{ games: { system: System, reads: object }[] }} */
let exported;
/** @type {Members} */
let state;
/** @type {Map<string, Members>} */
let objects;
/** What each sheet of the newer kind holds. @type {Record<string, Members>} */
let sheets;
let sandboxVersion = "";
/** @type {{ messages: object[], sides: number[], faults: string[], logged: string[], wantsText: boolean }} */
let seen;
/** @type {number[]} */
let faces;
let count = 0;

/**
 * A script may catch what is thrown, so it is noted too.
 * @param {string} why
 * @returns {never}
 */
function refuse(why) {
  seen.faults.push(why);
  throw new Error(why);
}

/** @param {string} name @param {Record<string | symbol, Unchecked>} object */
const strict = (name, object) =>
  new Proxy(object, {
    get: (_, key) => (key in object || key === "then" ? object[key] : refuse(`${name} has no ${String(key)}`)),
    set: (_, key) => refuse(`${name}'s ${String(key)} was assigned to`),
  });

/** @param {string} type @param {Members} properties @param {boolean} isNew */
function check(type, properties, isNew) {
  for (const [name, value] of Object.entries(properties)) {
    const isOpen = Object.hasOwn(TYPES[type], name) && (isNew ? name !== "notes" : name[0] !== "_");
    if (!isOpen || typeof value !== typeof TYPES[type][name] || Number.isNaN(value)) {
      refuse(`a ${type}'s ${name} cannot be set to ${value}${isNew ? " as it is made" : ""}`);
    }
  }
  return properties;
}

/** @param {Unchecked} data */
function wrap(data, more = {}) {
  const { _id, _type } = data;
  return strict(`a ${_type}`, {
    ...more,
    id: _id,
    toJSON: () => data,
    /** @param {string} name @param {Callback} callback */
    get(name, callback) {
      if (!Object.hasOwn(TYPES[_type], name)) refuse(`a ${_type} has no ${name}`);
      return name === "notes" ? void callback(data.notes) : data[name];
    },
    /** @param {Members} properties */
    set(properties) {
      if (typeof properties !== "object") refuse("set takes an object");
      Object.assign(data, check(_type, properties, false));
    },
    /** @param {Members} properties */
    setWithWorker(properties) {
      if (_type !== "attribute") refuse(`a ${_type} has no sheet worker`);
      Object.assign(data, check(_type, properties, false));
    },
    remove: () => void objects.delete(_id),
  });
}

/** @param {string} _type @param {Members} properties */
function add(_type, properties) {
  const _id = properties._id || `-Made_${++count}`;
  const data = { _id, _type, ...TYPES[_type], ...objects.get(_id), ...properties };
  objects.set(_id, data);
  return data;
}

/** @param {string} type */
const known = (type) => (Object.hasOwn(TYPES, type) ? type : refuse(`there is no type ${type}`));

/** @type {Record<string, Callback>} */
const API = {
  on(event, handler) {
    if (!EVENTS.includes(event)) refuse(`there is no event ${event}`);
    handlers.push([event, handler]);
  },
  log: (text) => void seen.logged.push(String(text)),
  // A hundredth of a second passes with each turn of the promise queue.
  setTimeout(callback, delay) {
    (async () => {
      for (let waited = 0; waited <= delay; waited += 10) await null;
      callback();
    })().catch((error) => seen.faults.push(`a timer threw ${error}`));
  },
  playerIsGM: (id) => id === "gm",
  randomInteger(sides) {
    seen.sides.push(sides);
    return faces.length ? faces.shift() : 1;
  },
  sendChat(speaker, text, callback, options = {}) {
    if (!/^\w+$/.test(speaker) || callback || Object.keys(options).some((it) => it !== "noarchive")) {
      refuse("sendChat takes a plain name, no callback, and only noarchive");
    }
    try {
      seen.messages.push({ ...readMessage(text), sent: seen.wantsText ? text : "" });
    } catch (error) {
      refuse(/** @type {Error} */ (error).message);
    }
  },
  getObj: (type, id) => (objects.get(id)?._type === known(type) ? wrap(objects.get(id)) : undefined),
  findObjs({ _type, ...wanted }) {
    const pairs = Object.entries(check(known(_type), wanted, true));
    /** @param {Members} it */
    const isWanted = (it) => it._type === _type && pairs.every(([name, value]) => it[name] === value);
    return [...objects.values()].filter(isWanted).map((it) => wrap(it));
  },
  createObj(type, properties) {
    const needed = CREATED[type] || refuse(`a ${type} cannot be made`);
    const isThere = needed === "name" ? properties.name : objects.has(properties[needed]);
    if (!isThere) refuse(`a ${type} needs its ${needed}`);
    return wrap(add(type, check(type, properties, true)));
  },
  Campaign: () => wrap(objects.get("campaign"), { sandboxVersion }),
  // The older sandbox takes every sheet for one of the older kind, and gives that one's defaults.
  getSheetItem: async (id, name) => (sandboxVersion === "1.0" ? "10" : sheets[id]?.[name]),
};

/** What a restart would lose or change is not JSON data. */
function checkState() {
  JSON.stringify(state, function (key) {
    const it = this[key];
    const isData = ["string", "boolean"].includes(typeof it) || Number.isFinite(it) || it === null;
    if (!isData && !Array.isArray(it) && it?.constructor !== Object) refuse(`state holds ${it} at ${key}`);
    return it;
  });
}

/** @param {string} event @param {...unknown} parameters */
async function fire(event, ...parameters) {
  for (const [name, handler] of [...handlers]) if (name === event) await handler(...parameters);
}

async function restart() {
  checkState();
  [handlers, state] = [[], JSON.parse(JSON.stringify(state))];
  exported = compiled(state, ...Object.values(API));
  await fire("ready");
  seen.logged = [];
}

/** What a person does in the game. @type {Record<string, Callback>} */
const USER_ACTIONS = {
  async begin() {
    [state, objects, sheets, count, sandboxVersion] = [{}, new Map(), {}, 0, "1.5"];
    add("campaign", { _id: "campaign" });
    add("page", { _id: "page" });
    add("player", { _id: "gm", _displayname: "Gail" });
    add("player", { _id: "player", _displayname: "Pat Player" });
    await restart();
  },
  restart,
  /** @param {{ content: string, playerid: string, selected: string[], inlinerolls: number[], dice: number[] }} said */
  say({ content, playerid, selected, inlinerolls, dice }) {
    /** @type {Members} */
    const message = { who: playerid, playerid, type: content[0] === "!" ? "api" : "general", content };
    if (content.includes("{{")) message.rolltemplate = "sheet";
    if (selected.length) message.selected = selected.map((_id) => ({ _id, _type: "graphic" }));
    if (inlinerolls.length) message.inlinerolls = inlinerolls.map((total) => ({ results: { total } }));
    faces = [...dice];
    return fire("chat:message", message);
  },
  /** As by another script, or while the sandbox is down: no event is fired. */
  put: (type, properties) => void add(type, properties),
  remove: (id) => void objects.delete(id),
  sheet(_characterid, { attributes = {}, items = {} }) {
    sheets[_characterid] = items;
    for (const [name, current] of Object.entries(attributes)) {
      add("attribute", { _id: `${_characterid}/${name}`, _characterid, name, current });
    }
  },
  sandbox(version) {
    sandboxVersion = version;
  },
  paste: (properties) => fire("add:graphic", wrap(add("graphic", properties))),
  track(turns) {
    const before = { ...objects.get("campaign") };
    const now = add("campaign", { _id: "campaign", turnorder: JSON.stringify(turns), initiativepage: true });
    return fire("change:campaign:turnorder", wrap(now), before);
  },
  store: (data) => void Object.assign(state, { warcodex: data }),
  editBar(id, property, text) {
    const before = { ...objects.get(id) };
    return fire(`change:graphic:${property}`, wrap(add("graphic", { _id: id, [property]: text })), before);
  },
};

/** @param {[string, Unchecked]} entry */
const battleAndUnits = ([id, save]) => [id, { battle: save?.battle, units: save?.units }];
const savedPlay = () => Object.fromEntries(Object.entries(state.warcodex?.saves || {}).map(battleAndUnits));

export const Mock = serve({
  load(script) {
    compiled = new Function("state", ...Object.keys(API), `${script}\n;return Warcodex;`);
  },
  /** Gives what was seen of the action, and the `battle` and `units` of each save. */
  async play(action, wantsText, ...parameters) {
    seen = { messages: [], sides: [], faults: [], logged: [], wantsText };
    await USER_ACTIONS[action](...parameters);
    // The script's own promises have all run by the time that this is collected.
    return () => ({ ...seen, saves: savedPlay() });
  },
  state: () => state,
  objects: (type) => [...objects.values()].filter((it) => it._type === type),
  data(id) {
    const game = exported.games.find(({ system }) => system.id === id);
    if (!game) throw new Error(`it has no system ${id}`);
    return { ...systemData(game.system), reads: game.reads };
  },
});
