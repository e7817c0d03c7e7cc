/**
 * A class shares its computers. Once a pupil has left, nothing of theirs stays in this browser:
 * not in its storage, in another tab or behind the Back button.
 */
import { GAME_PREFIX, identify, IS_COPY } from "../lib/local/owner.js";
import { recall, remember, storedKeys } from "../lib/storage.js";

const KEY = "pupil";
const player = /** @type {HTMLMetaElement | null} */ (document.querySelector("meta[name=player]"));
const last = recall(KEY);
const pupil = IS_COPY ? last : player?.hasAttribute("data-pupil") ? player.content : null;

function abandonPage() {
  document.body.hidden = true;
  location.replace(recall(KEY) ? "/" : "/join");
}

if (![null, pupil].includes(recall(KEY, "sessionStorage"))) sessionStorage.clear();
for (const key of [null, pupil].includes(last) ? [] : storedKeys("")) {
  const isAnothers = key.startsWith(GAME_PREFIX) && recall(key)?.owner !== last;
  if (!isAnothers && key !== "local-witness") remember(key, null);
}
remember(KEY, pupil);
remember(KEY, pupil, "sessionStorage");
if (player) identify({ mark: player.content, former: player.dataset.former });

if (history.state?.pupil && history.state.pupil !== pupil) abandonPage();
else if (pupil) {
  history.replaceState({ ...history.state, pupil }, "");
  const isKept = recall(KEY) === pupil;
  for (const type of ["storage", "pageshow", "visibilitychange"]) {
    addEventListener(type, () => isKept && recall(KEY) !== pupil && abandonPage());
  }
}
