/**
 * A class shares its computers. Once a pupil has left, nothing of theirs stays in this browser:
 * not in its storage, in another tab or behind the Back button.
 */
import { recall, remember } from "../lib/storage.js";

const KEY = "pupil";
const pupil = document.querySelector("meta[name=pupil]")?.getAttribute("content") ?? null;

function abandonPage() {
  document.body.hidden = true;
  location.replace(recall(KEY) ? "/" : "/join");
}

for (const place of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  if (![null, pupil].includes(recall(KEY, place))) globalThis[place].clear();
  remember(KEY, pupil, place);
}

if (history.state?.pupil && history.state.pupil !== pupil) abandonPage();
else if (pupil) {
  history.replaceState({ ...history.state, pupil }, "");
  const isKept = recall(KEY) === pupil;
  for (const type of ["storage", "pageshow", "visibilitychange"]) {
    addEventListener(type, () => isKept && recall(KEY) !== pupil && abandonPage());
  }
}
