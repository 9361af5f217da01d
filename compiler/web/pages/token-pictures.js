// Roll20 takes no SVG, so each unit's emblem is drawn as a PNG to download.

import { emblem } from "../widgets/emblem.js";

const SIDE = 280;

for (const link of document.querySelectorAll("a[data-token]")) {
  const image = link.querySelector("img");
  if (!(link instanceof HTMLAnchorElement) || !image) continue;
  image.src = emblem(link.dataset.token ?? "");
  link.href = image.src;
  link.addEventListener("click", () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
    const width = (SIDE * 40) / 48;
    canvas.getContext("2d")?.drawImage(image, (SIDE - width) / 2, 0, width, SIDE);
    link.href = canvas.toDataURL("image/png");
  });
}
