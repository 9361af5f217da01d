import { Engine } from "../engine/engine.js";
import { blankSave, readSave } from "../engine/save.js";
import { Stop } from "../engine/values.js";
import { Dice } from "./dice.js";
import { draw } from "./dom.js";
import { gist, offerIds } from "./panels.js";
import { tableForm } from "./roll-tables.js";
import { CampaignStorage } from "./storage.js";
import { pageView } from "./views.js";

/** @import { Awaitable, HostForm, Save, System } from "../engine/types.js" */
/** @import { CampaignId, FormRequest, OpenForm, RollTable } from "./types.js" */

/** What the GM's presses do. The storage is the record, so two windows show the same battle. */
export class GmScreen {
  /**
   * `tables` holds each system's roll tables, by its id.
   * @param {CampaignId} campaign
   * @param {System[]} systems
   * @param {Record<string, RollTable[]>} tables
   */
  static open(campaign, systems, tables) {
    const screen = new GmScreen(new CampaignStorage(campaign), systems, tables);
    addEventListener("storage", () => screen.attempt(() => screen.readStorage()));
    addEventListener("hashchange", () => screen.draw());
    addEventListener("keydown", (event) => screen.onKey(event));
    screen.readStorage();
    screen.draw();
    screen.startLinked();
  }

  /** A link can name an encounter to start, as `screen.html#start=the-ford`. */
  startLinked() {
    const id = location.hash.replace(/^#start=/, "");
    const system = this.systems.find(({ encounters }) => encounters.some((it) => it.id === id));
    if (!system) return;
    // A reload must not start it again.
    history.replaceState(null, "", "#");
    this.pick(system.id);
    this.choose(`encounter-${id}`, "battles");
  }

  /** @param {CampaignStorage} storage @param {System[]} systems @param {Record<string, RollTable[]>} tables */
  constructor(storage, systems, tables) {
    this.storage = storage;
    this.systems = systems;
    this.tables = tables;
    this.system = systems[0];
    this.typesDice = this.showsWholeLog = false;
    this.problem = this.fileProblem = this.news = "";
    /** The engine, or why the save cannot be read. @type {Engine | Stop} */
    this.loaded = new Engine(this.system);
    /** @type {OpenForm | null} */
    this.asking = null;
    /** @type {Dice | null} */
    this.dice = null;
    /** The save that a file or a fresh start has just replaced. @type {{ news: string, text: string } | null} */
    this.replaced = null;
  }

  get engine() {
    if (this.loaded instanceof Stop) throw this.loaded;
    return this.loaded;
  }

  readStorage() {
    this.stopAsking();
    this.system = this.systems.find(({ id }) => id === this.storage.get("-system")) || this.systems[0];
    this.typesDice = this.storage.get("-dice") === "typed";
    try {
      this.loaded = new Engine(this.system, this.storage.get(this.system.id));
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.loaded = error;
    }
  }

  /**
   * The focus goes to the first of these ids that the page has.
   * @param {...string} ids
   */
  draw(...ids) {
    draw(/** @type {HTMLElement} */ (document.getElementById("screen")), pageView(this));
    const element = ids.map((id) => document.getElementById(id)).find(Boolean);
    element?.focus();
    /** @type {Partial<HTMLInputElement> | undefined} */ (element)?.select?.();
  }

  /**
   * `work` may give the ids to focus. What the rules refuse becomes a plain message.
   * @param {() => Awaitable<string[] | void>} work
   * @param {"problem" | "fileProblem"} [place]
   */
  async attempt(work, place = "problem") {
    this.problem = this.fileProblem = "";
    /** @type {string[]} */
    let ids = [];
    try {
      ids = (await work()) || [];
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      if (error.kind === "cancelled") return;
      this[place] = error.message;
    }
    this.draw(...ids);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (location.hash === "#players" || this.loaded instanceof Stop) return;
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
    if (event.key === "Escape") this.cancel();
    else if (isUndo && /** @type {HTMLInputElement} */ (event.target).type !== "text") this.undo();
  }

  // Settings

  /** @param {string} id */
  pick(id) {
    this.attempt(() => {
      this.storage.set("-system", id);
      this.replaced = null;
      this.readStorage();
    });
  }

  /** @param {boolean} isOn */
  setTypesDice(isOn) {
    this.typesDice = isOn;
    this.storage.set("-dice", isOn ? "typed" : "own");
    this.draw();
  }

  showWholeLog() {
    this.showsWholeLog = true;
    this.draw();
  }

  // Asking

  /** @param {string} name @param {string} kind */
  choose(name, kind) {
    const verb = kind === "battles" ? "Start" : "Resolve";
    this.ask({ name, verb, opener: `do-${name}` }, () => this.engine.form(name));
  }

  /** @param {string} key */
  edit(key) {
    const resets = Engine.canReset(key) && key;
    const { bar } = this.engine.unit(key);
    const request = { verb: "Change", opener: `edit-${key}`, resets, likely: bar?.field };
    this.ask(request, () => this.engine.editor(key));
  }

  /** @param {RollTable} table */
  rollOn(table) {
    const { name, dice } = table;
    const makeForm = () => (dice ? tableForm(this.engine, table, dice) : this.engine.form(name));
    this.ask({ name, verb: "Roll", opener: `roll-${name}` }, makeForm);
  }

  /**
   * An action with nothing to ask is run at once.
   * @param {FormRequest} request
   * @param {() => HostForm} makeForm
   */
  ask(request, makeForm) {
    this.attempt(() => {
      this.stopAsking();
      const asking = { ...request, form: makeForm() };
      const controls = asking.form.read().sections.flat();
      if (asking.name && !controls.length) return this.resolve(asking);
      this.asking = asking;
      const major = controls.filter(({ isMinor }) => !isMinor);
      const first = major.filter(({ name, kind, value }) => name === asking.likely || (kind === "number" && !value));
      return [...first, ...major].map(({ name }) => `ask-${name}`).concat("submit");
    });
  }

  /** @param {string} name @param {string} text */
  answer(name, text) {
    this.asking?.form.answer(name, text);
    this.draw();
  }

  /** @param {OpenForm} asking */
  submit(asking) {
    this.attempt(() => this.resolve(asking));
  }

  /** @param {OpenForm} openForm */
  async resolve({ form, opener }) {
    this.dice = new Dice(this.typesDice, () => this.draw("dice"));
    const entry = await form.submit(this.dice.roll.bind(this.dice));
    const news = entry ? gist(entry) : "";
    return this.store(news, ...offerIds(entry), opener);
  }

  /**
   * Stores a change. The focus falls back on the first thing that can now be done.
   * @param {string} news
   * @param {...string} ids
   */
  store(news, ...ids) {
    this.stopAsking();
    this.news = news;
    this.replaced = null;
    this.storage.set(this.system.id, JSON.stringify(this.engine.save));
    const { actions, battles } = this.engine.menu();
    return [...ids, ...[...actions, ...battles].map(({ name }) => `do-${name}`)];
  }

  stopAsking() {
    this.dice?.cancel();
    this.asking = this.dice = null;
  }

  cancel() {
    const ids = this.asking ? [this.asking.opener] : [];
    this.stopAsking();
    this.attempt(() => ids);
  }

  // Real dice

  /**
   * The action goes on from here, and draws the page when it next has something to show.
   * @param {(dice: Dice) => void} work
   */
  withDice(work) {
    this.problem = "";
    try {
      if (this.dice) work(this.dice);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.problem = error.message;
    }
    if (this.dice?.question) this.draw(this.problem && "dice");
  }

  // Other changes

  /** @param {string} id @param {number} damage */
  apply(id, damage) {
    this.attempt(() => {
      const says = this.engine.apply(id, damage)?.public?.says ?? "";
      const card = this.engine.log("gm").find((it) => id.startsWith(`${it.id}.`));
      return this.store(says, ...offerIds(card));
    });
  }

  undo() {
    this.attempt(() => this.store(`Undone: ${this.engine.undo().title}`, "undo"));
  }

  close() {
    this.attempt(() => this.store(this.engine.close().title));
  }

  /** @param {string} key */
  reset(key) {
    this.attempt(() => this.store(this.engine.reset(key) ? "Started afresh" : "", `edit-${key}`));
  }

  // Files

  download() {
    const { id } = this.system;
    const text = this.loaded instanceof Stop ? this.storage.get(id) : JSON.stringify(this.engine.save, null, 2);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text ?? ""], { type: "application/json" }));
    link.download = `${id}-save.json`;
    link.click();
  }

  /** @param {HTMLInputElement} input */
  load(input) {
    const file = input.files?.[0];
    // Otherwise picking the same file again would be no change.
    input.value = "";
    if (!file) return;
    this.attempt(async () => {
      try {
        this.replace(this.playable(await file.text()), `Loaded ${file.name}.`);
      } catch (error) {
        if (!(error instanceof Stop)) throw error;
        throw new Stop("save", `${file.name} was not loaded. ${error.message}`);
      }
    }, "fileProblem");
  }

  /**
   * The save in some text, if this page can go on with all of it.
   * @param {string} text
   */
  playable(text) {
    const save = readSave(text);
    const system = this.systems.find(({ id }) => id === save.system);
    if (!system) throw new Stop("save", `It is for ${save.system}, which this page lacks.`);
    const engine = new Engine(system, save);
    const { warning } = engine.view("gm");
    if (warning) throw new Stop("save", warning);
    return save;
  }

  forget() {
    this.attempt(() => this.replace(blankSave(this.system.id), "Started afresh."));
  }

  /** @param {Save} save @param {string} news */
  replace(save, news) {
    const text = this.storage.get(save.system);
    this.replaced = { news, text: text ?? JSON.stringify(blankSave(save.system)) };
    this.storage.set(save.system, JSON.stringify(save));
    this.storage.set("-system", save.system);
    this.readStorage();
  }

  /** @param {string} text */
  putBack(text) {
    this.storage.set(this.system.id, text);
    this.pick(this.system.id);
  }
}
