// The page. At each refresh it gives Python the input that has queued up, and carries out the answer.

import { Device, ShaderError } from "./gl.js";
import { gamepads, listen } from "./input.js";
import { Sound } from "./sound.js";
import { openStorage } from "./storage.js";
import { decorate, element, notify, offer, showEnd } from "./view.js";

const STUCK_MS = 8000;
/** @type {[HTMLCanvasElement, HTMLTextAreaElement]} */
const [canvas, field] = [element("game"), element("field")];
const playing = new AbortController();
const sound = new Sound((number) => queue("ended", number));
/** @type {any[][]} */
let messages = [];
/** @type {Device | undefined} */
let device;
/** @type {Worker} */
let worker;
let [isWaiting, isLate, stuckTimer, padsSeen] = [true, false, 0, "{}"];
let [hiddenAt, timeHidden] = [0, 0];

/** @param {...any} message */
function queue(...message) {
  if (message[1] === "move" && messages.at(-1)?.[1] === "move") messages.pop();
  messages.push(message);
}

/** @type {typeof showEnd} */
function end(...shown) {
  if (playing.signal.aborted) return;
  playing.abort();
  clearTimeout(stuckTimer);
  sound.follow({});
  worker?.terminate();
  showEnd(...shown);
}

/** One request is under way at a time, so a slow game gets no backlog. */
function ask() {
  isLate = isWaiting;
  if (isWaiting || document.hidden || playing.signal.aborted) return;
  const pads = gamepads();
  if (padsSeen !== (padsSeen = JSON.stringify(pads))) queue("pads", pads);
  worker.postMessage({ messages, now: (performance.now() - timeHidden) / 1000 });
  [messages, isWaiting] = [[], true];
  stuckTimer = window.setTimeout(notify, STUCK_MS, "The game is not answering. It may be stuck in a loop.");
}

function onRefresh() {
  ask();
  if (!playing.signal.aborted) requestAnimationFrame(onRefresh);
}

function tellSize() {
  const size = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, side));
  const density = Math.min(devicePixelRatio, 4096 / Math.max(...size));
  queue("size", ...size, ...size.map((side) => Math.max(1, Math.round(side * density))));
}

/** @param {boolean} isOn */
async function setFullscreen(isOn) {
  try {
    await (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    queue("fullscreen", Boolean(document.fullscreenElement));
  }
}

/**
 * What to do for each kind of message from Python.
 * @param {Uint8Array<ArrayBuffer>} block @param {(name: string, data: Uint8Array) => void} store
 * @returns {Record<string, (...fields: any[]) => unknown>}
 */
function handlers(block, store) {
  /** @param {[number, number]} span */
  const bytes = ([start, length]) => block.slice(start, start + length);
  /** @param {any} pair @returns {any} */
  const withBytes = (pair) => (Array.isArray(pair) ? [pair[0], bytes(pair[1])] : pair);
  return {
    progress(fraction) {
      element("progress").value = fraction;
      element("details").textContent = fraction < 1 ? `Loading… ${Math.floor(100 * fraction)}%` : "Starting…";
    },
    downloading: () => element("panel").hidden && notify("Loading…"),
    ready() {
      isWaiting = false;
      onRefresh();
    },
    draw(size, commands) {
      try {
        device?.run(size, commands, block);
        element("panel").hidden = true;
      } catch (error) {
        if (!(error instanceof ShaderError)) throw error;
        if (!device?.gl.isContextLost()) queue("shader error", error.message, error.cause);
      }
    },
    tick(number) {
      canvas.dataset.tick = number;
      clearTimeout(stuckTimer);
      if (device) notify("");
      isWaiting = false;
    },
    title: (text) => (document.title = text),
    decor: (cursor, zoom, isSharp, icon) => decorate(withBytes(cursor), zoom, isSharp, withBytes(icon)),
    caret(place) {
      field.hidden = !place;
      if (place) field.style.translate = `${place[0]}px ${place[1]}px`;
      (place ? field : canvas).focus({ preventScroll: true });
    },
    fullscreen: setFullscreen,
    copy: (text) => navigator.clipboard?.writeText(text).catch(() => {}),
    sound: (file, span) => sound.add(file, bytes(span)),
    voices: (wanted) => sound.follow(wanted),
    store: (name, span) => store(name, bytes(span)),
    offer: (name, span) => offer(name, bytes(span)),
    over: () => end("The game has ended."),
    crash: (text, replay) => end("The game has stopped with an error.", text, withBytes(replay)),
  };
}

/** @param {WebGL2RenderingContext} gl */
function watchPage(gl) {
  const openDevice = () => {
    device = new Device(gl);
    queue("context", gl.getParameter(gl.MAX_TEXTURE_SIZE));
  };
  canvas.addEventListener("webglcontextrestored", openDevice);
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // Which asks for it back.
    device = undefined;
    queue("context", 0);
    notify("Waiting for the browser to give the picture back…");
  });
  openDevice();
  tellSize();
  addEventListener("resize", tellSize);
  document.addEventListener("fullscreenchange", () => queue("fullscreen", Boolean(document.fullscreenElement)));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = performance.now();
    else timeHidden += performance.now() - hiddenAt;
    sound.allow(!document.hidden);
  });
  for (const type of ["keydown", "pointerup"]) addEventListener(type, () => sound.allow(true));
  element("fullscreen").hidden = !document.fullscreenEnabled;
  element("fullscreen").onclick = () => setFullscreen(!document.fullscreenElement);
  element("record").onclick = () => queue("replay");
  listen(canvas, field, queue, playing.signal);
}

async function start() {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) {
    const advice = "Try an up-to-date browser, and turn hardware acceleration on in its settings.";
    return end("This game needs WebGL2, which this browser does not offer.", advice);
  }
  watchPage(gl);
  const settings = JSON.parse(element("settings").textContent);
  const query = new URLSearchParams(location.search);
  for (const name of ["seed", "ticks"]) if (/^\d+$/.test(query.get(name) ?? "")) settings[name] = query.get(name);
  element("record").hidden = !query.has("record");
  const { stored, store } = await openStorage(settings.name, () => (element("unsaved").hidden = false));
  worker = new Worker("worker.js", { type: "module" });
  worker.onerror = (event) => end("The game could not be loaded.", event.message ?? "A script is missing.");
  worker.onmessage = ({ data: [text, block] }) => {
    const handle = handlers(block, store);
    for (const [kind, ...fields] of JSON.parse(text)) handle[kind](...fields);
    if (isLate) ask();
  };
  worker.postMessage({ settings, stored });
}

addEventListener("error", (event) => end("The page has stopped with an error.", event.message));
start().catch((error) => end("The game could not be loaded.", String(error)));
