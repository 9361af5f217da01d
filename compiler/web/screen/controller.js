import { Engine } from "../engine/engine.js";
import { blankSave, readSave } from "../engine/save.js";
import { Stop, UNIT } from "../engine/values.js";
import { bulletinOf } from "./bulletin.js";
import { Chances } from "./chances.js";
import { Dice, purposeOf } from "./dice.js";
import { drawPage } from "./dom.js";
import { Drafts } from "./drafts.js";
import { answersToPick, formFor, openerOf } from "./opening.js";
import { gist, offerIds } from "./panels.js";
import { PlayersWindows } from "./players.js";
import { ignoreDoublePresses } from "./presses.js";
import { CampaignStorage } from "./storage.js";
import { pageView } from "./views.js";

/** @import { Awaitable, Roller, Save, System } from "../engine/types.js" */
/** @import { Press } from "../widgets/field.js" */
/** @import { Answers, CampaignId, DiceDraft, Extras, FormRequest, OpenForm, Pictures } from "./types.js" */

// What another window stores under these keys changes nothing in this one.
const UNHEEDED = /\/(drafts|page)(@|$)/;

/** What the GM's presses do. The storage is the record, so two windows show the same battle. */
export class GmScreen {
  /**
   * @param {CampaignId} campaign
   * @param {System[]} systems
   * @param {Record<string, Extras>} extras
   * @param {Pictures} pictures
   * @param {string} playersScript
   */
  static open(campaign, systems, extras, pictures, playersScript) {
    // A television may have this address as a bookmark, and must not be shown the GM's view.
    if (location.hash === "#players") return drawPage("Press “Players' view” on the GM's screen.");
    const screen = new GmScreen(new CampaignStorage(campaign), systems, extras, pictures, playersScript);
    ignoreDoublePresses();
    addEventListener("storage", ({ key }) => UNHEEDED.test(key ?? "") || screen.resume(screen.asking));
    addEventListener("message", (event) => screen.players.hear(event));
    addEventListener("resize", () => screen.draw());
    addEventListener("keydown", (event) => screen.onKey(event));
    screen.readStorage();
    screen.resume(screen.drafts.read().open);
    screen.startLinked();
    return screen;
  }

  /** A link can name an encounter to start, as `screen.html#start=the-ford`. */
  startLinked() {
    const id = location.hash.replace(/^#start=/, "");
    const system = this.systems.find(({ encounters }) => encounters.some((it) => it.id === id));
    if (!system) return;
    // A reload must not start it again.
    history.replaceState(null, "", "#");
    this.pick(system.id);
    this.ask({ kind: "battles", name: `encounter-${id}` });
  }

  /**
   * @param {CampaignStorage} storage
   * @param {System[]} systems
   * @param {Record<string, Extras>} extras
   * @param {Pictures} pictures
   * @param {string} playersScript
   */
  constructor(storage, systems, extras, pictures, playersScript) {
    this.players = new PlayersWindows(playersScript, () => this.bulletin());
    this.chances = new Chances(() => drawPage(pageView(this)));
    this.pictures = pictures;
    this.storage = storage;
    this.systems = systems;
    this.allExtras = extras;
    this.system = systems[0];
    this.typesDice = this.showsWholeLog = false;
    this.problem = this.fileProblem = this.news = this.copied = "";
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

  get extras() {
    return this.allExtras[this.system.id];
  }

  get drafts() {
    return new Drafts(this.storage, this.system.id);
  }

  /**
   * Goes on from what is stored, with a form open as it was, if it still can be.
   * @param {FormRequest | null} request
   */
  resume(request) {
    const { system } = this;
    this.readStorage();
    try {
      if (request && system === this.system) this.asking = this.opened(request);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
    }
    this.draw();
    const { dice } = this.drafts.read();
    if (dice?.request && system === this.system) this.resumeDice(dice.request, dice);
  }

  /** Runs the action again, as far as the dice that were being typed. @param {FormRequest} request @param {DiceDraft} draft */
  resumeDice(request, draft) {
    this.drafts.write({ dice: null });
    this.attempt(() => this.resolve(this.opened(request, draft.answers), draft));
  }

  readStorage() {
    this.dice?.cancel();
    this.asking = this.dice = null;
    this.system = this.systems.find(({ id }) => id === this.storage.get("-system")) || this.systems[0];
    this.typesDice = this.storage.get("-dice") === "typed";
    try {
      this.loaded = new Engine(this.system, this.storage.get(this.system.id));
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.loaded = error;
    }
    this.players.tell();
  }

  bulletin() {
    try {
      return bulletinOf(this.engine, this.extras, this.pictures);
    } catch (error) {
      // The GM's own view says what went wrong.
      if (!(error instanceof Stop)) throw error;
      return null;
    }
  }

  /**
   * The focus goes to the first of these ids that the page has.
   * @param {...string} ids
   */
  draw(...ids) {
    drawPage(pageView(this));
    requestAnimationFrame(() => this.loaded instanceof Stop || this.chances.update(this.loaded, this.asking));
    const id = ids.find((it) => {
      const found = document.getElementById(it);
      return found && (found.checkVisibility?.() ?? true) && !Reflect.get(found, "disabled");
    });
    const element = id ? document.getElementById(id) : null;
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
    if (this.loaded instanceof Stop) return;
    if (event.key === "Escape") return this.cancel(true);
    const letter = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    // In a text box these keys undo typing, and elsewhere in a form they do nothing.
    if ((letter !== "z" && letter !== "y") || Reflect.get(event.target ?? {}, "type") === "text") return;
    event.preventDefault();
    if (this.asking || this.dice?.question) return;
    if (letter === "y" || event.shiftKey) this.redo();
    else this.undo();
  }

  // Settings

  /** @param {string} id */
  pick(id) {
    this.attempt(() => {
      this.stopAsking();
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

  showPlayers() {
    const blocked = "This browser kept the players' window from opening. Allow pop-ups for this page.";
    this.attempt(() => void (this.players.open() || Stop.refuse(blocked)), "fileProblem");
  }

  showWholeLog() {
    this.showsWholeLog = true;
    this.draw();
  }

  // Asking

  /**
   * @param {FormRequest} request
   * @param {Answers} [answers]
   * @param {Engine} [engine]
   * @returns {OpenForm}
   */
  opened({ kind, name }, answers = this.drafts.answersTo({ kind, name }), engine = this.engine) {
    const form = formFor(engine, { kind, name }, this.extras.tables);
    for (const answer of answers) form.answer(...answer);
    form.read();
    return { kind, name, form, answers, isResumed: answers.length > 0 };
  }

  /**
   * An action with nothing to ask is run at once. A tap in the field also `picks` a unit for one input.
   * @param {FormRequest} request
   * @param {{ picks?: [input: string, key: string], isAtOnce?: boolean }} [options]
   */
  ask(request, { picks, isAtOnce = false } = {}) {
    this.attempt(() => {
      this.stopAsking();
      const asking = this.opened(request, picks && []);
      if (picks) asking.answers = answersToPick(asking.form, ...picks);
      const { sections, problem } = asking.form.read();
      const controls = sections.flat();
      if (request.kind !== "edit" && (!controls.length || (isAtOnce && !problem))) return this.resolve(asking);
      this.asking = asking;
      this.drafts.write({ open: request });
      if (picks) this.drafts.keep(request, asking.answers);
      const major = controls.filter(({ isMinor }) => !isMinor);
      const bar = request.kind === "edit" && this.engine.unit(request.name).bar?.field;
      const first = major.filter(({ name, kind, value }) => name === bar || (kind === "number" && (picks || !value)));
      return [...first, ...major].map(({ name }) => `ask-${name}`).concat("submit");
    });
  }

  /** @param {Press} press */
  press({ tap, set, edit, isAtOnce }) {
    if (tap) this.ask({ kind: "actions", name: tap[0] }, { picks: [tap[1], tap[2]], isAtOnce });
    else if (edit) this.ask({ kind: "edit", name: edit });
    else if (set) this.attempt(() => void this.store(this.engine.edit(set[0], { [set[1]]: set[2] })?.title ?? ""));
  }

  /** @param {...Answers[number]} answers */
  answer(...answers) {
    const { asking } = this;
    if (!asking) return;
    for (const [name, text] of answers) {
      asking.form.answer(name, text);
      if (asking.answers.at(-1)?.[0] === name) asking.answers.pop();
      asking.answers.push([name, text]);
    }
    this.drafts.keep(asking, asking.answers);
    this.draw();
  }

  /** @param {OpenForm} asking */
  startOver({ kind, name }) {
    this.drafts.keep({ kind, name });
    this.ask({ kind, name });
  }

  /** @param {OpenForm} asking */
  submit(asking) {
    this.attempt(() => this.resolve(asking));
  }

  /** @param {OpenForm} asking @param {DiceDraft} [draft] The dice to go on from. */
  async resolve(asking, draft) {
    const { kind, name, form, answers } = asking;
    /** @param {Roller} roller */
    const rehearse = (roller) =>
      this.opened(asking, answers, new Engine(this.system, this.engine.save)).form.submit(roller);
    const left = draft ?? this.drafts.read().dice;
    const dice = new Dice(this.typesDice, (context) => purposeOf(context, this.system, this.extras.titles), {
      rehearse,
      onAsk: () => this.draw("dice"),
      onChange: (typing) => this.drafts.write({ dice: { ...typing, request: { kind, name }, answers } }),
    });
    if (left) dice.goOnFrom(draft ? left : { ...left, given: [] });
    this.dice = dice;
    const entry = await form.submit(dice.roll.bind(dice));
    // If the battle has changed so that those dice are enough, the GM has still not asked for this.
    if (draft && !dice.hasAsked) return this.resume(this.asking);
    if (kind === "battles") this.drafts.noteStart(this.listsInBattle());
    else this.drafts.keep(asking);
    return this.store(entry ? gist(entry) : "", ...offerIds(entry), openerOf(asking));
  }

  /** The keys in each of the battle's lists of units. */
  listsInBattle() {
    const unit = this.engine.battleIn(this.engine.roster())?.unit;
    const lists = unit?.[UNIT].kind.fields.filter((it) => it.type === "unit" && it.items && !it.role) ?? [];
    /** @param {string} name @returns {string[]} */
    const keysIn = (name) => unit?.[name].map((/** @type {typeof unit} */ it) => it?.[UNIT].key);
    return Object.fromEntries(lists.map(({ name }) => [name, keysIn(name)]).filter(([, keys]) => keys.length));
  }

  /**
   * Stores a change. The focus falls back on the first thing that can now be done.
   * @param {string} news
   * @param {...string} ids
   */
  store(news, ...ids) {
    this.stopAsking();
    if (this.drafts.read().dice) this.drafts.write({ dice: null });
    this.news = news;
    this.copied = "";
    this.replaced = null;
    this.storage.set(this.system.id, JSON.stringify(this.engine.save));
    this.players.tell();
    const { actions, battles } = this.engine.menu();
    return [...ids, ...[...actions, ...battles].map(({ name }) => `do-${name}`)];
  }

  stopAsking() {
    const { dice } = this.drafts.read();
    if (this.asking || dice?.request) this.drafts.write({ open: null, dice: dice && { ...dice, request: null } });
    this.dice?.cancel();
    this.asking = this.dice = null;
  }

  /** Escape is easily pressed by mistake, so it `keeps` what was typed. */
  cancel(keeps = false) {
    const { asking } = this;
    if (asking && !keeps) this.drafts.keep(asking);
    if (!keeps) this.drafts.write({ dice: null });
    this.stopAsking();
    this.attempt(() => (asking ? [openerOf(asking)] : []));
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

  /** @param {number} id */
  applyAll(id) {
    this.attempt(() => this.store(gist(this.engine.applyAll(id))));
  }

  undo() {
    this.attempt(() => this.store(`Undone: ${this.engine.undo().title}`, "undo", "redo"));
  }

  redo() {
    this.attempt(() => this.store(`Redone: ${this.engine.redo().title}`, "redo", "undo"));
  }

  /** @param {string} text @param {string} id Of its button. */
  async copy(text, id) {
    try {
      await navigator.clipboard.writeText(text);
      this.copied = id;
      this.draw();
    } catch {
      prompt("This browser keeps the page from its clipboard. Copy this:", text);
    }
  }

  close() {
    this.attempt(() => this.store(this.engine.close().title));
  }

  /** @param {string} key */
  reset(key) {
    this.drafts.keep({ kind: "edit", name: key });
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
    // What has only been put right is told once the save is loaded.
    if (warning !== engine.news.join(" ")) throw new Stop("save", warning);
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
