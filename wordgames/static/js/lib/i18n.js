/**
 * The reader's language and time zone. base.html loads Django's catalogue first; without one, the
 * English stands.
 */

/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

/** @type {Catalogue} */
const catalogue = Reflect.get(globalThis, "django") ?? {
  gettext: (text) => text,
  ngettext: (one, many, count) => (count === 1 ? one : many),
  pgettext: (_context, text) => text,
};

export const { gettext, ngettext, pgettext } = catalogue;

/**
 * Fills `%(name)s` from an object, or each `%s` in turn from an array.
 * @param {string} text
 * @param {Record<string, unknown> | unknown[]} values
 */
export function interpolate(text, values) {
  let next = 0;
  return text.replace(
    /%(?:\((\w+)\))?[sd]/g,
    (_match, name) => String(Reflect.get(values, name ?? next++)),
  );
}

/**
 * The server decides every name. Those that it gives itself come in Russian, as in the API.
 * @param {string} name
 */
export function shownName(name) {
  const number = name.match(/^Гость-(\d+)$/)?.[1];
  if (number) return interpolate(gettext("Guest-%(number)s"), { number });
  if (name === "Гость") return gettext("Guest");
  if (name === "Ученик") return gettext("Pupil");
  return name === "Аноним" ? gettext("Anonymous") : name;
}

/** Shows each moment on the page in the reader's own time zone. */
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    if (!time.dateTime.includes("T")) continue;
    const at = new Date(time.dateTime);
    const year = at.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    /** @type {Intl.DateTimeFormatOptions} */
    const parts = { day: "numeric", month: "long", year, hour: "2-digit", minute: "2-digit" };
    const language = document.documentElement.lang === "en" ? "en-GB" : "ru";
    time.textContent = at.toLocaleString(language, parts);
    time.title = at.toLocaleString(language, { ...parts, timeZoneName: "long" });
  }
}
