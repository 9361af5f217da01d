// The campaign's files, kept in the browser for the studio that is a single file.

/** @typedef {Record<string, Uint8Array<ArrayBuffer> | undefined>} Files By path. No bytes stand for no file. */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// No path is empty, so this key is free to say that there is work which is in no zip.
const IS_UNSAVED = "";

export class BrowserFiles {
  /** @param {IDBDatabase} database */
  constructor(database) {
    this.database = database;
  }

  static async open() {
    const request = indexedDB.open("warcodex-studio", 1);
    request.onupgradeneeded = () => ["files", "pages"].map((name) => request.result.createObjectStore(name));
    navigator.storage?.persist?.();
    return new BrowserFiles(await settled(request));
  }

  /** @returns {Promise<{ files: Files, isUnsaved: boolean }>} */
  async read() {
    const store = this.database.transaction("files").objectStore("files");
    const [paths, contents] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);
    const { [IS_UNSAVED]: isUnsaved, ...files } = Object.fromEntries(paths.map((it, place) => [it, contents[place]]));
    return { files, isUnsaved: Boolean(isUnsaved) };
  }

  /** @returns {Promise<string>} */
  readScreen() {
    return settled(this.database.transaction("pages").objectStore("pages").get("screen"));
  }

  /** @param {string} html */
  writeScreen(html) {
    return settled(this.database.transaction("pages", "readwrite").objectStore("pages").put(html, "screen"));
  }

  /** @param {Files} files @param {boolean} isUnsaved @returns {Promise<unknown>} */
  write(files, isUnsaved) {
    const transaction = this.database.transaction("files", "readwrite");
    const store = transaction.objectStore("files");
    store.put(isUnsaved, IS_UNSAVED);
    for (const [path, bytes] of Object.entries(files)) {
      if (bytes) store.put(bytes, path);
      else store.delete(path);
    }
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
