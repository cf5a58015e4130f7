// Text by key in IndexedDB, for py/ui/past/archive.py. Arguments and results cross as JSON.

const STORE = "records";

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const operations = {
  get: (store, keys) => Promise.all(keys.map((key) => result(store.get(key)))),
  async scan(store, prefix, after, count) {
    const range = IDBKeyRange.bound(after || prefix, `${prefix}\uffff`, Boolean(after));
    const [keys, texts] = await Promise.all([store.getAllKeys(range, count), store.getAll(range, count)].map(result));
    return keys.map((key, at) => [key, texts[at]]);
  },
  change: (store, put, remove) =>
    new Promise((resolve, reject) => {
      store.transaction.oncomplete = () => resolve(null);
      store.transaction.onabort = () => reject(store.transaction.error);
      for (const key of remove) store.delete(key);
      for (const [key, text] of Object.entries(put)) store.put(text, key);
    }),
};

export async function call(name, json) {
  const opening = indexedDB.open("py2048");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await result(opening);
  try {
    // The store drops a game once the archive has it, so a change must have reached the disk.
    const mode = name === "change" ? "readwrite" : "readonly";
    const store = database.transaction(STORE, mode, { durability: "strict" }).objectStore(STORE);
    return JSON.stringify(await operations[name](store, ...JSON.parse(json)));
  } finally {
    database.close();
  }
}
