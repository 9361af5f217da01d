// The users of a world, and the queries that pass between their browsers.

import { strictObject } from "./strict.js";
import { OTHER_GM, USER } from "./world.js";

/** @import { Members } from "../types.js" */
/** @import { Page } from "./page.js" */

/** @param {unknown} data */
const sent = (data) => JSON.parse(JSON.stringify(data) ?? "null");

/**
 * A query is JSON, goes only to a user who is logged in and has registered its name, and does not
 * say who sent it (foundryvtt/foundryvtt, issues 11235 and 13418).
 * @param {Page} from
 * @param {string} id
 */
function userWith(from, id) {
  const { world } = from;
  const isOther = id === OTHER_GM;
  const browser = id === USER ? world.page : world.players.get(id);
  const active = isOther ? !from.step.isActiveGM : !(id === USER && from.step.isGmAway);
  return strictObject("User.Implementation", {
    id,
    name: isOther ? "Other" : id,
    isGM: isOther || id === USER,
    active,
    async query(name, data) {
      // The other GM's browser is like ours, but grants each turn at once.
      const handler = (isOther ? from : browser)?.queries[name];
      if (!active || !handler || (isOther && from.step.isOtherAway)) throw new Error(`no answer to ${name}`);
      const reply = isOther ? null : sent(await handler(sent(data)));
      from.seen.queries.push({ name, ...data, reply });
      return reply;
    },
  });
}

/** @param {Page} page @returns {Members} */
export function usersOf(page) {
  const ids = () => [USER, OTHER_GM, ...page.world.players.keys()];
  return strictObject('ReadyGame["users"]', {
    get: (id) => (ids().includes(id) ? userWith(page, id) : undefined),
    get contents() {
      return ids().map((id) => userWith(page, id));
    },
    get activeGM() {
      return page.step.isGmAway ? null : userWith(page, page.step.isActiveGM ? USER : OTHER_GM);
    },
  });
}
