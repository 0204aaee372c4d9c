// Packs are files laid end to end. The first starts with an index of them all.

/** @typedef {[path: string, size: number][]} Listing */
/** @typedef {{files: Listing, others: Record<string, Listing>}} Index */

/**
 * Put every file of every pack in Python's file system. Another pack than the first is fetched
 * only when one of its files is read.
 * @param {any} FS
 * @param {Uint8Array} first
 * @param {(name: string) => Uint8Array} fetchNow
 * @param {(path: string) => void} onRead hears of the first reading of each file
 */
export function mountPacks(FS, first, fetchNow, onRead = () => {}) {
  const start = 4 + new DataView(first.buffer, first.byteOffset).getUint32(0, true);
  /** @type {Index} */
  const index = JSON.parse(new TextDecoder().decode(first.subarray(4, start)));
  const folders = new Map();

  /** @param {Listing} listing @param {() => Uint8Array} load */
  function mount(listing, load) {
    /** @type {Uint8Array | undefined} */
    let pack;
    let end = 0;
    for (const [path, size] of listing) {
      const [from, cut] = [end, path.lastIndexOf("/")];
      const folder = path.slice(0, cut);
      end += size;
      if (!folders.has(folder)) {
        FS.mkdirTree(folder);
        folders.set(folder, FS.lookupPath(folder).node);
      }
      const node = FS.filesystems.MEMFS.createNode(folders.get(folder), path.slice(cut + 1), 0o100644, 0);
      /** @type {Uint8Array | undefined} */
      let contents;
      node.usedBytes = size;
      Object.defineProperty(node, "contents", {
        get() {
          if (!contents) onRead(path);
          return (contents ??= (pack ??= load()).subarray(from, from + size));
        },
        set: (value) => (contents = value),
      });
    }
  }

  mount(index.files, () => first.subarray(start));
  for (const [name, listing] of Object.entries(index.others)) mount(listing, () => fetchNow(name));
}
