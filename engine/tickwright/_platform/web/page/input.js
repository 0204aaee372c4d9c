// The player's input, as the messages that _platform/dom_events.py reads.

const BROWSER_KEYS = ["F5", "F11", "F12"];
const EDITING_KEYS = ["KeyA", "KeyC", "KeyX", "KeyY", "KeyZ", "KeyS"];
const BUTTON_BITS = [1, 4, 2, 8, 16];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLTextAreaElement} field unseen; it has the focus while the game takes text
 * @param {(...message: any[]) => void} queue
 * @param {AbortSignal} signal
 */
export function listen(canvas, field, queue, signal) {
  /** @type {(target: EventTarget, type: string, handle: (event: any) => void) => void} */
  const on = (target, type, handle) => target.addEventListener(type, handle, { passive: false, signal });

  on(window, "keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.isComposing || ["Process", "Unidentified"].includes(event.key)) return;
    const isCommand = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    const key = event.key === "Meta" && /Mac/.test(navigator.platform) ? "Control" : event.key;
    const isForField = event.target === field && (key === "Dead" || (key.length === 1 && !isCommand));
    queue("keydown", event.code, key, event.shiftKey, !isCommand && !isForField);
    const isBrowsers = isCommand ? key.length === 1 && !EDITING_KEYS.includes(event.code) : BROWSER_KEYS.includes(key);
    if (!(isForField || isBrowsers || (key === "Insert" && event.shiftKey))) event.preventDefault();
  });
  on(window, "keyup", (event) => {
    queue("keyup", event.code);
    if (event.key === "Meta") queue("blur"); // A Mac reports no release while Command is down.
  });
  on(window, "blur", () => queue("blur"));
  on(document, "paste", (event) => {
    queue("paste", event.clipboardData.getData("text"));
    event.preventDefault();
  });
  on(field, "beforeinput", (/** @type {InputEvent} */ event) => {
    if (event.isComposing) return;
    // A keyboard on the screen reports no keys.
    const key = { deleteContentBackward: "Backspace", insertLineBreak: "Enter" }[event.inputType];
    if (key) {
      queue("keydown", key, key, false, false);
      queue("keyup", key);
    } else if (event.inputType === "insertText") queue("text", event.data ?? "");
    event.preventDefault();
  });
  on(field, "compositionupdate", (event) => queue("composing", event.data));
  on(field, "compositionend", (event) => {
    queue("composing", "");
    if (event.data) queue("text", event.data);
    field.value = " "; // With nothing to delete, some send no Backspace.
  });

  let held = 0;
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    on(canvas, type, (/** @type {PointerEvent} */ event) => {
      if (!event.isPrimary) return;
      const place = [event.clientX / canvas.clientWidth, event.clientY / canvas.clientHeight];
      if (type !== "pointercancel") queue("mouse", "move", ...place, 0);
      // A second button comes as a move.
      BUTTON_BITS.forEach((bit, button) => {
        if ((held ^ event.buttons) & bit) queue("mouse", event.buttons & bit ? "down" : "up", ...place, button);
      });
      held = event.buttons;
      if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      // In a frame, the keys must be asked for. A keyboard on the screen opens only for a tap.
      if (type === "pointerup") (field.hidden ? canvas : field).focus();
    });
  }
  for (const type of ["contextmenu", "mousedown", "mouseup"]) on(canvas, type, (event) => event.preventDefault());
  on(canvas, "wheel", (event) => {
    const notch = event.deltaMode ? 3 : 100;
    queue("wheel", event.deltaX / notch, event.deltaY / notch);
    event.preventDefault();
  });
}

/** For each gamepad, its four axes and then its buttons. */
export function gamepads() {
  /** @type {(Gamepad | null)[]} */
  let pads = [];
  try {
    pads = navigator.getGamepads();
  } catch {
    // The page around this one does not allow them.
  }
  /** @param {Gamepad} pad */
  const levels = (pad) => [...[0, 1, 2, 3].map((n) => pad.axes[n] ?? 0), ...pad.buttons.map((each) => each.value)];
  return Object.fromEntries(pads.flatMap((pad) => (pad ? [[pad.index, levels(pad)]] : [])));
}
