// The browser's two stores. Where the site may not use them, they last only as long as the page.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} SiteStorage `Object.keys` lists its items. */

class MemoryStorage {
  getItem(/** @type {string} */ key) {
    return Reflect.get(this, key) ?? null;
  }
  setItem(/** @type {string} */ key, /** @type {string} */ value) {
    Reflect.set(this, key, value);
  }
  removeItem(/** @type {string} */ key) {
    Reflect.deleteProperty(this, key);
  }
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

/** Returns nothing in a browser that blocks such channels along with storage. @param {string} name */
export function channelToOtherTabs(name) {
  try {
    return new BroadcastChannel(name);
  } catch {
    return undefined;
  }
}
