// The note that says "it is your turn". The browser remembers if it has been turned off.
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
    addEventListener(type, () => soundIsOn() && (audio ??= new AudioContext()).resume().catch(() => {}));
  }
}

export function chime() {
  if (!audio || !soundIsOn()) return;
  const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.value = 660;
  volume.gain.setValueAtTime(0.15, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(start + 0.25);
}
