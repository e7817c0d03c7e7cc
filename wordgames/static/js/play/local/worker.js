/** Holds the dictionary, and thinks, where neither can keep the page from answering a tap. */

import { Referee } from "./referee.js";
import { IllegalMove } from "./rules.js";
import { Words } from "./words.js";

/** @type {Referee} */
let referee;

self.addEventListener("message", async ({ data: [name, ...values], ports: [port] }) => {
  try {
    if (name === "open") referee = new Referee(new Words(await (await fetch(values[0])).json()));
    port.postMessage({ answer: Reflect.get(referee, name)?.apply(referee, values) });
  } catch (error) {
    const { code, details } = error instanceof IllegalMove
      ? error
      : { code: "offline", details: {} };
    port.postMessage({ code, details });
  }
});
