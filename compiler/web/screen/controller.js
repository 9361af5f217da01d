/** What the GM's presses do. The shelf is the record, so two windows show the same battle. */
class GmScreen {
  /** `tables` holds each system's roll tables, by its id. */
  static open(campaign, systems, tables) {
    const screen = new GmScreen(new Shelf(campaign), systems, tables);
    addEventListener("storage", () => screen.attempt(() => screen.recall()));
    addEventListener("hashchange", () => screen.draw());
    addEventListener("keydown", (event) => screen.onKey(event));
    screen.recall();
    screen.draw();
  }

  constructor(shelf, systems, tables) {
    Object.assign(this, { shelf, systems, tables, asking: null, dice: null, replaced: null });
    Object.assign(this, { problem: "", fileProblem: "", news: "", showsWholeLog: false });
  }

  recall() {
    this.stopAsking();
    this.system =
      this.systems.find(({ id }) => id === this.shelf.get("-system")) || this.systems[0];
    this.typesDice = this.shelf.get("-dice") === "typed";
    try {
      this.engine = new Engine(this.system, this.shelf.get(this.system.id));
    } catch (error) {
      if (!(error instanceof Runtime.Stop)) throw error;
      this.engine = null;
      this.damage = error.message;
    }
  }

  /** The focus goes to the first of these ids that the page has. */
  draw(...ids) {
    Draw.draw(document.getElementById("screen"), Views.page(this));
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
      if (!(error instanceof Runtime.Stop)) throw error;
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
      this.shelf.set("-system", id);
      this.replaced = null;
      this.recall();
    });
  }

  setTypesDice(isOn) {
    this.typesDice = isOn;
    this.shelf.set("-dice", isOn ? "typed" : "own");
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
      const first = major.filter(
        ({ name, kind, value }) => name === asking.likely || (kind === "number" && !value),
      );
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
    const news = entry && Panels.gist(entry.public || entry.gm);
    return this.keep(news, ...Panels.offerIds(entry), opener);
  }

  /** Stores a change. The focus falls back on the first thing that can now be done. */
  keep(news, ...ids) {
    this.stopAsking();
    this.news = news;
    this.replaced = null;
    this.shelf.set(this.system.id, JSON.stringify(this.engine.save));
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
      if (!(error instanceof Runtime.Stop)) throw error;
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
      return this.keep(says, ...Panels.offerIds(card));
    });
  }

  undo() {
    this.attempt(() => this.keep(`Undone: ${this.engine.undo().title}`, "undo"));
  }

  close() {
    this.attempt(() => this.keep(this.engine.close().title));
  }

  reset(key) {
    this.attempt(() => this.keep(this.engine.reset(key) && "Started afresh", `edit-${key}`));
  }

  // Files

  download() {
    const { id } = this.system;
    const text = this.engine ? JSON.stringify(this.engine.save, null, 2) : this.shelf.get(id);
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
        if (!(error instanceof Runtime.Stop)) throw error;
        throw new Runtime.Stop("save", `${file.name} was not loaded. ${error.message}`);
      }
    }, "fileProblem");
  }

  /** The save in some text, if this page can go on with all of it. */
  playable(text) {
    const save = Save.read(text);
    const system = this.systems.find(({ id }) => id === save.system);
    if (!system) throw new Runtime.Stop("save", `It is for ${save.system}, which this page lacks.`);
    const engine = new Engine(system, save);
    const { warning } = engine.view("gm");
    if (warning) throw new Runtime.Stop("save", warning);
    return save;
  }

  forget() {
    this.attempt(() => this.replace(Save.blank(this.system.id), "Started afresh."));
  }

  replace(save, news) {
    const text = this.shelf.get(save.system);
    this.replaced = { news, text: text === null ? JSON.stringify(Save.blank(save.system)) : text };
    this.shelf.set(save.system, JSON.stringify(save));
    this.shelf.set("-system", save.system);
    this.recall();
  }

  putBack() {
    this.shelf.set(this.system.id, this.replaced.text);
    this.pick(this.system.id);
  }
}
