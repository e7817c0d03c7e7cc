/** Translations. base.html loads Django's catalogue first; without one, the English stands. */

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
