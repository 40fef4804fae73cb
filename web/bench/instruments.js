// The stopwatch. It runs inside each page, the same for both sides, and so can import nothing.

export function install() {
  /** @type {WebGLRenderingContext} */
  let gl;
  const pixel = new Uint8Array(4);
  let wheel = 1;

  const getContext = HTMLCanvasElement.prototype.getContext;
  Object.assign(HTMLCanvasElement.prototype, {
    /** @type {(this: HTMLCanvasElement, ...values: ["webgl"]) => unknown} */
    getContext(...values) {
      return (gl = /** @type {WebGLRenderingContext} */ (getContext.apply(this, values)));
    },
  });

  /** Waits until everything is drawn, and gives the time. */
  function pixelsArrive() {
    gl.readPixels(gl.drawingBufferWidth / 2, gl.drawingBufferHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return performance.now();
  }

  const draw = () => (globalThis.lightlab ?? peer).draw();

  /** @type {Promise<{time: number, isLit: boolean}>} Each side announces itself straight after its first frame. */
  const firstFrame = new Promise((resolve) => {
    for (const name of ["lightlab", "peer"]) {
      const set = (/** @type {unknown} */ value) => {
        resolve({ time: pixelsArrive(), isLit: pixel[0] > 100 });
        Object.defineProperty(globalThis, name, { value });
      };
      Object.defineProperty(globalThis, name, { set, configurable: true });
    }
  });

  /** When the app has taken over from the viewer, and drawn the controls. */
  const withControls = firstFrame.then(async () => {
    if (location.search || !globalThis.lightlab) return NaN;
    while (lightlab.inspect().controls.length === 0) await new Promise((resolve) => setTimeout(resolve));
    return pixelsArrive();
  });

  let pickedAt = 0;
  addEventListener("change", () => (pickedAt = performance.now()), { capture: true });

  /**
   * Milliseconds from an event to its frame's pixels.
   * @param {Event} event
   */
  function answer(event, drawsItself = false) {
    const start = performance.now();
    gl.canvas.dispatchEvent(event);
    if (!drawsItself) draw();
    return pixelsArrive() - start;
  }

  return {
    firstFrame,
    withControls,

    /** @param {string} key */
    press: (key) => answer(new KeyboardEvent("keydown", { key }), true),

    /**
     * Milliseconds from the release, which is due `hold` after the press however busy the page is then.
     * @param {string} label
     * @param {number} hold
     */
    async tap(label, hold) {
      const [{ x, y, width, height }] = lightlab.inspect().controls.filter((control) => control.label === label);
      const place = { pointerId: 1, clientX: x + width / 2, clientY: y + height / 2 };
      const release = performance.now() + hold;
      gl.canvas.dispatchEvent(new PointerEvent("pointerdown", place));
      await new Promise((resolve) => setTimeout(resolve, release - performance.now()));
      answer(new PointerEvent("pointerup", place), true);
      return pixelsArrive() - release;
    },

    /** @param {string} text */
    paste(text) {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      return answer(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },

    /**
     * The time of each frame in a row of them. The wheel moves the camera to and fro, so none repeats the last.
     * @param {number} duration Milliseconds.
     * @param {boolean} movesLamp Drags the lamp to and fro instead.
     */
    frames(duration, movesLamp) {
      // From here on only timed frames are drawn. A side in motion would go on through the other's turn.
      globalThis.requestAnimationFrame = () => 0;
      const times = [];
      const lamp = globalThis.lightlab?.inspect().controls.find(({ label }) => label === "Lamp 1");
      const [clientX, clientY] = lamp ? [lamp.x + lamp.width / 2, lamp.y + lamp.height / 2] : [0, 0];
      /** @type {(type: string, by?: number) => Event} */
      const pointer = (type, by = 0) => new PointerEvent(type, { pointerId: 1, clientX: clientX + by, clientY });
      const roll = () => new WheelEvent("wheel", { deltaY: wheel, clientX: innerWidth / 2, clientY: innerHeight / 3 });
      if (movesLamp) answer(pointer("pointerdown"));
      for (const end = performance.now() + duration; times.length < 3 || performance.now() < end;) {
        wheel = -wheel;
        times.push(answer(movesLamp ? pointer("pointermove", 20 + 5 * wheel) : roll()));
      }
      if (movesLamp) [pointer("pointermove"), pointer("pointerup")].forEach((event) => answer(event));
      // The first one follows a pause.
      return times.slice(1);
    },

    /** Milliseconds from picking files to the pixels of the scene that they hold. */
    async opening() {
      const progress = () => globalThis.lightlab?.inspect().triangles ?? globalThis.peer;
      for (const before = progress(); progress() === before;) {
        if (performance.now() > 120_000) throw new Error("the scene did not open");
        await new Promise((resolve) => setTimeout(resolve));
      }
      return pixelsArrive() - pickedAt;
    },

    /** From now on. Call what it gives for the longest time in which the page did not answer, in milliseconds. */
    watchStalls() {
      let [last, longest] = [performance.now(), 0];
      const tick = () => {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
      };
      const timer = setInterval(tick, 4);
      return () => (tick(), clearInterval(timer), longest);
    },

    picture() {
      draw();
      const png = /** @type {HTMLCanvasElement} */ (gl.canvas).toDataURL().split(",")[1];
      const names = gl.getExtension("WEBGL_debug_renderer_info");
      return {
        png,
        samples: gl.getParameter(gl.SAMPLES),
        renderer: names && gl.getParameter(names.UNMASKED_RENDERER_WEBGL),
      };
    },
  };
}

/** @param {import("playwright-core").BrowserContext} context */
export const instrument = (context) => context.addInitScript(`globalThis.instruments = (${install})()`);
