// The first press redraws the page, so the second half of a double press would land on whatever is there next.

const DOUBLE_TAP_MS = 350;
const FINGER_PX = 24;

export function ignoreDoublePresses() {
  /** The last click that did something. @type {MouseEvent | null} */
  let first = null;
  /** @param {Event} event @param {string} selector */
  const isOn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

  /** @param {MouseEvent} event */
  function isSecond(event) {
    // Two dice may well show the same face.
    if (!first || (isOn(first, ".face") && isOn(event, ".face"))) return false;
    const isSoon = event.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
    const isNear = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < FINGER_PX;
    // Not every phone counts taps.
    return event.detail > 1 || (Reflect.get(event, "pointerType") === "touch" && isSoon && isNear);
  }

  /** @param {MouseEvent} event */
  function onPress(event) {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      first = isOn(event, "button, .wx-card") ? event : null;
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
  }

  addEventListener("mousedown", onPress, true);
  addEventListener("click", onPress, true);
  addEventListener("keydown", onKey, true);
}
