// The widgets that a battle's `display` asks for, as one audience may see them: plain data, which
// widgets/field.js draws.

import { evaluate } from "./run.js";
import { inWords, UNIT } from "./values.js";

/** @import { Audience, Battle, RawWidget, Unit, Widget } from "./types.js" */

const ROUGH_STEPS = 4;

/** @param {RawWidget} raw @param {Audience} audience @returns {Widget} */
function widgetFor(raw, audience) {
  const isGm = audience === "gm";
  /** @type {Widget} */
  const widget = { kind: raw.kind, label: raw.label };
  const [items, unit] = [raw.stages || raw.faces, raw.unit || raw.from];
  if (raw.show === "gm") widget.isSecret = true;
  if (raw.value !== undefined) widget.value = raw.value;
  if (raw.of !== undefined) widget.max = raw.of;
  if (raw.show === "roughly" && !isGm) {
    const steps = Math.ceil((ROUGH_STEPS * Number(raw.value)) / Math.max(1, Number(raw.of)));
    Object.assign(widget, { value: Math.max(0, Math.min(ROUGH_STEPS, steps)), max: ROUGH_STEPS, isRough: true });
  }
  if (items) widget.items = items.map(inWords);
  if (unit) widget.key = unit[UNIT].key;
  if (raw.to) widget.to = raw.to[UNIT].key;
  if (raw.picks && isGm) widget.tap = [String(raw.action), String(raw.input), raw.picks[UNIT].key];
  if (raw.owner && isGm) widget.edits = [raw.owner[UNIT].key, String(raw.field)];
  if (raw.parts) widget.parts = widgetsFor(raw.parts, audience);
  return widget;
}

/** @param {RawWidget[]} all @param {Audience} audience */
const widgetsFor = (all, audience) =>
  all
    .filter(({ kind, show }) => audience === "gm" || (show !== "gm" && kind !== "button"))
    .map((raw) => widgetFor(raw, audience));

/**
 * None if the rules ask for none.
 * @param {Unit} battle
 * @param {Battle} rules
 * @param {Audience} audience
 */
export const displayFor = (battle, rules, audience) =>
  rules.display ? widgetsFor(evaluate(rules.display, { battle }), audience) : [];
