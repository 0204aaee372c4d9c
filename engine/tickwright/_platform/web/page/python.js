// Starting Python, in a browser and under Node alike.

import { mountPacks } from "./packs.js";

const STANDARD_LIBRARY = "/lib/python3.14";
/** An empty ZIP, in place of Pyodide's standard library. Ours is compiled, and in the packs. */
export const NO_FILES = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));

/**
 * @param {(options: object) => Promise<any>} loadPyodide
 * @param {object} options says where the runtime is
 * @param {Uint8Array | null} pack the first; with none, Pyodide has only its own files
 * @param {(name: string) => Uint8Array} fetchNow
 * @param {(path: string) => void} [onRead]
 */
export async function startPython(loadPyodide, options, pack, fetchNow, onRead) {
  const pyodide = await loadPyodide({
    ...options,
    env: { HOME: "/home/player", PYTHONPATH: STANDARD_LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
    stdin: () => null,
    fsInit: (/** @type {any} */ FS) => pack && mountPacks(FS, pack, fetchNow, onRead),
  });
  pyodide.registerJsModule("_tickwright_js", {
    /** @param {any} rows a bytearray @param {number} length @param {number} step */
    unfilter(rows, length, step) {
      const buffer = rows.getBuffer("u8");
      unfilter(buffer.data, length, step);
      buffer.release();
    },
  });
  return pyodide;
}

/**
 * Undo a PNG's filters in place, which would take Python seconds.
 * @param {Uint8Array} bytes rows of `length` bytes, each after the number of its filter
 * @param {number} length
 * @param {number} step the bytes in a pixel
 */
function unfilter(bytes, length, step) {
  for (let row = 1; row < bytes.length; row += length + 1) {
    const kind = bytes[row - 1];
    for (let at = row; kind && at < row + length; at++) {
      const hasLeft = at - row >= step;
      const left = hasLeft ? bytes[at - step] : 0;
      const up = row > 1 ? bytes[at - length - 1] : 0;
      if (kind < 4) {
        bytes[at] += kind === 1 ? left : kind === 2 ? up : (left + up) >> 1;
      } else {
        const corner = hasLeft && row > 1 ? bytes[at - length - 1 - step] : 0;
        const toLeft = Math.abs(up - corner);
        const toUp = Math.abs(left - corner);
        const toCorner = Math.abs(left + up - 2 * corner);
        bytes[at] += toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
      }
    }
  }
}
