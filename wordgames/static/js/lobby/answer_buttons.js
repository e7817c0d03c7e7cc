/** Buttons that answer a challenge. */
import { api } from "../lib/net/api.js";
import { button, icon } from "../lib/dom.js";
import { toast } from "../lib/ui/toast.js";
import { gettext } from "../lib/i18n.js";

/** @param {() => Promise<unknown>} request */
function orToast(request) {
  return () => request().catch((refusal) => toast(refusal.message));
}

/** @param {string} id @param {string} label */
export function acceptButton(id, label = gettext("Accept")) {
  const accept = orToast(async () => {
    const { data } = await api("POST", `/challenges/${id}/accept`);
    location.assign(`/games/${data.id}`);
  });
  return button({ class: "button small primary" }, accept, label);
}

/** @param {string} label @param {() => unknown} action */
export function closeButton(label, action) {
  return button({ class: "button small quiet square", "aria-label": label }, action, icon("close"));
}

/** @param {string} id */
function ending(id) {
  return orToast(() => api("DELETE", `/challenges/${id}`));
}

/** @param {string} id @param {string} label */
export function cancelButton(id, label) {
  return closeButton(label, ending(id));
}

/** @param {string} id */
export function declineButton(id) {
  return button({ class: "button small" }, ending(id), gettext("Decline"));
}
