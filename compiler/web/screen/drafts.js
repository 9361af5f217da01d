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
    const blank = { open: null, typed: {}, start: null, lists: {} };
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
    this.write({ typed: { ...this.read().typed, [idOf(request)]: answers } });
  }

  /**
   * Nothing that was typed in one battle carries over to the next, but its lists can be picked again.
   * @param {number} entry The start's, in the log.
   * @param {FormRequest} request
   * @param {Answers} answers
   * @param {StoredDrafts["lists"]} lists
   */
  noteStart(entry, request, answers, lists) {
    this.write({ typed: {}, start: { entry, request, answers }, lists: { ...this.read().lists, ...lists } });
  }

  /** A start that is undone gives back its form, with any units that were made in it. @param {number} entry */
  noteUndo(entry) {
    const { start } = this.read();
    if (start?.entry === entry) this.keep(start.request, start.answers);
  }
}
