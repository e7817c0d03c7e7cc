/** What follows a word of the day: the streak, everybody's results, and the wait for the next. */

import { api } from "../../lib/net/api.js";
import { gettext } from "../../lib/i18n.js";
import { Countdown, formatTime } from "../../lib/ui/countdown.js";
import { byId, element, embedded, fill } from "../../lib/dom.js";
import { refreshParts } from "../../lib/net/refresh.js";
import { LENGTH, MOST_GUESSES } from "./notebook.js";

/** @import { BullsView, Snapshot } from "../../lib/game/types.js" */

const RETRY_MS = 5000;
const SCORES_MS = 15_000;

/**
 * The counts alone, which give no letter away.
 * @param {Snapshot<BullsView>} snapshot
 */
function shareText({ day, view, outcome, ply }) {
  const date = new Date(`${day}T12:00`).toLocaleDateString(document.documentElement.lang);
  const score = `${outcome?.reason === "solved" ? ply : "✕"}/${MOST_GUESSES}`;
  const rows = view.guesses.flatMap(({ bulls, cows }) =>
    bulls === null || cows === null
      ? []
      : "🟥".repeat(bulls) + "🟡".repeat(cows) + "▫️".repeat(LENGTH - bulls - cows)
  );
  const { title, link = "" } = byId("daily").dataset;
  return [`${title} · ${date} · ${score}`, ...rows, link].join("\n");
}

/** @param {Record<string, number>} spread @param {number} mine */
function bars(spread, mine) {
  const reached = Object.keys(spread).filter((key) => spread[key]).map(Number).filter(Boolean);
  const keys = Array.from({ length: Math.max(6, ...reached) }, (_, index) => `${index + 1}`);
  const most = Math.max(1, ...Object.values(spread));
  return [...keys, "lost"].map((key) =>
    element(
      "li",
      { "aria-current": key === `${mine}` || null, style: `--share: ${spread[key] / most}` },
      key === "lost"
        ? element("span", { role: "img", "aria-label": gettext("Not found") }, "×")
        : element("span", {}, key),
      element("b", {}, `${spread[key]}`),
    )
  );
}

/** @param {Snapshot<BullsView>} snapshot */
async function showDaily(snapshot) {
  byId("daily").hidden = false;
  byId("daily-share").dataset.share = shareText(snapshot);
  const today = await api("GET", "/daily").then(({ data }) => data, () => null);
  if (!today) return void setTimeout(() => showDaily(snapshot), RETRY_MS);
  const isToday = today.day === snapshot.day;
  fill(byId("daily-streak"), `${today.streak}`);
  fill(byId("daily-best"), `${today.best_streak}`);
  if (isToday && today.spread) {
    byId("daily-spread").hidden = false;
    fill(byId("daily-bars"), ...bars(today.spread, snapshot.ply));
  }
  if (isToday) {
    if (!embedded("snapshot").outcome) refreshParts();
    setInterval(() => document.hidden || refreshParts(), SCORES_MS);
    document.addEventListener("visibilitychange", () => document.hidden || refreshParts());
  }

  let countdown = new Countdown(today.ms_until_next);
  const tick = () => {
    fill(byId("daily-next"), formatTime(countdown.msLeft));
    byId("daily-play").hidden = countdown.msLeft > 0 && today.state !== "new";
    if (!countdown.slept()) return;
    api("GET", "/daily").then(({ data }) => {
      today.state = data.state;
      countdown = new Countdown(data.ms_until_next);
    }, () => {});
  };
  tick();
  setInterval(tick, 500);
}

document.addEventListener("game:snapshot", function onSnapshot(event) {
  const snapshot = /** @type {CustomEvent} */ (event).detail;
  if (!snapshot.outcome) return;
  document.removeEventListener("game:snapshot", onSnapshot);
  showDaily(snapshot);
});
