import { builtins } from "../engine/builtins.js";
import { noDice } from "../engine/run.js";
import { inWords } from "../engine/values.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { HostForm } from "../engine/types.js" */
/** @import { RollTable } from "./types.js" */

/**
 * A roll on a table, shaped like the engine's forms. It may decide a secret, so it is GM only.
 * @param {Engine} engine
 * @param {RollTable} rollTable
 * @param {[number, number]} dice
 * @returns {HostForm}
 */
export function tableForm(engine, { name, about }, [count, sides]) {
  const { title, row } = engine.system.charts[name];
  return {
    title,
    about,
    answer() {},
    read: () => ({ sections: [], entered: {}, problem: null }),
    async submit(roller = noDice) {
      const faces = await roller(count, sides, "gm", { label: title, custom: null, calls: [] });
      const total = builtins.sum(faces);
      const result = row(total);
      const line = {
        label: "",
        main: false,
        value: count > 1 ? String(total) : null,
        dice: [`d${sides}: ${inWords(faces)}`],
        notes: result.text ? [inWords(result.text)] : [],
      };
      const card = { title, inputs: [], says: inWords(result), lines: [line] };
      return engine.commit({}, { gm: card });
    },
  };
}
