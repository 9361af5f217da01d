// One system in Foundry: runs its actions one at a time, and keeps the save, the chat and the tokens in step.

import { builtins } from "../engine/builtins.js";
import { Roster } from "../engine/roster.js";
import { Stop } from "../engine/values.js";
import { foundryRoller, postCard, postSecrets } from "./chat.js";
import { FormDialog, isConfirmed } from "./dialog.js";
import { Externals } from "./externals.js";
import { redraw, showPanel } from "./gm-window.js";
import { listen } from "./hooks.js";
import { escapeHtml } from "./html.js";
import { absenceIn, actionsFor, answersFor, answersNaming, entriesFromTokens, pickedTokens } from "./picking.js";
import { actorMakers, placeActors } from "./placing.js";
import { ChangeQueue } from "./queue.js";
import { SealedElsewhere } from "./sealed.js";
import { Store } from "./store.js";
import { Tokens } from "./tokens.js";
import { combatsOf } from "./tracker.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Action, Awaitable, Entry, HostForm, System } from "../engine/types.js" */
/** @import { ActionRequest, Change, Notes, Occasion, Session, Settings } from "./types.js" */

// Each pasted macro makes a controller of its own. Those of one campaign and system share a session.
const SESSIONS = Symbol.for("warcodex");
/** @type {Map<string, Session>} */
const sessions = Reflect.get(globalThis, SESSIONS) ?? new Map();
Reflect.set(globalThis, SESSIONS, sessions);

const TRACKED = "The combat tracker starts each round while a combat is under way. Use that.";
const OVERTAKEN = "Another GM changed the battle meanwhile. Try again.";

/** @param {Engine} engine */
const reminderIn = (engine) => engine.view("gm").battle?.reminder ?? "";

export class Controller {
  /** @param {System} system @param {Settings} settings */
  constructor(system, settings) {
    this.system = system;
    this.stamp = settings.stamp;
    this.build = settings.build;
    this.macros = settings.macros;
    this.alone = settings.alone;
    this.fieldStyle = settings.fieldStyle;
    // What the macro that is about to run was started for.
    /** @type {ActionRequest | undefined} */
    this.request = undefined;
    this.builtins = builtins;
    this.store = new Store(system, settings);
    this.tokens = new Tokens(system, settings);
    this.externals = new Externals(this.tokens);
    const key = `${settings.moduleId}/${system.id}`;
    const shared = sessions.get(key);
    /** @type {Session} */
    this.session = shared ?? { controller: this, panel: null, buttons: [], queue: new ChangeQueue(key) };
    this.session.controller = this;
    sessions.set(key, this.session);
    if (!shared) listen(this.session);
  }

  // What macros call

  /**
   * Runs a procedure that needs no battle. A macro of another build hands over to this one's.
   * @param {Action} action
   * @param {string} [build]
   */
  run(action, build) {
    const { request } = this;
    this.request = undefined;
    return this.attempt(() => {
      if (build === this.build) return this.act(action, request);
      if (!request) return this.runPacked(action.name, {});
      throw new Stop("refused", "The module's files are of two builds. Delete its folder, and copy it in again.");
    });
  }

  /** @param {string} name @param {ActionRequest} request */
  async runPacked(name, request) {
    const uuid = Object.hasOwn(this.macros, name) && this.macros[name];
    const macro = /** @type {Macro.Implementation | null} */ (uuid ? await fromUuid(uuid) : null);
    if (!macro) throw new Stop("refused", `The module has no macro for ${name}.`);
    this.request = request;
    await macro.execute();
  }

  openPanel() {
    return this.attempt(async () => {
      await this.change(() => {}).catch((error) => this.offerToUnseal(error));
      await showPanel(this);
    });
  }

  /** @param {unknown} error */
  async offerToUnseal(error) {
    if (!(error instanceof SealedElsewhere)) throw error;
    const cost = "Each sealed value then goes back to its start, and the log is cleared.";
    if (!(await isConfirmed("Go on here?", `${error.message} Go on without them? ${cost}`))) throw error;
    await this.session.queue.add(() => this.store.dropSealed());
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
    const done = this.session.queue.add(async () => {
      const notes = this.store.notes();
      const engine = await this.catchUp(notes);
      const before = this.store.engine();
      const { entry, rolls, losses = [], sign = -1, isForAll } = (await work(engine, notes)) ?? {};
      if (!entry) return engine;
      // Dice that are entered by hand can outlast a turn in the queue.
      if (this.store.engine().save !== before.save) throw new Stop("refused", OVERTAKEN);
      await this.store.write(engine, notes);
      try {
        await postCard(this.store, entry, rolls, isForAll);
      } finally {
        await this.externals.settle(losses, sign);
        await this.tokens.show(engine);
      }
      const reminder = reminderIn(engine);
      const isNews = reminder && reminder !== reminderIn(before);
      await postSecrets(this.store, entry, isNews ? reminder : "");
      return engine;
    });
    return done.finally(() => this.redraw());
  }

  /** The engine, once it and the tokens agree. @param {Notes} notes */
  async catchUp(notes) {
    const engine = this.store.engine();
    const edits = this.tokens.follow(engine);
    if (edits.length) await this.store.write(engine);
    await this.tokens.show(engine);
    for (const entry of edits) await postSecrets(this.store, entry);
    await this.externals.refresh(engine, notes);
    return engine;
  }

  /**
   * Submits the forms of a dialog, unless it is closed. They read `engine`, which may be stale by now.
   * @param {Engine} engine
   * @param {FormDialog<HostForm>} dialog
   * @param {string} label
   * @param {(notes: Notes) => void} [prepare]
   * @param {boolean} [isStart]
   */
  async submit(engine, dialog, label, prepare = () => {}, isStart = false) {
    if (!(await dialog.ask(label, this.stamp))) return false;
    await this.change(async (fresh, notes) => {
      engine.save = fresh.save;
      prepare(notes);
      /** @type {Roll[]} */
      const rolls = [];
      for (const { form } of dialog.parts.slice(1)) await form.submit();
      const entry = await dialog.form.submit(foundryRoller(rolls));
      fresh.save = engine.save;
      if (!entry || !isStart) return entry && this.withLosses(fresh, notes, { entry, rolls });
      // The next battle's own units have the same keys as the last one's.
      const players = Object.fromEntries(Object.entries(notes.players).filter(([key]) => !Roster.isBattles(key)));
      Object.assign(notes, { scene: canvas.scene?.id ?? "", rounds: {}, starts: [...notes.starts, entry.id], players });
      return { entry, rolls };
    });
    return true;
  }

  /** @param {Engine} engine @param {Notes} notes @param {{ entry: Entry, rolls: Roll[] }} result */
  async withLosses(engine, notes, result) {
    const losses = await this.externals.lossesIn(engine, result.entry);
    if (losses.length) notes.losses[result.entry.id] = losses;
    return { ...result, losses };
  }

  /**
   * `action` is a procedure, or the name of a battle or of one of its actions.
   * @param {Action | string} action
   * @param {ActionRequest} [request]
   */
  async act(action, { picked = pickedTokens(), given = {}, answers = {} } = {}) {
    const engine = await this.change(() => {});
    // Otherwise a GM who pressed both would count the round twice.
    if (action === engine.menu().eachRound && combatsOf(engine, this.tokens, this.store.notes()).length) {
      throw new Stop("refused", TRACKED);
    }
    const { starts, action: prepared } = engine.prepare(action);
    const { inputs } = prepared;
    const open = inputs.filter(({ name }) => !Object.hasOwn(given, name));
    /** @param {Notes} notes */
    const fill = (notes) => ({ ...entriesFromTokens(this, engine, notes, open, picked), ...given });
    const fixed = fill(this.store.notes());
    /** @param {string} name */
    const keysFor = (name) => (Object.hasOwn(fixed, name) ? [fixed[name]].flat() : []);
    const notes = inputs
      .map(({ name, label }) => ({ label, keys: keysFor(name) }))
      .filter(({ keys }) => keys.some((key) => !this.externals.readFields(key).length))
      .map(({ label, keys }) => ({ label, value: keys.map((it) => engine.unit(it).name).join(", ") }));
    const form = engine.form(action, { fixed, isBrief: typeof action === "string" });
    for (const [name, text] of Object.entries({ ...answersFor(engine, action, given), ...answers }))
      form.answer(name, text);
    /** @type {FormDialog<HostForm>} */
    const dialog = new FormDialog(form, { notes });
    for (const key of Object.keys(fixed).flatMap(keysFor)) {
      const read = this.externals.readFields(key);
      if (read.length) dialog.add(engine.editor(key), [...read, "name"]);
    }
    const hint = starts ? "" : absenceIn(engine, inputs, fixed);
    return this.submit(engine, dialog, "Resolve", fill, Boolean(starts)).catch((error) => {
      throw hint && error instanceof Stop ? new Stop(error.kind, `${error.message} ${hint}`) : error;
    });
  }

  /**
   * Runs the first action that the rules name for an occasion, and that can take this actor now.
   * @param {Actor.Implementation} actor
   * @param {Occasion} occasion
   * @param {Record<string, string>} [answers]
   * @param {Actor.Implementation} [other] One who takes part, such as the hero who struck.
   */
  async actFor(actor, occasion, answers = {}, other = undefined) {
    const engine = await this.change(() => {});
    // The targets of a damage card are the armies themselves.
    const picked = occasion === "onTurn" ? pickedTokens().slice(1) : [];
    const found = this.actionFor(engine, actor, occasion);
    if (found) {
      const naming = other && (await answersNaming(this, engine, found.name, other));
      return this.act(found.name, { picked, given: found.given, answers: { ...naming, ...answers } });
    }
    const alone = this.tokens.actionsOf(actor, occasion).find((name) => Object.hasOwn(this.macros, name));
    if (!this.tokens.keyOfActor(actor)) throw new Stop("refused", `Put ${actor.name} on this scene first.`);
    if (!alone) throw new Stop("refused", `The rules give ${actor.name} no such action now. Is it in a battle?`);
    await this.runPacked(alone, { picked: [[{ actor, name: actor.name }]], answers });
  }

  /** @param {Engine} engine @param {Actor.Implementation} actor @param {Occasion} occasion */
  actionFor(engine, actor, occasion) {
    const key = this.tokens.keyOfActor(actor);
    const [found] = key ? actionsFor(engine, key, this.tokens.actionsOf(actor, occasion)) : [];
    return key && found ? { ...found, key } : null;
  }

  /** @param {string} key */
  takeTurn(key) {
    const actor = this.tokens.placed().get(key);
    if (!actor) throw new Stop("refused", "That army is not on this scene.");
    return this.actFor(actor, "onTurn");
  }

  async startAfresh() {
    const question = `This deletes the journal “${this.store.name}”: the battle, every unit's state and the log.`;
    if (!(await isConfirmed("Start afresh?", `${question} It cannot be undone.`))) return;
    await this.session.queue.add(() => this.store.erase());
    await this.change(() => {});
  }

  /** @param {string} key */
  async edit(key) {
    const engine = await this.change(() => {});
    const omit = this.externals.readFields(key);
    await this.submit(engine, new FormDialog(engine.editor(key), { omit }), "Save");
  }

  /** @param {string} id */
  apply(id) {
    return this.change(async (engine, notes) => {
      const offer = engine.offer(id);
      const external = await this.externals.find(offer.unit);
      if (!external) return { entry: engine.apply(id) };
      const losses = await this.externals.damage(external, offer);
      const taken = losses.reduce((sum, { lost }) => sum + lost, 0);
      const entry = engine.apply(id, taken);
      if (entry) notes.losses[entry.id] = losses;
      return { entry };
    });
  }

  undo() {
    return this.change((engine, notes) => {
      const undone = engine.undo();
      delete notes.awards[undone.id];
      notes.starts = notes.starts.filter((id) => id !== undone.id);
      if (notes.ticks.includes(undone.id)) {
        for (const combat of Object.keys(notes.rounds)) notes.rounds[combat] -= 1;
      }
      const card = { title: "Undone", says: `${undone.title} is taken back.` };
      const entry = { title: card.title, [undone.public ? "public" : "gm"]: card };
      return { entry, losses: notes.losses[undone.id], sign: 1 };
    });
  }

  /**
   * Starts an encounter, and then gives each of its armies a token.
   * @param {string} name
   */
  async deploy(name) {
    const engine = await this.change(() => {});
    const placed = this.tokens.placed();
    const keys = (engine.prepare(name).encounter?.built ?? []).filter((key) => !placed.has(key));
    const makers = await actorMakers(this.tokens, keys);
    if (makers && (await this.act(name, { picked: [] }))) await placeActors(makers);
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

  redraw() {
    return redraw(this);
  }
}
