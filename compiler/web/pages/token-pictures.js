// Roll20 takes no SVG and stretches a token to its square, so each picture or emblem is drawn on a square PNG.

import { emblem } from "../widgets/emblem.js";

const SIDE = 280;

for (const link of document.querySelectorAll("a[data-token]")) {
  const image = link.querySelector("img");
  if (!(link instanceof HTMLAnchorElement) || !image) continue;
  image.src ||= emblem(link.dataset.token ?? "");
  link.href = image.src;
  link.addEventListener("click", () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
    // An emblem has a shape but no size, which some browsers give as 0.
    const shape = image.naturalWidth / image.naturalHeight || 40 / 48;
    const [width, height] = [SIDE * Math.min(1, shape), SIDE / Math.max(1, shape)];
    canvas.getContext("2d")?.drawImage(image, (SIDE - width) / 2, (SIDE - height) / 2, width, height);
    link.href = canvas.toDataURL("image/png");
  });
}
