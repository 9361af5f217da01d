/** @import { CampaignStorage } from "./storage.js" */
/** @import { Answers, FormRequest, StoredDrafts } from "./types.js" */

/** @param {FormRequest} request */
const idOf = ({ kind, name }) => `${kind} ${name}`;

/** What has been typed into one system's forms. It is stored at each key press, and shared by all windows. */
export class Drafts {
  /** @param {CampaignStorage} storage @param {string} system */
  constructor(storage, system) {
    this.storage = storage;
    this.key = `${system}/drafts`;
  }

  /** @returns {StoredDrafts} */
  read() {
    const blank = { open: null, dice: null, typed: {}, lists: {} };
    try {
      return { ...blank, ...JSON.parse(this.storage.get(this.key) ?? "{}") };
    } catch {
      return blank;
    }
  }

  /** @param {Partial<StoredDrafts>} changes */
  write(changes) {
    this.storage.set(this.key, JSON.stringify({ ...this.read(), ...changes }));
  }

  /** @param {FormRequest} request @returns {Answers} */
  answersTo(request) {
    return this.read().typed[idOf(request)] ?? [];
  }

  /** @param {FormRequest} request @param {Answers} [answers] Without them, it is forgotten. */
  keep(request, answers) {
    const { typed } = this.read();
    if (answers || typed[idOf(request)]) this.write({ typed: { ...typed, [idOf(request)]: answers } });
  }

  /**
   * Nothing that was typed in one battle carries over to the next, but its lists can be picked again.
   * @param {StoredDrafts["lists"]} lists
   */
  noteStart(lists) {
    this.write({ typed: {}, lists: { ...this.read().lists, ...lists } });
  }
}
