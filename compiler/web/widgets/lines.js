// The arrows between a field's cards. They depend on where the cards lie, so a host paints them
// after each drawing, and when the field changes size.

/** @param {ParentNode} root Anything that holds a drawn field. */
export function paintLines(root) {
  const canvas = /** @type {HTMLCanvasElement | null} */ (root.querySelector(".wx-sides > canvas"));
  const pen = canvas?.getContext("2d");
  if (!canvas || !pen) return;
  const area = canvas.getBoundingClientRect();
  const [width, height] = [area.width * devicePixelRatio, area.height * devicePixelRatio];
  Object.assign(canvas, { width, height });
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const head = Number(style.getPropertyValue("--wx-arrow-head"));
  pen.lineWidth = Number(style.getPropertyValue("--wx-arrow-width"));
  const cards = new Map([...root.querySelectorAll(".wx-card")].map((it) => [it.getAttribute("data-card-of"), it]));

  for (const line of root.querySelectorAll(".wx-line")) {
    const ends = [line.closest(".wx-card"), cards.get(line.getAttribute("data-to"))];
    const [from, to] = ends.map((it) => it?.getBoundingClientRect());
    if (!from || !to || from.top === to.top) continue;
    const down = Math.sign(to.top - from.top);
    // Arrows each way keep to their own side, and those to one card spread along its edge.
    const x1 = from.left + from.width * (0.5 - 0.1 * down) - area.left;
    const x2 = to.left + to.width * (0.2 + (0.6 * x1) / area.width) - area.left;
    const [y1, y2] = (down > 0 ? [from.bottom, to.top] : [from.top, to.bottom]).map((it) => it - area.top);
    const neck = y2 - head * down;
    pen.strokeStyle = pen.fillStyle = getComputedStyle(line).color;
    pen.stroke(new Path2D(`M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + neck) / 2} ${x2} ${neck}`));
    pen.fill(new Path2D(`M${x2} ${y2}L${x2 - head / 2} ${neck}h${head}Z`));
  }
}
