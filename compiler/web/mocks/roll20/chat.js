// Reads a message that a script sends, as chat would, and throws on whatever chat would act on.

const ADDRESS = /^\/w (?:gm|"([^"]+)") /;
const ACTED_ON = /\[\[|[@%?&{]\{|\]\(|[*`\n\r]/;
const TOKEN = /<(\/?)(div|span|b|a|br)((?: (?:style|href|data-part)="[^"<>]*")*)>|[^<>]+|./gs;
const UNSEEN = /display: *(none|flex|grid)|visibility|opacity|font-size: *0/;

/** @param {string} text */
const decoded = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));
/** @param {string} attributes @param {string} name */
const attribute = (attributes, name) => (attributes.match(` ${name}="([^"]*)"`) || [])[1];

/**
 * Gives who it is `to`, its marked `parts`, its `buttons`, and any `loose` text besides.
 * @param {string} sent
 */
export function readMessage(sent) {
  const [address = "", name] = sent.match(ADDRESS) || [];
  const html = sent.slice(address.length);
  if (!html.startsWith("<div")) throw new Error(`chat would misread “${sent.slice(0, 40)}”`);
  const [actedOn] = html.match(ACTED_ON) ?? [];
  if (actedOn) throw new Error(`chat would act on “${actedOn}”`);
  /** @type {{ to: string, parts: string[][], buttons: string[][], loose: string }} */
  const message = { to: name || (address ? "gm" : "all"), parts: [], buttons: [], loose: "" };
  /** @type {{ tag: string, pair: string[] | null }[]} */
  const open = [];
  for (const [token, closes, tag, attributes] of html.matchAll(TOKEN)) {
    if (!tag) {
      if (/[<>]|&(?!#\d+;)|(?<!&)#/.test(token)) throw new Error(`chat would misread “${token}”`);
      const holder = open.findLast((it) => it.pair);
      if (holder?.pair) holder.pair[1] += decoded(token);
      else message.loose += decoded(token);
    } else if (closes) {
      if (open.pop()?.tag !== tag) throw new Error(`a message closes ${tag} out of turn`);
    } else if (tag !== "br") {
      if (UNSEEN.test(attributes)) throw new Error(`chat cannot show ${attributes}`);
      const mark = attribute(attributes, tag === "a" ? "href" : "data-part");
      const pair = mark ? [decoded(mark), ""] : null;
      if (pair) message[tag === "a" ? "buttons" : "parts"].push(pair);
      open.push({ tag, pair });
    }
  }
  if (open.length) throw new Error(`a message leaves ${open.pop()?.tag} open`);
  return message;
}
