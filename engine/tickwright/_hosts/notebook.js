// The page's side of a game in a notebook. It asks for a frame with the input that has queued up,
// and asks again only when the answer has come, so a busy kernel gets no backlog.

const MAX_PRINTED = 20000;
const BROWSER_KEYS = ["F11", "F12"];
const EDITING_KEYS = ["KeyA", "KeyC", "KeyX", "KeyY", "KeyZ", "KeyS"];

function render({ model, el }) {
  const add = (tag, style) => {
    const child = el.appendChild(document.createElement(tag));
    child.style.cssText = style;
    return child;
  };
  const canvas = add("canvas", "display:block; max-width:calc(100% - 6px); margin:3px; touch-action:none");
  const status = add("div", "margin:4px 3px; font:13px system-ui,sans-serif; opacity:.7");
  const printed = add("pre", "max-height:14em; margin:0 3px; overflow:auto; white-space:pre-wrap; word-break:normal");
  canvas.tabIndex = 0;
  canvas.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab would take the keys as commands.

  const view = Math.random();
  const listening = new AbortController();
  let events = [], drawn = Promise.resolve();
  let isOver = false, isWaiting = true, isSeen = true, askedAt = 0, timer = 0;

  const hasKeys = () => canvas.matches(":focus");
  const describe = () => {
    canvas.style.outline = hasKeys() && !isOver ? "2px solid #1976d2" : "none";
    status.textContent = isOver
      ? "The game has ended. Run the cell to play again."
      : hasKeys() ? "Playing. Click outside to get the keyboard back." : "Click the game to play.";
  };
  const ask = () => {
    if (isOver || isWaiting || !isSeen || document.hidden || listening.signal.aborted) return;
    isWaiting = true;
    askedAt = performance.now();
    model.send({ view, events });
    events = [];
  };
  const queue = (...event) => {
    if (event[1] === "move" && events.at(-1)?.[1] === "move") events.pop();
    if (!isOver) events.push(event);
  };
  const on = (target, type, handle) =>
    target.addEventListener(type, handle, { passive: false, signal: listening.signal });

  on(canvas, "keydown", (event) => {
    const isCommand = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    const key = event.key === "Meta" && /Mac/.test(navigator.platform) ? "Control" : event.key;
    queue("keydown", event.code, key, event.shiftKey, !isCommand);
    const isBrowsers = isCommand ? !EDITING_KEYS.includes(event.code) : BROWSER_KEYS.includes(key);
    if (!isOver && !isBrowsers) event.preventDefault();
    event.stopPropagation();
  });
  on(canvas, "keyup", (event) => {
    queue("keyup", event.code);
    if (event.key === "Meta") queue("blur"); // A Mac reports no release while Command is down.
  });
  const mouse = (kind) => (event) => {
    const box = canvas.getBoundingClientRect();
    const [across, down] = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
    queue("mouse", kind, across, down, kind === "move" ? 0 : event.button);
  };
  on(canvas, "pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  on(canvas, "pointermove", mouse("move"));
  on(canvas, "mouseup", mouse("up"));
  on(canvas, "mousedown", (event) => {
    mouse("down")(event);
    canvas.focus({ preventScroll: true });
    event.preventDefault();
    event.stopPropagation();
  });
  on(canvas, "contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
  on(canvas, "wheel", (event) => {
    if (!hasKeys() || isOver) return;
    const notch = event.deltaMode ? 3 : 100;
    queue("wheel", event.deltaX / notch, event.deltaY / notch);
    event.preventDefault();
  });
  on(document, "paste", (event) => hasKeys() && queue("paste", event.clipboardData.getData("text")));
  on(canvas, "focus", describe);
  on(canvas, "blur", () => {
    queue("blur");
    describe();
  });

  async function draw(picture) {
    const image = await createImageBitmap(new Blob([picture], { type: "image/jpeg" }));
    if (canvas.width !== image.width || canvas.height !== image.height) {
      [canvas.width, canvas.height] = [image.width, image.height];
    }
    canvas.getContext("2d").drawImage(image, 0, 0);
    image.close();
  }

  function show(reply, [picture]) {
    if (reply.printed) {
      printed.textContent = (printed.textContent + reply.printed).slice(-MAX_PRINTED);
      printed.scrollTop = printed.scrollHeight;
    }
    if (reply.copied !== null) navigator.clipboard?.writeText(reply.copied).catch(() => {});
    if (reply.over && !isOver) {
      isOver = true;
      describe();
    }
    if (reply.view === view) {
      isWaiting = false;
      // It waits for the picture before this one, so a slow page gets no backlog either.
      drawn.then(() => (timer = setTimeout(ask, askedAt + 1000 / 60 - performance.now())));
    }
    if (picture) drawn = drawn.then(() => draw(picture)); // While the kernel makes the next.
  }

  // Out of sight, the game waits.
  const sight = new IntersectionObserver((entries) => {
    isSeen = entries.at(-1).isIntersecting;
    ask();
  });
  sight.observe(canvas);
  on(document, "visibilitychange", ask);
  model.on("msg:custom", show);
  model.send({ view, views: 1 });
  describe();
  return () => {
    listening.abort();
    sight.disconnect();
    clearTimeout(timer);
    model.off("msg:custom", show);
    model.send({ view, views: -1 });
  };
}

export default { render };
