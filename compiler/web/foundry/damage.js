// The Apply button of dnd5e's damage card, which runs an army's own rules.

import { isBlow } from "./dnd5e.js";
import { at, MARK } from "./documents.js";

/** @import { Unit } from "../engine/types.js" */
/** @import { DamageOptions, DamagePart, Session } from "./types.js" */

/** @param {DamagePart} part */
const isMagical = ({ properties }) => Boolean(properties?.has("mgc"));

/**
 * The answers that a card gives to the dialog of an `on_damage` action. A blow has one type, so a
 * type that is in one of the unit's lists, such as its immunities, is a blow of its own.
 * @param {Unit} unit
 * @param {number} amount
 * @param {DamagePart[]} parts
 * @returns {Record<string, string>[]}
 */
function blowsOn(unit, amount, parts) {
  const listed = Object.values(unit).flatMap((it) => (Array.isArray(it) ? it : []));
  /** @param {DamagePart} part */
  const groupOf = ({ type }) => (type && listed.some((it) => typeof it === "string" && it.includes(type)) ? type : "");
  const groups = [...new Set(parts.map(groupOf))].map((name) => parts.filter((it) => groupOf(it) === name));
  let left = amount;
  return groups.flatMap((group, place) => {
    const share = Math.trunc(group.reduce((sum, { value }) => sum + value, 0));
    const damage = place < groups.length - 1 ? Math.min(share, left) : left;
    if (damage <= 0) return [];
    left -= damage;
    const [{ type }] = group;
    const typed = type && group.every((it) => it.type === type) ? { damage_type: type } : null;
    return { damage: String(damage), magical: String(group.some(isMagical)), ...typed };
  });
}

/** @param {Session} session */
export function listenToDamage(session) {
  // Only the first hook is told the parts, which dnd5e then multiplies in place. Both get the same options.
  /** @type {WeakMap<DamageOptions, DamagePart[]>} */
  const parts = new WeakMap();
  Hooks.on("dnd5e.preCalculateDamage", (_actor, damages, options) => void parts.set(options, damages));
  Hooks.on("dnd5e.preApplyDamage", (actor, amount, _updates, options) => {
    const { controller } = session;
    if (!isBlow(amount, options) || !controller.tokens.actionsOf(actor, "onDamage").length) return;
    const unit = controller.tokens.unplayed.need(at(actor, MARK).unit);
    const striker = options.originatingMessage?.getAssociatedActor();
    controller.attempt(async () => {
      for (const answers of blowsOn(unit, amount, parts.get(options) ?? [{ value: amount }])) {
        await controller.actFor(actor, "onDamage", answers, striker);
      }
    });
    return false;
  });
}
