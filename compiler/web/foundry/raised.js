// Units that were raised in the world. Each one's given fields are on its actor, and the rules take
// it for one more unit of the build, which can have copies and start afresh.

import { Roster } from "../engine/roster.js";
import { Stop, UNIT } from "../engine/values.js";
import { at, MARK, OWNER } from "./documents.js";

/** @import { Data, System } from "../engine/types.js" */

// It is JSON text, with the unit's `kind` and what was `given`.
export const RAISED = "flags.world.warcodex-raised";

/** @type {WeakMap<System, { key: string, system: System }>} */
const latest = new WeakMap();

/** @param {Actor.Implementation} actor @returns {{ kind: string, given: Record<string, Data> } | null} */
export const raisedOn = (actor) => JSON.parse(at(actor, RAISED) ?? "null");

/**
 * A unit and those inside it, as a build lists them.
 * @param {System} system
 * @param {string} id
 * @param {{ kind: string, given: Record<string, Data> }} raised
 * @returns {System["units"]}
 */
function unitEntries(system, id, { kind, given }) {
  const roster = new Roster(system, {});
  const units = roster.reach(roster.makeUnit(system.kinds[kind], given));
  for (const [place, unit] of units.entries()) unit[UNIT].key = place ? `${id}/${place}` : id;
  return units.map((unit) => ({
    id: unit[UNIT].key,
    kind: unit[UNIT].kind.name,
    fields: roster.encode(Object.fromEntries(Object.entries(unit))),
  }));
}

/**
 * The system, with the units that have been raised for it. It is the same object until they change.
 * @param {System} system
 * @param {string} moduleId
 * @returns {System}
 */
export function withRaised(system, moduleId) {
  const actors = game.actors.contents.filter(
    (it) => at(it, RAISED) && at(it, OWNER) === moduleId && at(it, MARK).system === system.id,
  );
  if (!actors.length) return system;
  const byId = new Map(actors.map((it) => [at(it, MARK).unit, it]));
  const [key, last] = [[...byId.keys()].join(), latest.get(system)];
  if (last?.key === key) return last.system;
  const raised = [...byId].flatMap(([id, actor]) => {
    try {
      const record = raisedOn(actor);
      return record && system.kinds[record.kind] ? unitEntries(system, id, record) : [];
    } catch (error) {
      // The rules have changed under it. It is then as a unit that the build lacks.
      if (error instanceof Stop) return [];
      throw error;
    }
  });
  const whole = { ...system, units: [...system.units, ...raised] };
  latest.set(system, { key, system: whole });
  return whole;
}
