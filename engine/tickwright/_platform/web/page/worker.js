// Python's thread. It downloads the game, and then answers each of the page's requests for a frame.

// @ts-expect-error The export adds it.
import createPyodideModule from "./pyodide.asm.js";
// @ts-expect-error Likewise.
import { loadPyodide } from "./pyodide.js";
import { NO_FILES, startPython } from "./python.js";

/** @param {...unknown} message */
const tell = (...message) => postMessage([JSON.stringify([message]), new Uint8Array()]);

/** They are compressed beforehand, since not every server would do it. @param {[string, number][]} files */
function download(files) {
  const total = files.reduce((sum, [, size]) => sum + size, 0);
  let received = 0;
  return Promise.all(
    files.map(async ([name]) => {
      const response = await fetch(name);
      if (!response.ok || !response.body) throw new Error(`Can't download ${name}: status ${response.status}.`);
      const counter = new TransformStream({
        transform(chunk, next) {
          tell("progress", (received += chunk.length) / total);
          next.enqueue(chunk);
        },
      });
      const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
      return new Uint8Array(await new Response(stream).arrayBuffer());
    }),
  );
}

/** Python is in the middle of reading a file, so this can't wait its turn. @param {string} name */
function fetchNow(name) {
  tell("downloading");
  const request = new XMLHttpRequest();
  request.open("GET", name, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`Can't download ${name}: status ${request.status}.`);
  return new Uint8Array(request.response);
}

/** @param {{downloads: [string, number][], lock: object}} settings @param {Record<string, Uint8Array>} stored */
async function start(settings, stored) {
  const [wasm, pack] = await download(settings.downloads);
  // Pyodide fetches these two by itself.
  globalThis.fetch = async (address) => {
    const isWasm = String(address).endsWith(".wasm");
    return new Response(isWasm ? wasm : NO_FILES, { headers: { "Content-Type": "application/wasm" } });
  };
  const here = new URL(".", import.meta.url).href;
  const options = { indexURL: here, packageBaseUrl: here, lockFileContents: settings.lock, createPyodideModule };
  const pyodide = await startPython(loadPyodide, options, pack, fetchNow);
  const collector = pyodide.pyimport("gc");
  collector.disable(); // All that the imports make is kept, so walking it would only slow the start.
  const { PagePlayer } = pyodide.pyimport("tickwright._hosts.browser");
  collector.freeze();
  collector.enable();
  return PagePlayer(JSON.stringify(settings), pyodide.toPy(stored));
}

/** @type {any} */
let player;

onmessage = async ({ data }) => {
  try {
    if (!player) {
      player = await start(data.settings, data.stored);
      return tell("ready");
    }
    const answer = player.answer(JSON.stringify(data.messages), data.now);
    const [text, block] = answer.toJs();
    answer.destroy();
    postMessage([text, block], { transfer: [block.buffer] });
  } catch (error) {
    tell("crash", String(error), null);
  }
};
