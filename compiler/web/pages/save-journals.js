// A page that is opened from disk may neither read another file nor save one by a link, so the index
// carries a compressed copy of the journals.

import { all } from "./dom.js";

export function startSavingJournals() {
  const packed = document.querySelector("#journals")?.textContent;
  if (!packed || location.protocol !== "file:") return;
  for (const link of all(document, "a[download][href$='.json']")) {
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      const path = link.getAttribute("href") ?? "";
      const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
      const parts = (await new Response(stream).text()).split("\0");
      const href = URL.createObjectURL(new Blob([parts[parts.indexOf(path) + 1]], { type: "application/json" }));
      Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
    });
  }
}
