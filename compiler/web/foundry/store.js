// One system's play, in the flags of a world journal that only GMs can open.

import { Engine } from "../engine/engine.js";
import { blankSave } from "../engine/save.js";
import { Stop } from "../engine/values.js";
import { withCardsKept } from "./kept.js";
import { withRaised } from "./raised.js";
import { SealedElsewhere, sealedText, unsealed, withoutSealed } from "./sealed.js";

/** @import { Save, System } from "../engine/types.js" */
/** @import { Notes, Settings } from "./types.js" */

const SAVE = "warcodex";
const NOTES = "warcodex-notes";
const OWNER = "warcodex-module";

export class Store {
  /** @param {System} system @param {Settings} settings */
  constructor(system, { moduleId, journals }) {
    this.system = system;
    this.moduleId = moduleId;
    this.journals = journals;
    // The GM has confirmed that the journal is to go.
    this.isErasing = false;
    // A save is never changed in place, so the same text need not be read twice.
    /** @type {{ text: string | null, save: Save }} */
    this.known = { text: null, save: blankSave(system.id) };
  }

  /** A pasted macro is not there after a reload to show what was kept, so it keeps nothing back. */
  get keepsSecrets() {
    return Boolean(game.modules.get(/** @type {"warcodex"} */ (this.moduleId))?.api);
  }

  /** The system's usual journal belongs to the first campaign that writes it. Any other has its own. */
  get isUsual() {
    const owner = game.journal.get(this.journals.usual)?.getFlag("world", OWNER) ?? this.moduleId;
    return owner === this.moduleId && !game.journal.get(this.journals.own);
  }

  get id() {
    return this.isUsual ? this.journals.usual : this.journals.own;
  }

  get name() {
    return `${this.system.name}: saved play${this.isUsual ? "" : ` (${this.moduleId})`}`;
  }

  /** Marks the buttons in chat that act on this save. */
  get tag() {
    return this.isUsual ? this.system.id : `${this.moduleId}/${this.system.id}`;
  }

  /**
   * Flags are JSON text, as Foundry would merge an object with the old one.
   * @param {string} name
   */
  flag(name) {
    return game.journal.get(this.id)?.getFlag("world", name) ?? null;
  }

  /** What cannot be read stops the macro, and so is never written over. */
  engine() {
    try {
      const [text, system] = [this.flag(SAVE), withRaised(this.system, this.moduleId)];
      if (text !== this.known.text) this.known = { text, save: new Engine(system, unsealed(text, this.id)).save };
      return Object.assign(new Engine(system), { save: this.known.save });
    } catch (error) {
      if (!(error instanceof Stop) || error instanceof SealedElsewhere) throw error;
      const cure = `To start afresh, delete the journal “${this.name}”.`;
      throw new Stop("save", `${error.message} ${cure}`);
    }
  }

  /** @returns {Notes} */
  notes() {
    return {
      scene: "",
      starts: [],
      awards: {},
      earners: {},
      players: {},
      statuses: {},
      rounds: {},
      ticks: [],
      losses: {},
      ...JSON.parse(this.flag(NOTES) ?? "{}"),
    };
  }

  async erase() {
    this.isErasing = true;
    try {
      await game.journal.get(this.id)?.delete();
    } finally {
      this.isErasing = false;
    }
  }

  dropSealed() {
    return this.write(new Engine(withRaised(this.system, this.moduleId), withoutSealed(this.flag(SAVE))));
  }

  /** @param {Engine} engine @param {Notes} [notes] */
  async write(engine, { ticks, losses, ...rest } = this.notes()) {
    // There is no Redo here, and what it would bring back may be sealed.
    const { undone: _, ...whole } = engine.save;
    const save = this.keepsSecrets ? withCardsKept(whole) : whole;
    /** @param {string | number} id */
    const isLogged = (id) => save.log.some((it) => it.id === Number(id));
    const logged = Object.entries(losses).filter(([id]) => isLogged(id));
    const notes = { ...rest, ticks: ticks.filter(isLogged), losses: Object.fromEntries(logged) };
    const text = sealedText(engine.system, save, this.id);
    this.known = { text, save };
    const flags = { world: { [SAVE]: text, [NOTES]: JSON.stringify(notes), [OWNER]: this.moduleId } };
    const journal = game.journal.get(this.id);
    if (journal) return void (await journal.update({ flags }));
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE };
    const data = { _id: this.id, name: this.name, ownership, flags };
    await JournalEntry.create(data, { keepId: true });
  }
}
