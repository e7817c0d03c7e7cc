/** Brings the parts of a page that are marked `data-live` up to date, by fetching it again. */

import { showLocalTimes } from "../i18n.js";

let latest = 0;

export async function refreshParts() {
  const mine = ++latest;
  const answer = await fetch(location.href).catch(() => null);
  const text = answer?.ok && await answer.text().catch(() => "");
  if (!text || mine !== latest) return;
  const fresh = new DOMParser().parseFromString(text, "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    // A part that says what it did stays, and so keeps its focus and a tap that has begun.
    if (next && gist(next) !== gist(part)) part.replaceWith(next);
  }
  showLocalTimes();
}

/** Without what differs on every load. @param {Element} part */
function gist(part) {
  return part.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"|<time.*?<\/time>/g, "");
}
