/** The three.js page's answer to `lightlab`. Exists from the first frame on. */
declare var peer: { draw(): void };

/** instruments.js puts it into every page. */
declare var instruments: ReturnType<typeof import("./instruments.js").install>;
