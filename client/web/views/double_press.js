// The second half of a double click or tap does nothing, since by then something else may be under the finger. Nor does
// an Enter key that is held down. Every press counts inside an element that has `data-repeats`.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 40;

let earlier = { time: -Infinity, x: 0, y: 0, repeats: false };
let isByTouch = false;

/** Whether the latest press was a finger's. */
export const wasTouch = () => isByTouch;

/** @param {EventTarget | null} target @param {string} selector */
const isIn = (target, selector) => target instanceof Element && target.closest(selector) !== null;

/** @param {MouseEvent} click */
function dropSecondClick(click) {
  const { timeStamp: time, clientX: x, clientY: y } = click;
  const now = { time, x, y, repeats: isIn(click.target, "[data-repeats]") };
  const isNear = Math.hypot(now.x - earlier.x, now.y - earlier.y) < DOUBLE_TAP_PX;
  // Not every browser counts taps as it does clicks.
  const isSecond = click.detail > 1 || (isByTouch && isNear && now.time - earlier.time < DOUBLE_TAP_MS);
  if (isSecond && isIn(click.target, "button, a") && !(now.repeats && earlier.repeats)) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    earlier = now;
  }
}

/** @param {KeyboardEvent} press */
function dropHeldKey(press) {
  isByTouch = false;
  if (press.repeat && press.key === "Enter" && isIn(press.target, "button, a")) press.preventDefault();
}

export function ignoreDoublePresses() {
  addEventListener("pointerdown", (event) => (isByTouch = event.pointerType === "touch"), true);
  addEventListener("click", dropSecondClick, true);
  addEventListener("keydown", dropHeldKey, true);
}
