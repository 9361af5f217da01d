// What `!warcodex help` says.

import { button, buttons, card, hint, part, row } from "./html.js";

const TOPICS = [
  ["Start", "Open the menu with the Warcodex token action or !warcodex, and start a battle."],
  ["Put an army on the map", "Select its token, and press Link token in the menu."],
  ["Act on heroes", "Select their tokens, and press the action. Then press Apply to deal the damage."],
  ["Use a sheet's damage roll", "During a battle, press the button that is whispered after the roll."],
  ["Count rounds", "Add an entry called Round to the turn tracker, with a round calculation of +1."],
  ["Take something back", "Press Undo, as often as you need."],
];

export const helpCard = () =>
  card(
    "Help",
    ...TOPICS.map(([topic, how]) => row(part("topic", topic, "b"), "", hint(how))),
    buttons([button("Menu", "!warcodex", true), button("Set-up", "!warcodex setup")]),
  );
