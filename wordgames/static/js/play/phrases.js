/** Fixed phrases between the two players. */
import { api } from "../lib/net/api.js";
import { announce, button, byId, element, embedded, fill } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {{id: number, seat: number, text: string}} Message */

const BUBBLE_MS = 5000;
const { id: game, seat } = embedded("snapshot");
const path = `/games/${game}/messages`;
const seenKey = `phrases-seen:${game}`;
const dialog = /** @type {HTMLDialogElement} */ (byId("phrases"));
const count = /** @type {HTMLElement} */ (byId("open-phrases").querySelector("b"));

/** @type {Map<number, Message>} */
const messages = new Map();

/** @param {Message[]} more */
function add(more) {
  for (const message of more) messages.set(message.id, message);
  const all = [...messages.values()].sort((one, other) => one.id - other.id);
  const list = byId("phrases-said");
  list.hidden = all.length === 0;
  fill(list, ...all.map(line));
  list.scrollTop = list.scrollHeight;
  if (dialog.open && all.length) remember(seenKey, all[all.length - 1].id);
  const unseen = all.filter((each) => each.seat !== seat && each.id > (recall(seenKey) ?? 0));
  count.hidden = unseen.length === 0;
  count.textContent = String(unseen.length);
}

/** @param {Message} message */
function line(message) {
  const isOwn = message.seat === seat;
  const who = isOwn ? gettext("You:") : gettext("Opponent:");
  const speaker = element("span", { class: "visually-hidden" }, `${who} `);
  return element("li", { class: isOwn ? "own" : null }, speaker, message.text);
}

/** @param {string} text */
function showBubble(text) {
  document.querySelector(".bubble")?.remove();
  const bubble = element("span", { class: "bubble" }, text);
  document.querySelector("#far-seat .who")?.before(bubble);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
  announce(`${gettext("Opponent:")} ${text}`);
}

/** @param {() => Promise<void>} request */
async function orSayWhy(request) {
  const problem = byId("phrase-problem");
  problem.hidden = true;
  await request().catch(({ message }) => {
    problem.textContent = message;
    problem.hidden = false;
  });
}

/** @param {{id: string, text: string}} phrase */
function choice({ id, text }) {
  const say = async () => add([(await api("POST", path, { phrase: id })).data]);
  return button({ class: "button small" }, () => orSayWhy(say), text);
}

async function catchUp() {
  add((await api("GET", path)).data.items);
}

byId("open-phrases").addEventListener("click", () => {
  dialog.showModal();
  add([]);
  orSayWhy(async () => {
    const choices = byId("phrase-choices");
    if (!choices.children.length) {
      fill(choices, ...(await api("GET", "/phrases")).data.items.map(choice));
    }
    await catchUp();
  });
});

document.addEventListener("game:frame", (event) => {
  const frame = /** @type {CustomEvent} */ (event).detail;
  if (frame.type !== "message") return;
  add([frame]);
  if (frame.seat !== seat) showBubble(frame.text);
});

// The socket repeats nothing that was said while it was away.
const quietly = () => document.hidden || catchUp().catch(() => {});
addEventListener("online", quietly);
document.addEventListener("visibilitychange", quietly);
quietly();
