/** @import { Data, System, Value } from "../engine/types.js" */

/**
 * The charts, options and units of a built system, as the data that script_data.py compares.
 * @param {System} system
 */
export function systemData({ charts, options, units }) {
  /** @template T @param {Record<string, T>} object @param {(member: T) => unknown} change */
  const mapped = (object, change) => Object.fromEntries(Object.entries(object).map(([name, it]) => [name, change(it)]));
  /** @param {Value} row */
  const aboutRow = (row) => row[Object.getOwnPropertySymbols(row)[0]];
  /** @param {Value} value @returns {Data} */
  function data(value) {
    if (typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(data);
    return { $row: [aboutRow(value).chart, aboutRow(value).key] };
  }
  return {
    charts: mapped(charts, ({ rows }) => rows.map((row) => ({ ...aboutRow(row), cells: row }))),
    options: mapped(options, data),
    units: Object.fromEntries(units.map(({ id, fields }) => [id, fields])),
  };
}

/** @param {System[]} systems @param {string} id */
export function systemIn(systems, id) {
  const system = systems.find((it) => it.id === id);
  if (!system) throw new Error(`it has no system ${id}`);
  return system;
}
