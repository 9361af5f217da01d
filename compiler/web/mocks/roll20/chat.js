// Reads a message that a script sends, as chat would, and throws on whatever chat would act on.

const ADDRESS = /^\/w (?:gm|"([^"]+)") /;
const ACTED_ON = /\[\[|[@%?&{]\{|\]\(|[*`\n\r]/;
const TOKEN = /<(\/?)(div|span|b|a|br)((?: (?:style|href|data-part)="[^"<>]*")*)>|[^<>]+|[^]/g;
const UNSEEN = /display: *(none|flex|grid)|visibility|opacity|font-size: *0/;

const decoded = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));
const attribute = (attributes, name) => (attributes.match(` ${name}="([^"]*)"`) || [])[1];

/** Gives who it is `to`, its marked `parts`, its `buttons`, and any `loose` text besides. */
export function readMessage(sent) {
  const [address = "", name] = sent.match(ADDRESS) || [];
  const html = sent.slice(address.length);
  if (!html.startsWith("<div")) throw new Error(`chat would misread “${sent.slice(0, 40)}”`);
  if (ACTED_ON.test(html)) throw new Error(`chat would act on “${html.match(ACTED_ON)[0]}”`);
  const message = { to: name || (address ? "gm" : "all"), parts: [], buttons: [], loose: "" };
  const open = [];
  for (const [token, closes, tag, attributes] of html.matchAll(TOKEN)) {
    if (!tag) {
      if (/[<>]|&(?!#\d+;)|(?<!&)#/.test(token)) throw new Error(`chat would misread “${token}”`);
      const holder = open.findLast((it) => it.pair);
      if (holder) holder.pair[1] += decoded(token);
      else message.loose += decoded(token);
    } else if (closes) {
      if (open.pop()?.tag !== tag) throw new Error(`a message closes ${tag} out of turn`);
    } else if (tag !== "br") {
      if (UNSEEN.test(attributes)) throw new Error(`chat cannot show ${attributes}`);
      const mark = attribute(attributes, tag === "a" ? "href" : "data-part");
      const pair = mark && [decoded(mark), ""];
      if (pair) message[tag === "a" ? "buttons" : "parts"].push(pair);
      open.push({ tag, pair });
    }
  }
  if (open.length) throw new Error(`a message leaves ${open.pop().tag} open`);
  return message;
}
