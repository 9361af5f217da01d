import { Engine } from "../engine/engine.js";
import { blankSave, readSave } from "../engine/save.js";
import { Stop } from "../engine/values.js";
import { Dice } from "./dice.js";
import { draw } from "./dom.js";
import { gist, offerIds } from "./panels.js";
import { tableForm } from "./roll-tables.js";
import { CampaignStorage } from "./storage.js";
import { pageView } from "./views.js";

/** What the GM's presses do. The storage is the record, so two windows show the same battle. */
export class GmScreen {
  /** `tables` holds each system's roll tables, by its id. */
  static open(campaign, systems, tables) {
    const screen = new GmScreen(new CampaignStorage(campaign), systems, tables);
    addEventListener("storage", () => screen.attempt(() => screen.readStorage()));
    addEventListener("hashchange", () => screen.draw());
    addEventListener("keydown", (event) => screen.onKey(event));
    screen.readStorage();
    screen.draw();
  }

  constructor(storage, systems, tables) {
    Object.assign(this, { storage, systems, tables, asking: null, dice: null, replaced: null });
    Object.assign(this, { problem: "", fileProblem: "", news: "", showsWholeLog: false });
  }

  readStorage() {
    this.stopAsking();
    this.system = this.systems.find(({ id }) => id === this.storage.get("-system")) || this.systems[0];
    this.typesDice = this.storage.get("-dice") === "typed";
    try {
      this.engine = new Engine(this.system, this.storage.get(this.system.id));
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.engine = null;
      this.damage = error.message;
    }
  }

  /** The focus goes to the first of these ids that the page has. */
  draw(...ids) {
    draw(document.getElementById("screen"), pageView(this));
    const element = ids.map((id) => document.getElementById(id)).find(Boolean);
    if (element) element.focus();
    if (element && element.select) element.select();
  }

  /** `work` may give the ids to focus. What the rules refuse becomes a plain message. */
  async attempt(work, place = "problem") {
    this.problem = this.fileProblem = "";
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

  onKey(event) {
    if (location.hash === "#players" || !this.engine) return;
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
    if (event.key === "Escape") this.cancel();
    else if (isUndo && event.target.type !== "text") this.undo();
  }

  // Settings

  pick(id) {
    this.attempt(() => {
      this.storage.set("-system", id);
      this.replaced = null;
      this.readStorage();
    });
  }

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

  choose(name, kind) {
    const verb = kind === "battles" ? "Start" : "Resolve";
    this.ask({ name, verb, opener: `do-${name}` }, () => this.engine.form(name));
  }

  edit(key) {
    const resets = Engine.canReset(key) && key;
    const { bar } = this.engine.unit(key);
    const asking = { verb: "Change", opener: `edit-${key}`, resets, likely: bar && bar.field };
    this.ask(asking, () => this.engine.editor(key));
  }

  rollOn(table) {
    const { name } = table;
    this.ask({ name, opener: `roll-${name}` }, () => tableForm(this.engine, table));
  }

  /** An action with nothing to ask is run at once. */
  ask(asking, makeForm) {
    this.attempt(() => {
      this.stopAsking();
      asking.form = makeForm();
      const controls = [].concat(...asking.form.read().sections);
      if (asking.name && !controls.length) return this.resolve(asking);
      this.asking = asking;
      const major = controls.filter(({ isMinor }) => !isMinor);
      const first = major.filter(({ name, kind, value }) => name === asking.likely || (kind === "number" && !value));
      return [...first, ...major].map(({ name }) => `ask-${name}`).concat("submit");
    });
  }

  answer(name, text) {
    this.asking.form.answer(name, text);
    this.draw();
  }

  submit() {
    this.attempt(() => this.resolve(this.asking));
  }

  async resolve({ form, opener }) {
    this.dice = new Dice(this.typesDice, () => this.draw("dice"));
    const entry = await form.submit(this.dice.roll.bind(this.dice));
    const news = entry && gist(entry.public || entry.gm);
    return this.store(news, ...offerIds(entry), opener);
  }

  /** Stores a change. The focus falls back on the first thing that can now be done. */
  store(news, ...ids) {
    this.stopAsking();
    this.news = news;
    this.replaced = null;
    this.storage.set(this.system.id, JSON.stringify(this.engine.save));
    const { actions, battles } = this.engine.menu();
    return [...ids, ...[...actions, ...battles].map(({ name }) => `do-${name}`)];
  }

  stopAsking() {
    if (this.dice) this.dice.cancel();
    this.asking = this.dice = null;
  }

  cancel() {
    const ids = this.asking ? [this.asking.opener] : [];
    this.stopAsking();
    this.attempt(() => ids);
  }

  // Real dice

  typeDice(text) {
    this.dice.question.text = text;
  }

  /** The action goes on from here, and draws the page when it next has something to show. */
  withDice(work) {
    this.problem = "";
    try {
      work(this.dice);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.problem = error.message;
    }
    if (this.dice.question) this.draw(this.problem && "dice");
  }

  enterDice() {
    this.withDice((dice) => dice.answer());
  }

  pressFace(face) {
    this.withDice((dice) => dice.add(face));
  }

  rollTheRest() {
    this.withDice((dice) => dice.rollTheRest());
  }

  // Other changes

  apply(id, damage) {
    this.attempt(() => {
      const { says } = this.engine.apply(id, damage).public;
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

  reset(key) {
    this.attempt(() => this.store(this.engine.reset(key) && "Started afresh", `edit-${key}`));
  }

  // Files

  download() {
    const { id } = this.system;
    const text = this.engine ? JSON.stringify(this.engine.save, null, 2) : this.storage.get(id);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = `${id}-save.json`;
    link.click();
  }

  load(input) {
    const [file] = input.files;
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

  /** The save in some text, if this page can go on with all of it. */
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

  replace(save, news) {
    const text = this.storage.get(save.system);
    this.replaced = { news, text: text === null ? JSON.stringify(blankSave(save.system)) : text };
    this.storage.set(save.system, JSON.stringify(save));
    this.storage.set("-system", save.system);
    this.readStorage();
  }

  putBack() {
    this.storage.set(this.system.id, this.replaced.text);
    this.pick(this.system.id);
  }
}
