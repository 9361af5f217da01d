// Tries what warcodex assumes of Foundry, and whispers what it found. Run it once, as a GM, with a
// scene open. It makes a message, a journal, an actor and a token, and deletes them again.

import { storedFigures } from "./dnd5e.js";
import { actorAt, at, update } from "./documents.js";

/** @import { ChatMessage14, Dnd5eActor } from "./types.js" */

/** @typedef {{ delete(): Promise<unknown> }} Deletable */

const MARKUP = '<div data-part="a" style="display: grid"><button type="button" data-do="b">c</button></div>';
const NAME = "Warcodex self-test";

/** @param {string} what @param {unknown} found @param {unknown} wanted */
function expect(what, found, wanted) {
  if (found !== wanted) throw new Error(`${what} is ${found}, not ${wanted}`);
}

/** @param {string} moduleId */
export async function selfTest(moduleId) {
  if (!game.user.isGM) return ui.notifications.warn("Only a GM can do this.");
  const gamemasters = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  const packs = game.packs.contents.filter((pack) => pack.collection.startsWith(`${moduleId}.`));
  const api = game.modules.get(/** @type {"warcodex"} */ (moduleId))?.api;
  const controllers = [...(api?.values() ?? [])];
  /** @type {Deletable[]} */
  const made = [];

  /** @template {Deletable} T @param {T | undefined} document */
  function temporary(document) {
    if (!document) throw new Error("a document was not made");
    made.unshift(document);
    return document;
  }

  /** A copy of a packed actor without its mark, so that no battle takes it for a unit. */
  async function spareActor() {
    const pack = packs.find((it) => it.documentName === "Actor");
    const [source] = (await pack?.getDocuments()) ?? [];
    if (!source) return null;
    const { system, unit } = at(source, "flags.world.warcodex");
    const bindings = controllers.find((it) => it.system.id === system)?.tokens.game;
    if (!bindings) throw new Error(`the module's script lacks ${system}`);
    const data = /** @type {Actor.CreateData} */ ({ ...source.toObject(), name: NAME, flags: {} });
    const actor = temporary(await Actor.create(data));
    return { actor, bindings, unit, bar: `system.${actor.prototypeToken.bar1.attribute}.value` };
  }

  // A trial that gives text could not be made here, and the text says why.
  const trials = {
    async "The module starts, and its packs open"() {
      expect("the module's script running", controllers.length > 0, true);
      for (const [name, digests] of Object.entries(api?.contents ?? {})) {
        // A world has no pack of another game system's actors.
        if (name.startsWith("actors-") && name !== `actors-${game.system.id}`) continue;
        const pack = packs.find((it) => it.collection === `${moduleId}.${name}`);
        const documents = (await pack?.getDocuments()) ?? [];
        expect(`the count of documents that Foundry refuses in ${name}`, pack?.invalidDocumentIds.size ?? 0, 0);
        const current = documents.filter((it) => at(it, "flags.warcodex.digest") === (digests[it.id ?? ""] ?? null));
        if (current.length !== documents.length || current.length !== Object.keys(digests).length) {
          throw new Error(`the pack ${name} is not this build's. Delete the module's folder, and copy it in again`);
        }
      }
    },

    async "Dice give their faces"() {
      const { results } = (await new Roll("999d2").evaluate()).dice[0];
      expect("the count of faces", results.filter(({ result }) => [1, 2].includes(result)).length, 999);
    },

    async "A roll mode can be applied"() {
      const message = { whisper: [] };
      if (game.release.generation >= 14) /** @type {ChatMessage14} */ (ChatMessage).applyMode(message, "gm");
      else ChatMessage.applyRollMode(message, "gmroll");
      expect("the count of readers", message.whisper.length, gamemasters.length);
    },

    async "Chat keeps buttons, and leaves a name as text"() {
      const content = `${MARKUP}<span>[</span><span>[</span>1d6]]`;
      const message = temporary(await ChatMessage.create({ content, whisper: gamemasters }));
      /** @type {HTMLElement[]} */
      const shown = [];
      Hooks.once("renderChatMessageHTML", (_message, html) => void shown.push(html));
      await message.renderHTML();
      expect("the button being kept", Boolean(shown[0]?.querySelector('[data-do="b"]')), true);
      expect("the name being kept", shown[0].textContent.includes("[[1d6]]"), true);
    },

    async "A journal keeps its id and a long save"() {
      const [_id, text] = ["warcodexSelfTest", JSON.stringify({ "a.b": "<é>".repeat(100000) })];
      const journal = temporary(await JournalEntry.create({ _id, name: NAME }, { keepId: true }));
      Hooks.once("preDeleteJournalEntry", () => false);
      await journal.delete();
      expect("a deletion being stopped", Boolean(game.journal.get(_id)), true);
      await journal.update({ flags: { world: { warcodex: text } } });
      expect("the save being kept", game.journal.get(_id)?.getFlag("world", "warcodex") === text, true);
    },

    async "An actor has its figures, and takes damage by type"() {
      const spare = await spareActor();
      if (!spare) return "there are no actors for this game system";
      const { actor, bindings, unit, bar } = spare;
      for (const [path, value] of storedFigures(bindings.figures[unit])) {
        expect(path, at(actor._source, path), value);
      }
      for (const { path } of Object.values(bindings.kinds).flatMap((kind) => kind.reads)) {
        const isThere = game.actors.contents.some((it) => (at(it, path) ?? null) !== null);
        expect(`some actor having ${path}`, isThere, true);
      }
      if (game.system.id !== "dnd5e" || bar !== "system.attributes.hp.value") return;
      const before = at(actor, bar);
      await update(actor, { "system.traits.dr.value": ["fire"] });
      /** @type {object[]} */
      const heard = [];
      Hooks.once("dnd5e.preCalculateDamage", (_actor, _parts, options) => void heard.push(options));
      Hooks.once("dnd5e.preApplyDamage", (_actor, _amount, _updates, options) => void heard.push(options));
      await /** @type {Dnd5eActor} */ (actor).applyDamage([{ value: 2, type: "fire" }]);
      expect("dnd5e telling of damage before it applies it", heard.length === 2 && heard[0] === heard[1], true);
      expect("2 fire damage, resisted,", before - at(actor, bar), 1);
    },

    async "A token has its own bar, which only the GM sees"() {
      const { scene } = canvas;
      const spare = scene && (await spareActor());
      if (!scene || !spare) return "it needs an open scene, and actors for this game system";
      const { actor, bar } = spare;
      const data = (await actor.getTokenDocument({ hidden: true })).toObject();
      const token = temporary((await scene.createEmbeddedDocuments("Token", [data]))[0]);
      if (!token.actor) throw new Error("the token has no actor");
      await update(token.actor, { [bar]: 0 });
      expect("the token's bar", at((await actorAt(token.actor.uuid)) ?? {}, bar), 0);
      expect("the actor's bar being untouched", at(actor, bar) > 0, true);
      expect("who sees the bar", token.displayBars, CONST.TOKEN_DISPLAY_MODES.OWNER);
    },

    async "A dialog keeps its markup, and gives its fields"() {
      let isKept = false;
      /** @param {Event} _event @param {DialogV2} dialog */
      const render = (_event, { element }) => {
        isKept = Boolean(element.querySelector('[data-section="0"]'));
      };
      const fields = '<input type="number" name="1:a-b" value="7"><input type="checkbox" name="c" checked>';
      const answers = await foundry.applications.api.DialogV2.input({
        window: { title: NAME },
        content: `<p>Change nothing, and press Go on.</p><div data-section="0">${fields}</div>`,
        ok: { label: "Go on" },
        render,
      });
      if (!answers) return "the dialog was closed";
      expect("the markup being kept", isKept, true);
      expect("the answers", `${answers["1:a-b"]} ${answers.c}`, "7 true");
    },
  };

  const lines = [];
  for (const [name, trial] of Object.entries(trials)) {
    const [verdict, why] = await trial().then(
      (excuse) => (excuse ? ["Not tried", excuse] : ["Passed"]),
      (error) => ["FAILED", error.message],
    );
    const text = `${name}${why ? `: ${why}` : ""}.`.replace(/[&<[]/g, (it) => `&#${it.charCodeAt(0)};`);
    lines.push(`<p><strong data-part="verdict">${verdict}</strong> <span data-part="trial">${text}</span></p>`);
  }
  for (const document of made) await document.delete();
  await ChatMessage.create({ speaker: { alias: NAME }, content: lines.join(""), whisper: gamemasters });
}
