/** The invitation's page. The server decides what follows a change, so a change reloads it. */
import { Connection } from "../lib/net/connection.js";
import { refreshParts } from "../lib/net/refresh.js";

const RESULTS_MS = 3000;

const { id, state } = /** @type {HTMLElement} */ (document.getElementById("invitation")).dataset;

if (state === "open") {
  const connection = new Connection(`/ws/challenges/${id}`, {
    onMessage(message) {
      if (message.type === "challenge" && message.state !== "open") location.reload();
    },
  });
  // Or the news of one's own answer would interrupt the navigation that it began.
  document.addEventListener("submit", () => connection.close());
}

const link = document.querySelector("input#link");
if (link instanceof HTMLInputElement) link.addEventListener("focus", () => link.select());

if (document.getElementById("results")) {
  setInterval(() => document.hidden || refreshParts(), RESULTS_MS);
}
