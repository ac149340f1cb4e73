// Time limits that hold in a hidden tab. They count the ticks of ticker.js, so the time for which the computer was asleep
// is charged to nobody.

const TICK_MS = 100;

/** @type {Set<{leftMs: number, fire: () => void}>} */
const timers = new Set();
/** @type {Promise<unknown> | undefined} */
let ticking;

function tick() {
  for (const timer of timers) {
    if ((timer.leftMs -= TICK_MS) < 0 && timers.delete(timer)) timer.fire();
  }
}

/** No timer fires until this has resolved. It is rejected if the server does not send the worker. */
export const startTicking = () =>
  (ticking ??= new Promise((resolve, reject) => {
    const worker = new Worker("ticker.js");
    worker.addEventListener("message", resolve, { once: true });
    worker.addEventListener("message", tick);
    worker.addEventListener("error", () => {
      ticking = undefined;
      reject(new Error("ticker.js could not be loaded"));
    });
  }));

/** Returns a function that cancels it. @param {number} ms @param {() => void} fire */
export function setSteadyTimer(ms, fire) {
  const timer = { leftMs: ms, fire };
  timers.add(timer);
  return () => timers.delete(timer);
}
