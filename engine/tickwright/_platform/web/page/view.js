// All that the page shows besides the game. Whatever comes from the game is set as text.

/** @param {string} id @returns {any} */
export const element = (id) => document.getElementById(id);
const MAX_CURSOR_SIDE = 128;

/** @param {string} name @param {Uint8Array<ArrayBuffer>} data */
function downloadLink(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  return Object.assign(document.createElement("a"), { href, download: name, textContent: `Download ${name}` });
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} data */
export function offer(name, data) {
  URL.revokeObjectURL(element("offer").firstChild?.href);
  const link = downloadLink(name, data);
  link.onclick = () => setTimeout(() => link.remove());
  element("offer").replaceChildren(link);
}

/** @param {string} text */
export function notify(text) {
  element("notice").textContent = text;
}

/** @param {string} heading @param {string} [details] @param {[string, Uint8Array<ArrayBuffer>]} [replay] */
export function showEnd(heading, details = "", replay) {
  notify("");
  element("heading").textContent = heading;
  element("details").textContent = details;
  element("again").before(...(replay ? [downloadLink(...replay)] : []));
  element("privacy").hidden = !replay;
  element("progress").hidden = true;
  element("panel").hidden = element("again").hidden = false;
  if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {number} width @param {Uint8Array<ArrayBuffer>} pixels @param {number} zoom @param {boolean} isSharp */
function pictureOf(width, pixels, zoom, isSharp) {
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
  const factor = Math.min(zoom, MAX_CURSOR_SIDE / Math.max(width, image.height));
  const [own, scaled] = [1, factor].map((times) => {
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [width, image.height].map((side) => Math.max(1, Math.round(side * times)));
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  });
  own.putImageData(image, 0, 0);
  scaled.imageSmoothingEnabled = !isSharp;
  scaled.drawImage(own.canvas, 0, 0, scaled.canvas.width, scaled.canvas.height);
  return scaled.canvas;
}

/**
 * @typedef {[width: number, pixels: Uint8Array<ArrayBuffer>]} Picture
 * @param {string | Picture} cursor @param {number} zoom @param {boolean} isSharp @param {Picture | null} icon
 */
export function decorate(cursor, zoom, isSharp, icon) {
  if (typeof cursor !== "string") {
    const picture = pictureOf(...cursor, zoom, isSharp);
    cursor = `url(${picture.toDataURL()}) ${picture.width >> 1} ${picture.height >> 1}, auto`;
  }
  element("game").style.cursor = cursor;
  if (icon) element("icon").href = pictureOf(...icon, 1, isSharp).toDataURL();
}
