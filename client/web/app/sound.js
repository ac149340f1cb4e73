// The notes that sound when the player has to move, to answer or to hurry. The browser remembers if they are turned off.
/** @import {News} from "./seat/types.js" */
import { levelAgainst, lowTimeMs } from "./shown_game.js";
import { browserStorage } from "./site_storage.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lowTimeWarning;

const USUAL_HZ = 660;
const WARNING_HZ = 990;
/** On a clock as short as this, every move would have its warning. */
const LEAST_WARNING_MS = 2000;

export const soundIsOn = () => browserStorage.getItem("sound") !== "off";

/** @param {boolean} on */
export function setSound(on) {
  if (on) browserStorage.removeItem("sound");
  else browserStorage.setItem("sound", "off");
  chime();
}

/** A browser lets a page make sounds only once it has been touched. */
export function prepareSound() {
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => {
      if (soundIsOn()) audio ??= new AudioContext();
      audio?.resume().catch(() => {});
    });
  }
}

/** The computer answers at once, so a turn against it makes no sound. @param {News} news */
export function chimeFor(news) {
  const isTurn = news.type === "your_turn" && !news.isRepeat && (news.state.tournament || !levelAgainst(news.state));
  if (isTurn || ["offered", "challenged", "rematch_offered"].includes(news.type)) chime();
  if (["position", "clocks", "left"].includes(news.type)) clearTimeout(lowTimeWarning);
  if (news.type !== "your_turn" || news.state.paused) return;
  const { time_ms, you } = news.state;
  const untilLowMs = time_ms && you ? time_ms[you] - lowTimeMs(news.state) : 0;
  if (untilLowMs > 0 && lowTimeMs(news.state) >= LEAST_WARNING_MS)
    lowTimeWarning = setTimeout(() => chime(WARNING_HZ), untilLowMs);
}

function chime(pitch = USUAL_HZ) {
  if (!audio || !soundIsOn()) return;
  const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.value = pitch;
  volume.gain.setValueAtTime(0.15, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(start + 0.25);
}
