/** Making and finding elements. */

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Text among the children stays text, and those that are null or false are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  fill(made, ...children);
  return made;
}

/** Removes those that are null. @param {Element} target @param {Attributes} attributes */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) target.removeAttribute(name);
    else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
  }
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @param {Attributes} attributes @param {() => unknown} action @param {Child[]} children */
export function button(attributes, action, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/** An element that the template is known to have. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function dialogById(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/** What the template put in a `json_script`. @param {string} id */
export function embedded(id) {
  return JSON.parse(byId(id).textContent);
}

/** @param {...(string | false | null | undefined)} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * Plays one of the style sheets' animations from its start.
 * @param {Element} target @param {"shake" | "flip" | "pop"} name
 */
export function animate(target, name) {
  target.removeAttribute("data-motion");
  target.getBoundingClientRect();
  target.setAttribute("data-motion", name);
}

/** Tells a screen reader. @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(element("p", {}, text));
  if (log.children.length > 3) log.firstElementChild?.remove();
}

/**
 * Whether a key or a paste is meant for something other than the game.
 * @param {Event} event @param {Element} [ownField]
 */
export function isElsewhere({ target }, ownField) {
  return target instanceof Element && target !== ownField &&
    target.closest("input, textarea, select, [contenteditable], dialog, details[open]") !== null;
}

/** An SVG element. @param {string} tag @param {Attributes} attributes @param {Element[]} children */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/**
 * A decorative icon from templates/site/icons.html.
 * @param {string} name
 */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return shape("svg", attributes, shape("use", { href: `#icon-${name}` }));
}

/** From the table of games that every page embeds. @param {string} name @returns {{title: string, icon: string}} */
export function kindOf(name) {
  return embedded("kinds")[name];
}
