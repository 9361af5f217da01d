// A stand-in for Foundry 13 and 14 that has only what warcodex's macros may use. Reading anything
// else from it, or passing it a member that is not listed, is an error.
const Mock = (() => {
  const AsyncFunction = (async () => {}).constructor;
  const USER = "ourGamemaster000";
  const GAMEMASTERS = [USER, "otherGamemaster0"];
  const ENRICHER = /\[\[|[@&]\w+\[/;
  // For each generation, a mode's name and who then sees a message.
  const MODES = {
    13: { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" },
    14: { public: "public", gm: "gm", blind: "blind", self: "self" },
  };

  const modules = new Map();

  function strict(name, members) {
    return new Proxy(members, {
      get(target, key) {
        // `await` looks for a `then` on everything.
        if (Object.hasOwn(target, key) || key === "then") return target[key];
        throw new Error(`the mock has no ${name}.${String(key)}`);
      },
      set(target, key, value) {
        if (!Object.hasOwn(target, key)) throw new Error(`the mock has no ${name}.${String(key)}`);
        return Reflect.set(target, key, value);
      },
    });
  }

  function only(name, data, ...allowed) {
    const other = Object.keys(data).find((key) => !allowed.includes(key));
    if (other) throw new Error(`the mock takes no ${other} in ${name}`);
  }

  /** An open dialog, which is filled in as a person would: one control, then a change event. */
  class Dialog {
    constructor(content) {
      this.nodes = Dom.parse(content);
      this.listeners = [];
      this.element = strict("element", {
        addEventListener: (type, listener) => type === "change" && this.listeners.push(listener),
        querySelector: (selector) => this.query(selector),
      });
    }

    elements() {
      return Dom.walk(this.nodes, (node) => node.tag === "select").filter((node) => node.tag);
    }

    query(selector) {
      if (selector === ":focus") return null;
      const [, attribute, value] = selector.match(/^\[([\w-]+)="([^"]*)"\]$/);
      const node = this.elements().find((it) => it.attributes[attribute] === value);
      if (!node) return null;
      return strict("element", {
        set innerHTML(html) {
          node.children = Dom.parse(html);
        },
      });
    }

    control(name) {
      return this.elements().find((it) => it.attributes.name === name);
    }

    static read({ tag, attributes, children, typed }) {
      const options = children.filter((it) => it.tag === "option");
      const chosen = options.find((it) => "selected" in it.attributes) ?? options[0];
      const type = tag === "select" ? "select-one" : attributes.type;
      const drawn =
        type === "checkbox"
          ? String("checked" in attributes)
          : (chosen?.attributes ?? attributes).value;
      const offers = options.map((it) => [it.attributes.value, Dom.textOf(it.children)]);
      const { min, max, placeholder } = attributes;
      return { type, value: typed ?? drawn, min, max, placeholder, options: offers };
    }

    fill(name, value) {
      const node = this.control(name);
      if (!node) throw new Error(`the dialog has no field ${name}`);
      const { type, value: before, options } = Dialog.read(node);
      if (value === before) return;
      if (type === "select-one" && !options.some(([key]) => key === value)) {
        throw new Error(`the dialog's field ${name} does not offer ${value}`);
      }
      node.typed = value;
      const target = strict("input", { name, type, value, checked: value === "true" });
      for (const listener of this.listeners) listener(strict("event", { target }));
    }

    /** An answer is a name and its text or, to end a list after some items, their number. */
    answer([name, value]) {
      if (typeof value === "string") return this.fill(name, value);
      for (let place = value + 1; this.control(`${name}-${place}`); place += 1) {
        this.fill(`${name}-${place}`, "");
      }
    }

    controls() {
      const named = this.elements().filter((it) => "name" in it.attributes);
      return Object.fromEntries(named.map((it) => [it.attributes.name, Dialog.read(it)]));
    }
  }

  function submitted({ type, value }) {
    if (type === "checkbox") return value === "true";
    if (type !== "number") return value;
    return value.trim() === "" || Number.isNaN(Number(value)) ? null : Number(value);
  }

  /** What a reader sees of a card, as `[part, text]` pairs. */
  function partsOf(content) {
    const nodes = Dom.parse(content);
    const live = Dom.walk(nodes).find((node) => !node.tag && ENRICHER.test(node));
    if (live) throw new Error(`Foundry would make a roll or a link of ${live}`);
    const isPart = (node) => "data-part" in node.attributes;
    return Dom.walk(nodes, isPart).flatMap((node) => {
      if (!node.tag) return /^[\s·]*$/.test(node) ? [] : [["other text", node]];
      if (node.attributes.title) return [["tooltip", node.attributes.title]];
      return isPart(node) ? [[node.attributes["data-part"], Dom.textOf(node.children)]] : [];
    });
  }

  /** Foundry's globals for one run of a macro. What the macro does with them goes into `seen`. */
  function globals({ generation = 13, mode, isGM = true, answers = [], faces = [] }, seen) {
    const places = new WeakMap();

    function Roll(formula) {
      const [, count, sides] = (formula.match(/^(\d{1,3})d([1-9]\d*)$/) ?? []).map(Number);
      if (!count) throw new Error(`the mock cannot roll ${formula}`);
      const members = {
        dice: [],
        async evaluate() {
          if (places.has(roll)) throw new Error("a roll was evaluated twice");
          const start = seen.sides.length;
          const results = Array.from({ length: count }, (_, at) => {
            seen.sides.push(sides);
            return strict("result", {
              result: Math.min(faces[start + at] ?? 1, sides),
              active: true,
            });
          });
          members.dice = [strict("die", { results })];
          places.set(
            roll,
            results.map((_, at) => start + at),
          );
          return roll;
        },
      };
      const roll = strict("roll", members);
      return roll;
    }

    function applyMode(data) {
      const audience = MODES[generation][mode] ?? "public";
      data.whisper = { public: [], self: [USER] }[audience] ?? GAMEMASTERS;
      data.blind = audience === "blind";
    }

    function applyRollMode(data, which) {
      if (which !== "roll") throw new Error(`the roll mode ${which} is not the user's own`);
      applyMode(data);
    }

    async function create(data) {
      only("a message", data, "speaker", "content", "rolls", "whisper", "blind");
      only("a speaker", data.speaker, "alias");
      const { speaker, content, rolls = [], whisper = [], blind = false } = data;
      if (!rolls.every((roll) => places.has(roll)))
        throw new Error("a message has an unrolled roll");
      const isAll = (ids) =>
        whisper.length === ids.length && ids.every((id) => whisper.includes(id));
      const readers = Object.entries({ public: [], self: [USER], gm: GAMEMASTERS });
      const [to] = readers.find(([, ids]) => isAll(ids)) ?? ["somebody else"];
      const dice = rolls.flatMap((roll) => places.get(roll));
      seen.messages.push({
        to: blind ? "blind" : to,
        speaker: speaker.alias,
        content,
        parts: partsOf(content),
        dice,
      });
    }

    async function input(options) {
      only("a dialog", options, "window", "position", "content", "ok", "render");
      seen.dialogs += 1;
      const dialog = new Dialog(options.content);
      options.render?.(strict("event", {}), strict("dialog", { element: dialog.element }));
      if (!answers) return null;
      for (const answer of answers) dialog.answer(answer);
      seen.controls = dialog.controls();
      return Object.fromEntries(
        Object.entries(seen.controls).map(([name, it]) => [name, submitted(it)]),
      );
    }

    function checkFlag(scope, key) {
      if (scope !== "world" || key !== "warcodex")
        throw new Error(`the mock has no flag ${scope}.${key}`);
    }

    const user = strict("game.user", {
      isGM,
      getFlag(scope, key) {
        checkFlag(scope, key);
        return seen.flag ?? undefined;
      },
      async setFlag(scope, key, value) {
        checkFlag(scope, key);
        if (typeof value !== "string") throw new Error("the flag must be one string");
        seen.flag = value;
      },
    });
    const getWhisperRecipients = (name) =>
      name === "GM" ? GAMEMASTERS.map((id) => strict("user", { id })) : [];
    const warn = (message) => seen.warnings.push(Dom.textOf(Dom.parse(message)));
    const api = strict("foundry.applications.api", { DialogV2: strict("DialogV2", { input }) });
    return {
      Roll,
      setTimeout: (callback) => callback(),
      ChatMessage: strict("ChatMessage", {
        create,
        getWhisperRecipients,
        ...(generation >= 14 ? { applyMode } : { applyRollMode }),
      }),
      foundry: strict("foundry", { applications: strict("foundry.applications", { api }) }),
      game: strict("game", {
        user,
        release: strict("game.release", { generation }),
        modules: strict("game.modules", { get: (id) => modules.get(id) }),
      }),
      ui: strict("ui", { notifications: strict("ui.notifications", { warn }) }),
    };
  }

  /** As Foundry does it: the script is a block in an async function. */
  const compile = (script) =>
    new AsyncFunction("speaker", "actor", "token", "character", "scope", `{${script}\n}`);

  function startModule(id, scripts) {
    const hooks = [];
    modules.set(id, strict("module", { api: undefined }));
    const once = (name, hook) => name === "init" && hooks.push(hook);
    Object.assign(globalThis, globals({}, {}), { Hooks: strict("Hooks", { once }) });
    for (const script of scripts) new Function(`"use strict";\n${script}`)();
    for (const hook of hooks) hook();
  }

  /** Runs a macro once for each sitting, and gives what was seen each time. */
  async function play(script, sittings) {
    const macro = compile(script);
    const results = [];
    for (const sitting of sittings) {
      const seen = {
        flag: sitting.flag ?? null,
        sides: [],
        messages: [],
        warnings: [],
        dialogs: 0,
      };
      Object.assign(seen, { controls: {}, error: null });
      Object.assign(globalThis, globals(sitting, seen));
      await macro().catch((error) => (seen.error = String(error)));
      results.push(seen);
    }
    return results;
  }

  function figuresOf({ system: { charts, options, units } }) {
    const isRow = (value) => typeof value === "object" && !Array.isArray(value);
    const aboutRow = (row) => row[Object.getOwnPropertySymbols(row)[0]];
    const mapped = (object, change) =>
      Object.fromEntries(Object.entries(object).map(([k, it]) => [k, change(it)]));
    const data = (value) => {
      if (Array.isArray(value)) return value.map(data);
      return isRow(value) ? { $row: [aboutRow(value).chart, aboutRow(value).key] } : value;
    };
    return {
      charts: mapped(charts, ({ rows }) => rows.map((row) => ({ ...aboutRow(row), cells: row }))),
      options: mapped(options, data),
      units: Object.fromEntries(units.map(({ id, fields }) => [id, fields])),
    };
  }

  const moduleFigures = (id, system) => figuresOf(modules.get(id).api.get(system));
  const pastedFigures = async (script) =>
    figuresOf(await compile(`return openTable();\n${script}`)());

  // The engine's caller cannot wait for a promise with a time limit, so it starts a job, and then
  // collects its result once the promises have run.
  let result;

  function start(job, parameters) {
    const jobs = { startModule, play, moduleFigures, pastedFigures };
    result = { error: "it waits for something that never happens" };
    (async () => jobs[job](...JSON.parse(parameters)))().then(
      (value = null) => (result = { value }),
      (error) => (result = { error: String(error) }),
    );
  }

  return { start, collect: () => JSON.stringify(result) };
})();
