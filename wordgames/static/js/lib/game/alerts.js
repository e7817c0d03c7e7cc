/** Calling a player who is looking elsewhere: the tab's title, and a sound. */

import { setPreference } from "../net/preferences.js";
import { gettext } from "../i18n.js";
import { byId } from "../dom.js";

const TITLE = document.title;
const TUNES = { turn: [587, 784], end: [523, 659, 784] };
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

const isSoundOn = () => document.documentElement.dataset.sound !== "off";

/** @param {boolean} isMyTurn */
export function showTurnInTitle(isMyTurn) {
  document.title = isMyTurn ? `● ${gettext("Your turn")} · ${TITLE}` : TITLE;
}

function wakeAudio() {
  // Browsers allow no sound until the page has been touched, and complain of attempts.
  if (!isSoundOn() || navigator.userActivation?.hasBeenActive === false) return null;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  return audio;
}

/** @param {keyof TUNES} tune */
export function chime(tune) {
  const context = wakeAudio();
  if (!context) return;
  TUNES[tune].forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const note = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.12, start + 0.01)
      .exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(end);
  });
}

export function setUpSound() {
  // Safari starts audio only inside a gesture, and stops it again when the phone is locked.
  for (const gesture of ["touchend", "click", "keydown"]) {
    document.addEventListener(gesture, wakeAudio, { capture: true, passive: true });
  }
  byId("sound").addEventListener("click", () => {
    setPreference("sound", isSoundOn() ? "off" : "on");
    chime("turn");
  });
}
