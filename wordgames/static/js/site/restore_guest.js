/**
 * Before iOS 17.2 an installed app starts without Safari's cookies, and so without a guest's games.
 * It has no address bar either, so it offers a field for their personal link or their card.
 */
import { element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

export function offerToBringGames() {
  const isAppleApp = "standalone" in navigator && navigator.standalone;
  if (!isAppleApp || document.getElementById("bell")) return; // Only a player has the bell.
  const field = element("input", {
    id: "brought",
    name: "code",
    required: "",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const label = gettext(
    "Played in Safari? Paste your personal link, or type the code on your card.",
  );
  const form = element(
    "form",
    { class: "card stack", method: "post", action: "/join" },
    element("input", { type: "hidden", name: "csrfmiddlewaretoken" }), // every_page.js fills it.
    element("div", { class: "field" }, element("label", { for: field.id }, label), field),
    element("button", { class: "button" }, gettext("Open my games")),
  );
  form.addEventListener("submit", () => field.value = field.value.replace(/.*\//, ""));
  addEventListener("pagehide", () => form.reset()); // Or Back would show the code.
  document.querySelector(".home")?.prepend(form);
}
