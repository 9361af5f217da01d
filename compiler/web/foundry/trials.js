// A trial of each thing that warcodex assumes of Foundry, and that its typings cannot settle.

import { PARTS, replaceParts } from "./copies.js";
import { isBlow, isDnd5e, playerCharacters, readingAt, storedFigures, XP_PATH } from "./dnd5e.js";
import { actorAt, at, PLAIN_PICTURE, sheetOf, update } from "./documents.js";
import { bodyOf, panelWindow } from "./window.js";

/** @import { Data } from "../engine/types.js" */
/** @import { TestWorld } from "./self-test.js" */
/** @import { ChatMessage14, DiceSoNice, Dnd5eActor } from "./types.js" */

const MARKUP = '<div data-part="a" style="display: grid"><button type="button" data-do="b">c</button></div>';
export const NAME = "Warcodex self-test";
const LONGEST_HOOK_MS = 2000;

/** @param {string} what @param {unknown} found @param {unknown} wanted */
function expect(what, found, wanted) {
  if (found !== wanted) throw new Error(`${what} is ${found}, not ${wanted}`);
}

/**
 * The arguments of each call of a hook that some work sets off. It waits for the first.
 * @param {string} hook
 * @param {() => unknown} work
 * @param {false} [answer] False stops what the hook tells of.
 * @returns {Promise<Data[][]>}
 */
async function heardOf(hook, work, answer) {
  /** @type {Data[][]} */
  const calls = [];
  let wake = () => {};
  const [name, listener] = /** @type {Data[]} */ ([
    hook,
    (/** @type {Data[]} */ ...call) => {
      calls.push(call);
      wake();
      return answer;
    },
  ]);
  Hooks.on(name, listener);
  try {
    await work();
    await new Promise((resolve) => {
      wake = () => resolve(null);
      setTimeout(wake, calls.length ? 0 : LONGEST_HOOK_MS);
    });
  } finally {
    Hooks.off(name, listener);
  }
  return calls;
}

/**
 * By name. A trial that gives text could not be made here, and the text says why.
 * @param {TestWorld} world
 * @returns {Record<string, () => Promise<string | undefined | void>>}
 */
export function trialsIn(world) {
  const { moduleId, api, controllers, packs, gamemasters } = world;
  return {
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
      const message = world.temporary(await ChatMessage.create({ content, whisper: gamemasters }));
      /** @type {HTMLElement[]} */
      const shown = [];
      Hooks.once("renderChatMessageHTML", (_message, html) => void shown.push(html));
      await message.renderHTML();
      expect("the button being kept", Boolean(shown[0]?.querySelector('[data-do="b"]')), true);
      expect("the name being kept", shown[0].textContent.includes("[[1d6]]"), true);
    },

    async "A journal keeps its id and a long save"() {
      const [_id, text] = ["warcodexSelfTest", JSON.stringify({ "a.b": "<é>".repeat(100000) })];
      const journal = world.temporary(await JournalEntry.create({ _id, name: NAME }, { keepId: true }));
      Hooks.once("preDeleteJournalEntry", () => false);
      await journal.delete();
      expect("a deletion being stopped", Boolean(game.journal.get(_id)), true);
      await journal.update({ flags: { world: { warcodex: text } } });
      expect("the save being kept", game.journal.get(_id)?.getFlag("world", "warcodex") === text, true);
    },

    async "An actor has its figures, and takes damage by type"() {
      const spare = await world.spareActor();
      if (!spare) return "there are no actors for this game system";
      const { actor, bindings, unit, bar } = spare;
      for (const [path, value] of storedFigures(bindings.figures[unit])) {
        expect(path, at(actor._source, path), value);
      }
      for (const { path } of Object.values(bindings.kinds).flatMap((kind) => kind.reads)) {
        const isThere = game.actors.contents.some((it) => (at(it, path) ?? null) !== null);
        expect(`some actor having ${path}`, isThere, true);
      }
      Hooks.once("preUpdateActor", () => false);
      await update(actor, { name: "Another name" });
      expect("a change being stopped", actor.name, NAME);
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
      const [[, amount, , options] = []] = await heardOf("dnd5e.preApplyDamage", () =>
        actor.modifyTokenAttribute("attributes.hp", -1, true, true),
      );
      expect("an edit of the bar passing for a blow", Boolean(options && isBlow(amount, options)), false);
    },

    async "dnd5e tells of cover, and of an action on a sheet"() {
      const actor = /** @type {Data} */ (isDnd5e() && (await world.spareActor())?.actor);
      const [activity] = (actor && at(actor.items.contents[0] ?? {}, "system.activities.contents")) || [];
      if (!activity) return "it needs dnd5e, and an army that has an action";
      await actor.toggleStatusEffect("coverHalf");
      expect("half cover being among its statuses", actor.statuses.has("coverHalf"), true);
      const [[used] = []] = await heardOf("dnd5e.preUseActivity", () => activity.use(), false);
      expect("the actor whose action was used", used?.actor?.id, actor.id);
    },

    async "A creature can be read, to raise an army"() {
      const tokens = controllers.find((it) => it.tokens.raising)?.tokens;
      const creatures = game.actors.contents.filter((it) => it.name !== NAME && api?.raiserOf(it));
      if (!tokens || !creatures.length) return "it needs a creature among the actors, and rules that raise armies";
      for (const { path } of tokens.raising.reads) {
        const isThere = creatures.some((it) => (readingAt(it, path) ?? null) !== null);
        expect(`some creature having ${path}`, isThere, true);
      }
      for (const address of Object.values(api?.bestiaries[tokens.system.id] ?? {})) {
        expect(`${address} being served`, (await fetch(address)).ok, true);
      }
    },

    async "Update can renew a journal and a table"() {
      for (const [name, [field, type]] of Object.entries(PARTS)) {
        const [original] = (await packs.find((it) => it.collection === `${moduleId}.${name}`)?.getDocuments()) ?? [];
        if (!original) continue;
        const data = /** @type {Data} */ ({ ...original.toObject(), name: NAME, flags: {} });
        const copy = world.temporary(await (name === "tables" ? RollTable.create(data) : JournalEntry.create(data)));
        expect(`unedited ${field} being known as such`, await replaceParts(copy, original, field, type), true);
        expect(`the count of ${field}`, at(copy.toObject(), field).length, data[field].length);
      }
    },

    async "This browser keeps what players must not have"() {
      localStorage.setItem(NAME, "kept");
      expect("what was stored", localStorage.getItem(NAME), "kept");
      localStorage.removeItem(NAME);
    },

    async "Other GMs and players answer"() {
      const others = game.users.contents.filter((it) => it.active && it.id !== game.user.id);
      if (!others.length) return "nobody else is logged in";
      const [{ session }] = controllers;
      for (const user of others) {
        const name = user.isGM ? session.queue.query : `${moduleId}.vouch`;
        const asked = /** @type {Data} */ (user).query(name, { id: NAME, isDone: true }, { timeout: 5000 });
        await asked.catch(() => {
          throw new Error(`${user.name}'s browser did not. Ask them to reload`);
        });
      }
    },

    async "The combat tracker tells of rounds and turns"() {
      const data = { scene: canvas.scene?.id, active: false, combatants: [{ name: NAME, hidden: true }] };
      const flags = { world: { "warcodex-trial": true } };
      const combat = world.temporary(await Combat.create(/** @type {Data} */ ({ ...data, flags })));
      await combat.update({ round: 1, turn: 0 });
      const turns = await heardOf("combatTurnChange", () => combat.nextRound());
      expect("a turn being told of", turns.length > 0, true);
      const [[, changes, options] = []] = await heardOf("updateCombat", () => combat.previousRound());
      expect("the round and the direction of a step back", `${changes?.round} ${options?.direction}`, "1 -1");
    },

    async "A token has its own bar, which only the GM sees"() {
      const { scene } = canvas;
      const spare = scene && (await world.spareActor());
      if (!scene || !spare) return "it needs an open scene, and actors for this game system";
      const { actor, bar } = spare;
      const token = await world.tokenOf(actor, scene);
      if (!token.actor) throw new Error("the token has no actor");
      await update(token.actor, { [bar]: 0 });
      expect("the token's bar", at((await actorAt(token.actor.uuid)) ?? {}, bar), 0);
      expect("the actor's bar being untouched", at(actor, bar) > 0, true);
      await token.update({ texture: { src: PLAIN_PICTURE } });
      expect("the token's new picture", token.texture.src, PLAIN_PICTURE);
      expect("who sees the bar", token.displayBars, CONST.TOKEN_DISPLAY_MODES.OWNER);
    },

    async "Foundry tells of changes to the save, to actors and to tokens"() {
      /** @param {string} hook @param {() => unknown} work @param {false} [answer] */
      const expectHook = async (hook, work, answer) =>
        expect(`the hook ${hook} being called`, (await heardOf(hook, work, answer)).length > 0, true);
      /** @type {Data} */
      let made;
      await expectHook("createJournalEntry", async () => {
        made = await JournalEntry.create({ name: NAME });
      });
      await expectHook("updateJournalEntry", () => made.update({ flags: { world: { warcodex: "" } } })).finally(() =>
        expectHook("deleteJournalEntry", () => made.delete()),
      );
      const { scene } = canvas;
      const actor = scene && (await world.plainActor());
      if (!scene || !actor) return "it needs an open scene, and a game system with actors";
      expect("the hook canvasReady being called", api?.heard.has("canvasReady"), true);
      await expectHook("preDeleteActor", () => actor.delete(), false);
      await expectHook("createToken", async () => {
        made = await world.tokenOf(actor, scene);
      });
      await expectHook("updateActor", () => made.actor.update({ "flags.world.warcodex-trial": true }));
    },

    async "A packed macro can be found, and a game system's bars listed"() {
      const [uuid] = controllers.flatMap(({ macros }) => Object.values(macros));
      expect("the macro being found", !uuid || Boolean(await fromUuid(uuid)), true);
      expect("the bars being a list", Array.isArray(TokenDocument.getTrackedAttributes().bar), true);
    },

    async "The party has XP to add to"() {
      const party = isDnd5e() ? playerCharacters() : [];
      if (!party.length) return "it needs dnd5e, and a party or a player's character";
      for (const it of party) expect(`${it.name} having ${XP_PATH}`, typeof at(it, XP_PATH), "number");
    },

    async "A window opens and closes"() {
      const panel = panelWindow(NAME, () => {});
      await panel.render({ force: true });
      const hasBody = Boolean(bodyOf(panel.element));
      await panel.close();
      expect("the window having its body", hasBody, true);
    },

    async "Foundry asks for the module's buttons and menus"() {
      await ui.actors.render({ force: true });
      for (const hook of ["getSceneControlButtons", "getActorContextOptions"]) {
        expect(`the hook ${hook} being called`, api?.heard.has(hook), true);
      }
    },

    async "A unit has its own sheet, and its token has room for a button"() {
      const { scene, tokens } = /** @type {Data} */ (canvas);
      const actor = scene && (await world.plainActor({ core: { sheetClass: sheetOf(moduleId) } }));
      if (!actor) return "it needs an open scene, and a game system with actors";
      await actor.sheet.render({ force: true });
      const isOurs = actor.sheet.constructor.name === "UnitSheet" && Boolean(bodyOf(actor.sheet.element));
      await actor.sheet.close();
      expect("its sheet being the module's", isOurs, true);
      const token = await world.tokenOf(actor, scene);
      const [[, element] = []] = await heardOf("renderTokenHUD", () => tokens.hud.bind(token.object));
      const hasColumn = Boolean(element?.querySelector(".col.right"));
      await tokens.hud.close();
      expect("the HUD having a right column", hasColumn, true);
    },

    async "Dice So Nice can be waited for"() {
      const { dice3d } = /** @type {DiceSoNice} */ (game);
      if (!dice3d) return "it is not turned on";
      expect("its way to wait", typeof dice3d.waitFor3DAnimationByMessageID, "function");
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
}
