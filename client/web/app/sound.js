// The note that sounds when the player has to move or to answer. The browser remembers if it has been turned off.
/** @import {News} from "./seat/types.js" */
import { levelAgainst } from "./shown_game.js";
import { browserStorage } from "./site_storage.js";

/** @type {AudioContext | undefined} */
let audio;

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
}

function chime() {
  if (!audio || !soundIsOn()) return;
  const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.value = 660;
  volume.gain.setValueAtTime(0.15, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(start + 0.25);
}
