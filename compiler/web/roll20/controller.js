// One command of the GM's, in one system. It works on a copy of the store, and gathers its replies,
// so that a command which stops part way changes nothing and posts nothing but the reason.

import { flat, has } from "../engine/data.js";
import { Engine } from "../engine/engine.js";
import { Stop } from "../engine/values.js";
import { dropdownQuery, textQuery, writeAnswer, writeCommand } from "./command.js";
import { actionButton, controlRows, readAnswers } from "./forms.js";
import {
  alert,
  battleHtml,
  button,
  buttons,
  card,
  div,
  heading,
  hint,
  newsHtml,
  part,
  row,
  unitsHtml,
  workingHtml,
} from "./html.js";
import { isTrackingRounds } from "./table.js";
import { Tokens } from "./tokens.js";

/** @import { Entry, MenuItem, Offer, Roller } from "../engine/types.js" */
/** @import { Answer, Game, Part, Store } from "./types.js" */

/** @type {Roller} */
export const roller = (count, sides) => Array.from({ length: count }, () => randomInteger(sides));

/** What can be run as `!warcodex <verb> <system> <name>`. Each is a method of the controller. */
export const VERBS = "menu show form do apply edit reset undo log close link unlink".split(" ");

export class Controller {
  /** @param {Store} store @param {Game} game @param {Roll20Object[]} selected */
  constructor(store, { system, stamp, reads }, selected) {
    const saved = has(store.saves, system.id) ? store.saves[system.id] : null;
    this.store = store;
    this.system = system;
    this.stamp = stamp;
    this.selected = selected;
    /** @type {string[]} */
    this.replies = [];
    /** @type {string[]} */
    this.remarks = [];
    this.engine = new Engine(system, saved);
    this.tokens = new Tokens(store, this.engine, reads);
  }

  /** @param {string} verb @param {string} name @param {Answer[]} answers */
  async run(verb, name, answers) {
    if (verb === "do" && name === this.engine.menu().eachRound && isTrackingRounds()) {
      // Otherwise a GM who pressed both would count the round twice.
      throw new Stop("input", "The turn tracker's Round entry starts each round. Use that.");
    }
    // Undo is meant for what the GM last did, not for a bar that a player has since edited.
    if (verb !== "undo") this.remarks = this.tokens.follow();
    // No verb takes more than `do` does.
    await this[/** @type {"do"} */ (verb)](name, answers);
    return this.finish();
  }

  barsEdited() {
    this.remarks = this.tokens.follow({ onlyBuilt: true });
    return this.finish();
  }

  async roundBegan() {
    const { eachRound } = this.engine.menu();
    if (!eachRound) return [];
    this.remarks = this.tokens.follow();
    await this.do(eachRound, []);
    return this.finish();
  }

  /** @param {number} damage */
  offerRoll(damage) {
    const offers = this.damageButtons(this.engine, damage);
    if (offers) this.whisper(`${damage} damage rolled`, offers);
    return this.replies;
  }

  /**
   * Offers a roll to each legal action that asks for a number called `damage`.
   * @param {Engine} engine The GM's, or a player's.
   * @param {number} damage
   */
  damageButtons(engine, damage) {
    /** @param {MenuItem} menuItem */
    const takesDamage = ({ name }) =>
      engine.prepare(name).action.inputs.some((it) => it.name === "damage" && it.type === "int" && !it.items);
    const offers = engine
      .menu()
      .actions.filter(takesDamage)
      .map(({ name, title }) => button(`${title}…`, `${this.command("form", name)} --damage ${damage}`, true));
    return offers.length > 0 && hint("A critical hit's extra dice are not counted.") + buttons(offers);
  }

  /** @param {Roll20Object} token */
  offerLink(token) {
    const unit = this.tokens.original(token);
    if (!unit) return [];
    const link = button("Link it", `${this.command("link", unit.key)} ${writeAnswer(["token", token.id])}`, true);
    this.whisper(
      "A token was copied",
      alert(`The copy does not stand for ${unit.name} until it is linked.`),
      buttons([link]),
    );
    return this.replies;
  }

  finish() {
    this.tokens.write();
    this.store.saves[this.system.id] = this.engine.save;
    if (this.remarks.length) this.whisper("Token bars", ...this.remarks.map((it) => alert(it)));
    return this.replies;
  }

  // Replies

  /** @param {string} title @param {...Part} parts */
  whisper(title, ...parts) {
    this.replies.push(`/w gm ${card(title, ...parts)}`);
  }

  /** @param {string} verb @param {...string} words */
  command(verb, ...words) {
    return writeCommand([verb, this.system.id, ...words]);
  }

  /** @param {MenuItem[]} actions @param {boolean} [isMain] */
  actionButtons(actions, isMain = true) {
    return buttons(actions.map((it) => actionButton(this.engine, it, isMain)));
  }

  undoButton() {
    return this.engine.save.log.length > 0 && button("Undo", this.command("undo"));
  }

  /** Every whisper of a change ends in what can be done next. */
  nextSteps() {
    const { battle } = this.engine.view("gm");
    return [
      battle ? newsHtml(battle) : "",
      this.actionButtons(this.engine.menu().actions),
      buttons([this.undoButton(), button("Menu", this.command("menu"))]),
    ].join("");
  }

  /** @param {Offer} offer */
  offerRow({ id, name, damage, type }) {
    const apply = this.command("apply", id);
    const other = textQuery(`Damage that ${name} takes`, damage);
    const choices = [
      button("Apply", apply, true),
      button("Half", `${apply} --damage ${Math.floor(damage / 2)}`),
      button("Other…", `${apply} --damage ${other}`),
    ];
    return row(part("offer", `${name}: ${damage} ${type}`.trim()), choices.join(" "));
  }

  /**
   * Posts an entry of the log: one card for the table, and one for the GM.
   * @param {Entry | null} entry
   * @param {string} [note] For the GM.
   */
  tell(entry, note = "") {
    if (!entry) return this.whisper("Nothing changed", this.nextSteps());
    if (entry.public) this.replies.push(card(entry.title, workingHtml(entry.public)));
    const offers = entry.offers.map((it) => this.offerRow(it));
    this.whisper(entry.title, hint(note), entry.gm && workingHtml(entry.gm), ...offers, this.nextSteps());
  }

  // Verbs

  menu() {
    const { battle, others, warning } = this.engine.view("gm");
    const { actions, battles, procedures } = this.engine.menu();
    /** @param {string} key */
    const editButton = (key) => button("Edit", this.command("edit", key));
    /** @param {string} label @param {MenuItem[]} list @param {boolean} isMain */
    const section = (label, list, isMain) => list.length && heading(label) + this.actionButtons(list, isMain);
    const choices = this.tokens.choices();
    const unit = choices.length && dropdownQuery("The token stands for", choices);
    this.whisper(
      this.system.name,
      alert(warning),
      battle && battleHtml(battle, editButton) + newsHtml(battle),
      section("Actions", actions, true),
      section("Start a battle", battles, true),
      unitsHtml(battle ? "Not in this battle" : "In play", others, editButton),
      section("Single rolls", procedures, false),
      heading("More"),
      buttons([
        this.undoButton(),
        button("Log", this.command("log")),
        battle && button("Show players", this.command("show")),
        battle && button("Players", this.command("players")),
        this.engine.save.battle && button("Put battle away", this.command("close")),
        unit && button("Link token", `${this.command("link")} ${unit}`),
        button("Set-up", writeCommand(["setup"])),
        button("Help", writeCommand(["help"])),
      ]),
      hint(`Stamp ${this.stamp}`),
    );
  }

  /** The battle as the players may see it. @param {...Part} more */
  publicCard(...more) {
    const { battle } = this.engine.view("public");
    return card(this.system.name, battle ? battleHtml(battle) : hint("No battle is under way."), ...more);
  }

  show() {
    this.replies.push(this.publicCard());
  }

  /**
   * An action's form, with what the selected tokens and the answers fill in.
   * @param {string} name
   * @param {Answer[]} answers
   */
  async filled(name, answers) {
    const { inputs } = this.engine.prepare(name).action;
    const fixed = await this.tokens.entries(this.selected, inputs, answers);
    const form = this.engine.form(name, { fixed });
    const fromTokens = inputs
      .filter((field) => has(fixed, field.name))
      .map(({ name, label }) => {
        const names = flat([fixed[name]]).map((key) => this.engine.unit(key).name);
        return row(part("control", label), part("selected", names.join(", ")), hint("Selected."));
      });
    return Object.assign({ form, fromTokens }, readAnswers(form, answers));
  }

  /** @param {string} name @param {Answer[]} answers @param {string} [problem] */
  async form(name, answers, problem = "") {
    const [save, links] = [this.engine.save, Object.assign({}, this.store.links)];
    const filled = await this.filled(name, answers);
    /** @param {string} verb */
    const words = (verb) => [verb, this.system.id, name];
    const go = button("Go", writeCommand(words("do"), filled.kept), true);
    this.whisper(
      filled.form.title,
      hint(filled.form.about),
      ...filled.fromTokens,
      controlRows(filled, words("form")),
      alert(problem),
      buttons([go, button("Menu", this.command("menu"))]),
    );
    // A token is not taken in until an action uses it.
    [this.engine.save, this.store.links] = [save, links];
  }

  /**
   * If it cannot be done, its form says why, with the answers kept.
   * @param {string} name
   * @param {Answer[]} answers
   */
  async do(name, answers) {
    const [save, links] = [this.engine.save, Object.assign({}, this.store.links)];
    const { form, kept, stale, problem } = await this.filled(name, answers);
    let reason = stale || problem;
    try {
      if (!reason) return this.tell(await form.submit(roller));
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      reason = error.message;
    }
    [this.engine.save, this.store.links] = [save, links];
    return this.form(name, kept, reason);
  }

  /** @param {string} id @param {Answer[]} answers */
  apply(id, answers) {
    const typed = new Map(answers).get("damage");
    if (typed !== undefined && !/^\d{1,9}$/.test(typed)) {
      throw new Stop("input", "Damage needs a whole number, from 0.");
    }
    this.tell(this.engine.apply(id, typed ? Number(typed) : undefined));
  }

  /**
   * With no answers, this shows a unit's state. Each button changes one field at once.
   * @param {string} key
   * @param {Answer[]} answers
   */
  async edit(key, answers) {
    const form = this.engine.editor(key);
    const filled = readAnswers(form, answers);
    const problem = filled.stale || filled.problem;
    if (answers.length && !problem) return this.tell(await form.submit());
    const afresh = Engine.canReset(key) && button("Start afresh", this.command("reset", key));
    this.whisper(
      form.title,
      controlRows(filled, ["edit", this.system.id, key]),
      alert(problem),
      buttons([afresh, button("Menu", this.command("menu"))]),
    );
  }

  /** @param {string} key */
  reset(key) {
    this.tell(this.engine.reset(key));
  }

  close() {
    this.tell(this.engine.close());
  }

  undo() {
    const entry = this.engine.undo();
    const undone = div("says", part("undone", entry.title));
    if (entry.public) this.replies.push(card("Taken back", undone));
    this.whisper("Taken back", undone, this.nextSteps());
  }

  log() {
    const rows = this.engine.log("gm").map((entry) => {
      const said = [entry.public, entry.gm].map((it) => it && hint(it.says));
      const offers = entry.offers.filter((it) => !it.isApplied).map((it) => this.offerRow(it));
      return row(part("entry", entry.title, "b"), "", said.filter(Boolean).join("")) + offers.join("");
    });
    this.whisper("Log", rows.join("") || hint("Nothing has happened yet."), this.nextSteps());
  }

  /** @param {string} key @param {Answer[]} answers */
  link(key, answers) {
    const id = new Map(answers).get("token");
    const [token, another] = id ? [getObj("graphic", id)] : this.selected;
    if (!token || another) throw new Stop("input", id ? "That token is gone." : "Select one token first.");
    this.tokens.link(token, key);
    const { name } = this.engine.unit(key);
    const unlink = button("Unlink", this.command("unlink"));
    const says = `The token now stands for ${name}, and bar ${this.store.bar} follows it.`;
    this.whisper("Token linked", hint(says), buttons([unlink, button("Menu", this.command("menu"))]));
  }

  unlink() {
    if (!this.selected.length) throw new Stop("input", "Select a token first.");
    for (const token of this.selected) delete this.store.links[token.id];
    this.whisper("Token unlinked", hint("Its bar is your own again."));
  }
}
