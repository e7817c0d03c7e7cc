/**
 * Keeps the notebook in step with the server's copy. Marks that the server hasn't confirmed are
 * also kept on the device, and are laid, letter by letter, over whatever the server has.
 */

import { differences, merge } from "./notebook.js";

/** @import { Notebook } from "./notebook.js" */

const RETRY_MS = 3000;

/**
 * @typedef {{notebook: Notebook, letters: string[]}} Unsaved
 * @typedef {object} Ports
 * @property {() => Promise<Notebook>} load
 * @property {(notebook: Notebook) => Promise<unknown>} save
 * @property {(unsaved: Unsaved | null) => void} keep
 * @property {() => void} onChange Marks made elsewhere have arrived.
 */

export class Saver {
  #ports;
  #unsaved;
  /** Whether the server may have marks that this page hasn't seen. */
  #behind = false;
  #busy = false;
  #retry = /** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined);

  /** @param {Notebook} saved @param {Unsaved | null} kept @param {Ports} ports */
  constructor(saved, kept, ports) {
    this.#unsaved = kept?.letters ?? [];
    this.notebook = kept ? merge(saved, kept.notebook, kept.letters) : saved;
    this.#ports = ports;
  }

  /** @param {Notebook} notebook */
  change(notebook) {
    const letters = new Set([...this.#unsaved, ...differences(this.notebook, notebook)]);
    this.notebook = notebook;
    this.#setUnsaved([...letters]);
    return this.#sync();
  }

  /**
   * What the socket brings may be the late echo of this page's own older save, so it is only a
   * reason to ask.
   * @param {Notebook} notebook
   */
  hear(notebook) {
    if (differences(this.notebook, notebook).length) return this.refresh();
  }

  refresh() {
    this.#behind = true;
    return this.#sync();
  }

  /** The page is closing, so there is no waiting for the request before. */
  flush() {
    if (this.#unsaved.length && this.#busy) this.#ports.save(this.notebook).catch(() => {});
  }

  /** One request at a time, so that none overtakes another. */
  async #sync() {
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#retry);
    try {
      while (this.#behind || this.#unsaved.length) {
        if (this.#behind) await this.#load();
        if (this.#unsaved.length) await this.#save();
      }
    } catch {
      this.#behind = true;
      this.#retry = setTimeout(() => this.#sync(), RETRY_MS);
    } finally {
      this.#busy = false;
    }
  }

  async #load() {
    this.#behind = false;
    const saved = await this.#ports.load();
    this.notebook = merge(saved, this.notebook, this.#unsaved);
    this.#ports.onChange();
  }

  async #save() {
    const sent = this.notebook;
    await this.#ports.save(sent);
    this.#setUnsaved(differences(sent, this.notebook));
  }

  /** @param {string[]} letters */
  #setUnsaved(letters) {
    this.#unsaved = letters;
    this.#ports.keep(letters.length ? { notebook: this.notebook, letters } : null);
  }
}
