// One system in Foundry: what its macros, its buttons and Foundry's events do.

import { builtins } from "../engine/builtins.js";
import { Stop } from "../engine/values.js";
import { foundryRoller, postEntry } from "./chat.js";
import { FormDialog } from "./dialog.js";
import { emptyPanel, escapeHtml } from "./html.js";
import { panelHtml } from "./panel.js";
import { Store } from "./store.js";
import { Tokens } from "./tokens.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Action, Awaitable, Entry, System } from "../engine/types.js" */
/** @import { Change, Notes, Session, Settings } from "./types.js" */

// Each pasted macro makes a controller of its own. Those of one campaign and system share a session.
const SESSIONS = Symbol.for("warcodex");
/** @type {Map<string, Session>} */
const sessions = Reflect.get(globalThis, SESSIONS) ?? new Map();
Reflect.set(globalThis, SESSIONS, sessions);

const TRACKED = "The combat tracker starts each round while a combat is under way. Use that.";

/** @param {Engine} engine */
const reminderIn = (engine) => engine.view("gm").battle?.reminder ?? "";

/** @param {Session} session */
function listen(session) {
  /** @param {string} userId */
  const isMine = (userId) => game.user.isGM && userId === game.user.id;
  const follow = () => session.controller.attempt(() => session.controller.change(() => {}));
  /** @param {Actor.Implementation | null} actor */
  const isOurs = (actor) => actor && session.controller.tokens.isOurs(actor);
  /** @param {JournalEntry.Implementation} journal */
  const redraw = ({ id }) =>
    Object.values(session.controller.store.journals).includes(id ?? "") && session.controller.redraw();
  Hooks.on("updateActor", (actor, _changes, _options, userId) => {
    return isMine(userId) && isOurs(actor) ? follow() : session.controller.redraw();
  });
  Hooks.on("createToken", (token, _options, userId) => {
    if (isMine(userId) && isOurs(token.actor)) return follow();
  });
  Hooks.on("canvasReady", () => {
    if (game.user.isActiveGM && session.controller.tokens.placed().size) follow();
  });
  Hooks.on("updateCombat", ({ id }, { round }, options) => {
    const isBackwards = "direction" in options && options.direction === -1;
    if (game.user.isActiveGM && id && round) return session.controller.onRound(id, round, isBackwards);
  });
  Hooks.on("renderChatMessageHTML", (_message, element) => {
    session.controller.onMessage(element);
  });
  Hooks.on("updateJournalEntry", (journal) => void redraw(journal));
  Hooks.on("deleteJournalEntry", (journal) => void redraw(journal));
}

export class Controller {
  /** @param {System} system @param {Settings} settings */
  constructor(system, settings) {
    this.system = system;
    this.stamp = settings.stamp;
    this.builtins = builtins;
    this.store = new Store(system, settings);
    this.tokens = new Tokens(system, settings);
    const key = `${settings.moduleId}/${system.id}`;
    const shared = sessions.get(key);
    /** @type {Session} */
    this.session = shared ?? { controller: this, panel: null, buttons: [], queue: Promise.resolve() };
    this.session.controller = this;
    sessions.set(key, this.session);
    if (!shared) listen(this.session);
  }

  // What macros call

  /**
   * Runs a procedure that needs no battle.
   * @param {Action} action
   */
  run(action) {
    return this.attempt(() => this.act(action));
  }

  openPanel() {
    return this.attempt(async () => {
      await this.change(() => {});
      if (this.session.panel) return this.session.panel.bringToFront();
      /** @param {Event} _event @param {DialogV2} panel */
      const render = (_event, panel) => {
        this.session.panel = panel;
        panel.element.addEventListener("click", ({ target }) =>
          this.session.controller.onClick(/** @type {HTMLElement} */ (target)),
        );
        this.redraw();
      };
      await foundry.applications.api.DialogV2.input({
        window: { title: this.system.name },
        position: { width: 380, top: 60, left: 120 },
        content: emptyPanel(),
        ok: { label: "Close" },
        render,
      });
      this.session.panel = null;
    });
  }

  /**
   * What the rules, the form or the GM's rights refuse becomes a plain message.
   * @param {() => unknown} work
   */
  async attempt(work) {
    try {
      if (!game.user.isGM) throw new Stop("refused", "Only a GM can do this.");
      await work();
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      ui.notifications.warn(escapeHtml(error.message));
    }
  }

  // Changes

  /**
   * One at a time, so that a double click cannot apply damage twice.
   * @param {(engine: Engine, notes: Notes) => Awaitable<Change | null | void>} work
   * @returns {Promise<Engine>}
   */
  change(work) {
    const done = this.session.queue.then(async () => {
      const engine = await this.catchUp();
      const before = this.store.engine();
      const notes = this.store.notes();
      const { entry, rolls, losses = [], sign = -1 } = (await work(engine, notes)) ?? {};
      if (!entry) return engine;
      await this.store.write(engine, notes);
      await this.tokens.settle(losses, sign);
      await this.tokens.show(engine);
      const reminder = reminderIn(engine);
      const isNews = reminder && reminder !== reminderIn(before);
      await postEntry(this.store, entry, rolls, isNews ? reminder : "");
      return engine;
    });
    this.session.queue = done.catch(() => {});
    return done.finally(() => this.redraw());
  }

  /** The engine, once it and the tokens agree. */
  async catchUp() {
    const engine = this.store.engine();
    const edits = this.tokens.follow(engine);
    if (edits.length) await this.store.write(engine);
    await this.tokens.show(engine);
    for (const entry of edits) await postEntry(this.store, entry);
    await this.tokens.refresh(engine);
    return engine;
  }

  /**
   * Submits the forms of a dialog. They read `engine`, which may be stale by now.
   * @param {Engine} engine
   * @param {FormDialog} dialog
   * @param {string} label
   * @param {() => void} [prepare]
   */
  async submit(engine, dialog, label, prepare = () => {}) {
    if (!(await dialog.ask(label, this.stamp))) return;
    await this.change(async (fresh, notes) => {
      engine.save = fresh.save;
      prepare();
      /** @type {Roll[]} */
      const rolls = [];
      for (const { form } of dialog.parts.slice(1)) await form.submit();
      const entry = await dialog.form.submit(foundryRoller(rolls));
      fresh.save = engine.save;
      return entry && this.withLosses(fresh, notes, { entry, rolls });
    });
  }

  /** @param {Engine} engine @param {Notes} notes @param {{ entry: Entry, rolls: Roll[] }} result */
  async withLosses(engine, notes, result) {
    const losses = await this.tokens.lossesIn(engine, result.entry);
    if (losses.length) notes.losses[result.entry.id] = losses;
    return { ...result, losses };
  }

  /**
   * `action` is a procedure, or the name of a battle or of one of its actions.
   * @param {Action | string} action
   */
  async act(action) {
    const picked = this.tokens.picked();
    const engine = await this.change(() => {});
    // Otherwise a GM who pressed both would count the round twice.
    if (game.combat?.started && action === engine.menu().eachRound) {
      throw new Stop("refused", TRACKED);
    }
    const { inputs } = engine.prepare(action).action;
    const fill = () => this.tokens.fill(engine, inputs, picked);
    const fixed = fill();
    /** @param {string} name */
    const keysFor = (name) => (Object.hasOwn(fixed, name) ? [fixed[name]].flat() : []);
    const notes = inputs
      .map(({ name, label }) => ({ label, keys: keysFor(name) }))
      .filter(({ keys }) => keys.some((key) => !this.tokens.readFields(key).length))
      .map(({ label, keys }) => ({ label, value: keys.map((it) => engine.unit(it).name).join(", ") }));
    const form = engine.form(action, { fixed, isBrief: typeof action === "string" });
    const dialog = new FormDialog(form, { notes });
    for (const key of Object.keys(fixed).flatMap(keysFor)) {
      const read = this.tokens.readFields(key);
      if (read.length) dialog.add(engine.editor(key), read);
    }
    await this.submit(engine, dialog, "Resolve", fill);
  }

  /** @param {string} key */
  async edit(key) {
    const engine = await this.change(() => {});
    const omit = this.tokens.readFields(key);
    await this.submit(engine, new FormDialog(engine.editor(key), { omit }), "Save");
  }

  /** @param {string} id */
  apply(id) {
    return this.change(async (engine, notes) => {
      const offer = engine.offer(id);
      const external = await this.tokens.external(offer.unit);
      if (!external) return { entry: engine.apply(id) };
      const losses = await this.tokens.damage(external, offer);
      const taken = losses.reduce((sum, { lost }) => sum + lost, 0);
      const entry = engine.apply(id, taken);
      if (entry) notes.losses[entry.id] = losses;
      return { entry };
    });
  }

  undo() {
    return this.change((engine, notes) => {
      const undone = engine.undo();
      if (notes.ticks.includes(undone.id)) {
        for (const combat of Object.keys(notes.rounds)) notes.rounds[combat] -= 1;
      }
      const card = { title: "Undone", says: `${undone.title} is taken back.` };
      const entry = { title: card.title, [undone.public ? "public" : "gm"]: card };
      return { entry, losses: notes.losses[undone.id], sign: 1 };
    });
  }

  sync() {
    return this.change(async () => {
      const names = await this.tokens.sync();
      ui.notifications.info(escapeHtml(`Brought up to date: ${names.join(", ") || "nothing"}.`));
    });
  }

  // Events

  /** @param {HTMLElement} target */
  onClick(target) {
    const { do: verb = "", name = "" } = /** @type {HTMLElement | null} */ (target.closest("[data-do]"))?.dataset ?? {};
    /** @param {(engine: Engine) => Entry | null} work */
    const logged = (work) => this.change((engine) => ({ entry: work(engine) }));
    const work = {
      act: () => this.act(name),
      start: () => this.act(name),
      apply: () => this.apply(name),
      edit: () => this.edit(name),
      reset: () => logged((engine) => engine.reset(name)),
      close: () => logged((engine) => engine.close()),
      undo: () => this.undo(),
      sync: () => this.sync(),
    }[verb];
    return work && this.attempt(work);
  }

  /** @param {HTMLElement} element */
  onMessage(element) {
    const buttons = /** @type {HTMLButtonElement[]} */ ([
      ...element.querySelectorAll(`[data-system="${this.store.tag}"]`),
    ]);
    for (const button of buttons) {
      button.addEventListener("click", () => this.session.controller.onClick(button));
    }
    this.session.buttons.push(...buttons);
    if (buttons.length) this.redraw();
  }

  /**
   * A new round counts once until it is undone, even if the tracker goes back over it.
   * @param {string} combat
   * @param {number} round
   * @param {boolean} isBackwards
   */
  onRound(combat, round, isBackwards) {
    if (!this.readable()?.menu().eachRound) return;
    return this.attempt(() =>
      this.change(async (engine, notes) => {
        const action = engine.menu().eachRound;
        const reached = notes.rounds[combat] ?? (isBackwards ? round + 1 : 1);
        notes.rounds = { [combat]: Math.max(reached, isBackwards ? 0 : round) };
        if (!action || isBackwards || round <= reached) return this.store.write(engine, notes);
        /** @type {Roll[]} */
        const rolls = [];
        const entry = await engine.act(action, {}, foundryRoller(rolls));
        notes.ticks.push(entry.id);
        return this.withLosses(engine, notes, { entry, rolls });
      }),
    );
  }

  /** The engine, or null. A save that cannot be read is reported when the GM next acts. */
  readable() {
    try {
      return this.store.engine();
    } catch (error) {
      if (error instanceof Stop) return null;
      throw error;
    }
  }

  async redraw() {
    const { panel, buttons } = this.session;
    const engine = (panel || buttons.length) && this.readable();
    if (!engine) return;
    const open = engine.log("gm").flatMap((entry) => entry.offers.filter((it) => !it.isApplied));
    for (const it of buttons) it.disabled = !open.some(({ id }) => id === it.dataset.name);
    const element = panel?.element?.querySelector('[data-section="panel"]');
    if (!element) return;
    await this.tokens.refresh(engine);
    const hasStaleActors = this.tokens.stale().length > 0;
    const { drawn } = this.session;
    if (drawn?.element === element && drawn.save === engine.save && drawn.hasStaleActors === hasStaleActors) return;
    this.session.drawn = { element, save: engine.save, hasStaleActors };
    element.innerHTML = panelHtml(engine, { stamp: this.stamp, hasStaleActors });
  }
}
