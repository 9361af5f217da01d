// Runs each trial, and whispers what it found. Run it once, as a GM, with a scene open. It makes a few
// documents, and deletes them again.

import { at, MARK } from "./documents.js";
import { part } from "./html.js";
import { NAME, trialsIn } from "./trials.js";

/** @import { Data } from "../engine/types.js" */

/** @typedef {{ delete(): Promise<unknown> }} Deletable */

/** What the trials share. */
export class TestWorld {
  /** @param {string} moduleId */
  constructor(moduleId) {
    this.moduleId = moduleId;
    this.gamemasters = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
    this.packs = game.packs.contents.filter((pack) => pack.collection.startsWith(`${moduleId}.`));
    this.api = game.modules.get(/** @type {"warcodex"} */ (moduleId))?.api;
    this.controllers = this.api?.controllers ?? [];
    /** @type {Deletable[]} */
    this.made = [];
  }

  /** @template {Deletable} T @param {T | undefined} document */
  temporary(document) {
    if (!document) throw new Error("a document was not made");
    this.made.unshift(document);
    return document;
  }

  /** An actor of any type, if the game system has one. @param {object} [flags] @returns {Promise<Data>} */
  async plainActor(flags = {}) {
    const types = game.documentTypes.Actor.map(String).filter((it) => it !== "base");
    const type = types.find((it) => it === "npc") ?? types[0];
    const data = { name: NAME, type, flags, prototypeToken: { actorLink: false } };
    return type && this.temporary(await Actor.create(/** @type {Data} */ (data)));
  }

  /** @param {Actor.Implementation} actor @param {Scene.Implementation} scene */
  async tokenOf(actor, scene) {
    const data = (await actor.getTokenDocument({ hidden: true })).toObject();
    return this.temporary((await scene.createEmbeddedDocuments("Token", [data]))[0]);
  }

  /** A copy of a packed actor without its mark, so that no battle takes it for a unit. */
  async spareActor() {
    const pack = this.packs.find((it) => it.documentName === "Actor");
    const [source] = (await pack?.getDocuments()) ?? [];
    if (!source) return null;
    const { system, unit } = at(source, MARK);
    const bindings = this.api?.get(system)?.tokens.game;
    if (!bindings) throw new Error(`the module's script lacks ${system}`);
    const data = /** @type {Actor.CreateData} */ ({ ...source.toObject(), name: NAME, flags: {} });
    const actor = this.temporary(await Actor.create(data));
    return { actor, bindings, unit, bar: `system.${actor.prototypeToken.bar1.attribute}.value` };
  }
}

/** @param {string} moduleId */
export async function selfTest(moduleId) {
  if (!game.user.isGM) return ui.notifications.warn("Only a GM can do this.");
  const world = new TestWorld(moduleId);
  const lines = [];
  for (const [name, trial] of Object.entries(trialsIn(world))) {
    const [verdict, why] = await trial().then(
      (excuse) => (excuse ? ["Not tried", excuse] : ["Passed"]),
      (error) => ["FAILED", error.message],
    );
    const text = `${name}${why ? `: ${why}` : ""}.`;
    lines.push(`<p>${part("strong", "verdict", verdict)} ${part("span", "trial", text)}</p>`);
  }
  // One that a failed trial has lost must not cost the GM the report.
  for (const document of world.made) await document.delete().catch(() => {});
  await ChatMessage.create({ speaker: { alias: NAME }, content: lines.join(""), whisper: world.gamemasters });
}
