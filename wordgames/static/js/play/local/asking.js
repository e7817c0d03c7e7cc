/** The page's way to the referee in the worker, and the words for its refusals. */

import { byId, embedded } from "../../lib/dom.js";
import { gettext, interpolate } from "../../lib/i18n.js";
import { Refusal } from "../../lib/net/api.js";
import { isPupil } from "../../lib/local/owner.js";

/** @import { Referee } from "./referee.js" */

/** @type {{words: string, sentences: Record<string, string>}} */
const { words, sentences } = embedded("local");
const worker = new Worker(byId("local-start").dataset.worker ?? "", { type: "module" });

/** @param {unknown[]} message */
function call(...message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(refusalOf("offline", {}));
    port1.onmessage = ({ data: { answer, code, details } }) => {
      port1.close();
      if (code) reject(refusalOf(code, details));
      else resolve(answer);
    };
  });
}

/** Kept once the worker has the words. */
export const opened = call("open", words);

/**
 * Throws a Refusal.
 * @template {keyof Referee} Name
 * @param {Name} name @param {Parameters<Referee[Name]>} values
 * @returns {Promise<ReturnType<Referee[Name]>>}
 */
export async function ask(name, ...values) {
  await opened;
  return call(name, ...values);
}

/** @param {string} text */
export function readSecret(text) {
  return ask("readSecret", text, isPupil());
}

/** @param {string} code @param {Record<string, any>} details */
function refusalOf(code, details) {
  const { expected = code, wanted, letters, list, word } = details;
  let text = sentences[wanted ? `${expected}_set` : expected];
  if (code === "offline") text = gettext("No connection. Check the network and try again.");
  else if (!text && list === "nouns") {
    text = gettext("“%(word)s” is not among the nouns. Only their base forms are played.");
  } else if (!text && (word.length !== 5 || new Set(word.toLowerCase()).size !== 5)) {
    // The server might well accept it, so there is nothing to report.
    code = "not_on_device";
    text = gettext(
      "“%(word)s” is not a noun in its base form, and at this length only those are known here.",
    );
  }
  const named = { ...details, letters: letters?.join(", ") };
  return new Refusal(code, interpolate(text ?? sentences.unknown, named));
}
