// Saves and files, in the browser's database. Games may share a site, so each has its own.

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} game @param {() => void} onFailure hears of each write that will not last */
export async function openStorage(game, onFailure) {
  try {
    const request = indexedDB.open(`tickwright/${game}`);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    const database = await resultOf(request);
    const files = database.transaction("files").objectStore("files");
    const [names, contents] = await Promise.all([resultOf(files.getAllKeys()), resultOf(files.getAll())]);
    return {
      stored: Object.fromEntries(names.map((name, index) => [name, contents[index]])),
      /** @param {string} name @param {Uint8Array} data */
      store(name, data) {
        const transaction = database.transaction("files", "readwrite");
        transaction.onabort = onFailure;
        transaction.objectStore("files").put(data, name);
        transaction.commit();
      },
    };
  } catch {
    return { stored: {}, store: onFailure };
  }
}
