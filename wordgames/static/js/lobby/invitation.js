/** The invitation's page. The server decides what follows a change, so a change reloads it. */
import { Connection } from "../lib/net/connection.js";
import { refreshParts } from "../lib/net/refresh.js";

const RESULTS_MS = 3000;

const { id, state, clock } =
  /** @type {HTMLElement} */ (document.getElementById("invitation")).dataset;

if (state === "open") {
  const connection = new Connection(`/ws/challenges/${id}`, {
    onMessage(message) {
      if (message.type !== "challenge") return;
      if (message.state !== "open" || String(message.turn_seconds) !== clock) location.reload();
    },
  });
  // Or the news of one's own answer would interrupt the navigation that it began.
  document.addEventListener("submit", () => connection.close());
}

// A name counts once it is typed: the next tap is likelier to be on Share than on Save.
const inviter = document.getElementById("inviter");
if (inviter instanceof HTMLFormElement) {
  inviter.addEventListener("change", async () => {
    const request = { method: "POST", body: new FormData(inviter), keepalive: true };
    const answer = await fetch(inviter.action, { ...request, redirect: "manual" }).catch(() =>
      null
    );
    if (answer && answer.status >= 400) inviter.submit(); // The page then says why.
  });
}

const link = document.querySelector("input#link");
if (link instanceof HTMLInputElement) link.addEventListener("focus", () => link.select());

if (document.getElementById("results")) {
  setInterval(() => document.hidden || refreshParts(), RESULTS_MS);
}
