// What `!warcodex help` says.

import { button, buttons, card, hint, part, row } from "./html.js";

const TOPICS = [
  ["Start", "Open the menu with the Warcodex token action or !warcodex, and start a battle."],
  ["Put an army on the map", "Select its token, and press Link token in the menu."],
  ["Act on heroes", "Select their tokens, and press the action. Then press Apply to deal the damage."],
  ["Use a sheet's damage roll", "During a battle, press the button that is whispered after the roll."],
  ["Let players act", "They act for the tokens that they control. Press Players in the menu to hand over other units."],
  ["Count rounds", "Add an entry called Round to the turn tracker, with a round calculation of +1."],
  ["Take something back", "Press Undo, as often as you need."],
];

const FOR_PLAYERS = [
  ["See the battle", "Press the Warcodex token action, or type !warcodex."],
  ["Act", "Once the GM has brought your token into the battle, your actions are under it."],
  ["Use your sheet's damage roll", "Press the button that is whispered to you after the roll."],
];

/** @param {string[][]} topics */
const rowsOf = (topics) => topics.map(([topic, how]) => row(part("topic", topic, "b"), "", hint(how)));

export const helpCard = () =>
  card("Help", ...rowsOf(TOPICS), buttons([button("Menu", "!warcodex", true), button("Set-up", "!warcodex setup")]));

export const playerHelpCard = () => card("Help", ...rowsOf(FOR_PLAYERS), buttons([button("Menu", "!warcodex", true)]));
