// The browser's two stores. Where the site may not use them, they last only as long as the page.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} SiteStorage */

class MemoryStorage {
  /** @type {Map<string, string>} */ #items = new Map();

  get length() {
    return this.#items.size;
  }

  key = (/** @type {number} */ index) => [...this.#items.keys()][index] ?? null;
  getItem = (/** @type {string} */ key) => this.#items.get(key) ?? null;
  setItem = (/** @type {string} */ key, /** @type {string} */ value) => this.#items.set(key, value);
  removeItem = (/** @type {string} */ key) => this.#items.delete(key);
}

/** @param {() => Storage} store @returns {SiteStorage} */
function usable(store) {
  try {
    store().getItem("");
    return store();
  } catch {
    return new MemoryStorage();
  }
}

export const tabStorage = usable(() => sessionStorage);
export const browserStorage = usable(() => localStorage);
export const storageIsBlocked = tabStorage instanceof MemoryStorage;

/** @param {SiteStorage} storage */
export const keysOf = (storage) => Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");

/** Returns nothing in a browser that blocks such channels along with storage. @param {string} name */
export function channelToOtherTabs(name) {
  try {
    return new BroadcastChannel(name);
  } catch {
    return undefined;
  }
}
