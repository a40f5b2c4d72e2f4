// Pictures in panes that zoom and pan together, and a pixel's value.
/* global clamp, element, isPlainKey, make, setText, toHex */
/* exported Bitmap, Viewer */

/** From sRGB to linear light, both from 0 to 1. @param {number} level */
const decode = (level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
/** @param {number} light */
const encode = (light) => (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);

/** @type {Map<number, Uint8ClampedArray>} */
const blendTables = new Map();

/** What each level shows as over a grey in linear light, by 256 × alpha + level.
 * @param {number} grey */
function blendTable(grey) {
  const table =
    blendTables.get(grey) ??
    Uint8ClampedArray.from({ length: 256 * 256 }, (_, i) => {
      const alpha = (i >> 8) / 255;
      return 255 * encode(decode((i & 255) / 255) * alpha + decode(grey / 255) * (1 - alpha));
    });
  blendTables.set(grey, table);
  return table;
}

/** RGBA pixels, and a canvas of them. A canvas alone would round the colours of faint pixels. */
class Bitmap {
  /** @param {number} width @param {number} height @param {Uint8ClampedArray<ArrayBuffer>} pixels
   * @param {boolean} isLinear whether it is to be blended in linear light */
  constructor(width, height, pixels, isLinear = false) {
    this.isLinear = isLinear;
    this.width = width;
    this.height = height;
    this.pixels = pixels;
    this.canvas = make("canvas", { width, height });
    this.canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  }

  /** An opaque canvas of it, since a browser blends only in sRGB. @param {number} grey */
  inLightOver(grey) {
    const { width, height, pixels } = this;
    const table = blendTable(grey);
    const shown = pixels.map((level, i) => (i % 4 < 3 ? table[256 * pixels[i | 3] + level] : 255));
    return new Bitmap(width, height, shown).canvas;
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    const start = 4 * (y * this.width + x);
    return x < this.width && y < this.height ? this.pixels.subarray(start, start + 4) : null;
  }
}

/** Draws into one pane. Its `left`, `top` and `zoom` are in the screen's own pixels. */
class Painter {
  /** @param {HTMLCanvasElement} canvas @param {View} view @param {string} ground */
  constructor(canvas, view, ground) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.ground = ground;
    this.zoom = view.zoom * devicePixelRatio;
    this.left = Math.round(canvas.width / 2 - view.x * this.zoom);
    this.top = Math.round(canvas.height / 2 - view.y * this.zoom);
  }

  /** @param {HTMLCanvasElement} canvas @param {number} size of its pixels, in the picture's */
  layer(canvas, size = 1) {
    const zoom = this.zoom * size;
    this.context.imageSmoothingEnabled = zoom < 1;
    this.context.drawImage(canvas, this.left, this.top, canvas.width * zoom, canvas.height * zoom);
  }

  /** @param {Bitmap} bitmap */
  bitmap(bitmap) {
    const { context } = this;
    const square = Math.round(8 * devicePixelRatio);
    const tile = make("canvas", { width: 2 * square, height: 2 * square });
    const checks = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    const [light, dark] = { dark: [0, 0], light: [255, 255] }[this.ground] ?? [0x99, 0x66];
    checks.fillStyle = toHex([dark, dark, dark]);
    if (!bitmap.isLinear) checks.fillRect(0, 0, tile.width, tile.height);
    checks.fillStyle = toHex([light, light, light]);
    for (const corner of [0, square]) checks.fillRect(corner, corner, square, square);
    context.fillStyle = context.createPattern(tile, "repeat") ?? checks.fillStyle;
    context.fillRect(this.left, this.top, bitmap.width * this.zoom, bitmap.height * this.zoom);
    if (!bitmap.isLinear) return this.layer(bitmap.canvas);
    // Only the light squares are painted so far.
    context.globalCompositeOperation = "source-atop";
    this.layer(bitmap.inLightOver(light));
    context.globalCompositeOperation = "destination-over";
    this.layer(bitmap.inLightOver(dark));
    context.globalCompositeOperation = "source-over";
  }

  /** Paints only between two shares of the pane's width.
   * @param {number} from @param {number} to @param {() => void} paint */
  between(from, to, paint) {
    const { context } = this;
    const [left, right] = [from, to].map((share) => Math.round(share * context.canvas.width));
    context.save();
    context.beginPath();
    context.rect(left, 0, right - left, context.canvas.height);
    context.clip();
    paint();
    context.restore();
  }
}

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {zoom: number}} View the point in the middle of each pane, and CSS pixels to one
 * @typedef {{label: string, note?: string, paint: (painter: Painter) => void}} Pane
 * @typedef {{label: string, pixel: ?ArrayLike<number>}} Reading
 * @typedef {{width: number, height: number, panes: Pane[], interest?: ?Point,
 *   read: (x: number, y: number) => (Reading|string)[]}} Content `interest` is where zooming leads
 */

const GROUNDS = ["checker", "dark", "light"];
const [LEAST_ZOOM, MOST_ZOOM] = [1 / 64, 64];

/** It fills the page's #zooming, #grounds, #stage and #pointer. */
class Viewer {
  /** @type {?View} null while all of the picture shows */
  view = null;
  ground = GROUNDS[0];
  /** @type {Content} */
  content = { width: 1, height: 1, panes: [], read: () => [] };
  /** @type {HTMLCanvasElement[]} */
  canvases = [];
  /** @type {?Point} the pixel that is pointed at */
  pointed = null;
  /** @type {Map<number, Point>} where each finger or button that is down was last */
  presses = new Map();

  /** @param {() => void} onChange called when the user changes the view */
  constructor(onChange) {
    this.onChange = onChange;
    /** @param {string} id @param {string} text @param {string} title @param {() => void} onclick */
    const button = (id, text, title, onclick) =>
      make("button", { id, title, ariaLabel: title, onclick }, text);
    element("zooming").append(
      button("zoom-out", "−", "Zoom out (−)", () => this.step(-1)),
      make("output", { id: "zoom" }),
      button("zoom-in", "+", "Zoom in (+)", () => this.step(1)),
      button("fit", "Fit", "Fit the whole picture (0)", () => this.change(null)),
    );
    for (const ground of GROUNDS)
      element("grounds").append(
        button(ground, "", `A ${ground} background`, () => {
          this.ground = ground;
          this.change(this.view);
        }),
      );
    new ResizeObserver(() => this.draw()).observe(element("stage"));
    document.addEventListener("keydown", (event) => this.onKey(event), true);
  }

  state() {
    const numbers = this.view ? [this.view.zoom, this.view.x, this.view.y] : [];
    return {
      at: numbers.map((number) => Number(number.toFixed(3))).join("_"),
      ground: this.ground === GROUNDS[0] ? "" : this.ground,
    };
  }

  /** @param {URLSearchParams} state */
  restore(state) {
    const [zoom, x, y] = (state.get("at") ?? "").split("_").map(Number);
    const isSound = zoom > 0 && Number.isFinite(x + y);
    this.view = isSound ? { zoom: clamp(zoom, LEAST_ZOOM, MOST_ZOOM), x, y } : null;
    this.ground = GROUNDS.find((ground) => ground === state.get("ground")) ?? GROUNDS[0];
  }

  /** @param {Content} content */
  show(content) {
    this.content = content;
    if (this.pointed && !this.holds(this.pointed)) this.pointed = null;
    if (content.panes.length !== this.canvases.length) {
      this.canvases = content.panes.map(() => this.makeCanvas());
      element("stage").replaceChildren(
        ...this.canvases.map((canvas) =>
          make(
            "figure",
            {},
            make("figcaption"),
            make("div", { className: "pane" }, canvas, make("p")),
          ),
        ),
      );
    }
    content.panes.forEach(({ label, note }, i) => {
      const figure = element("stage").children[i];
      setText(figure.children[0], (this.canvases[i].ariaLabel = label));
      setText(figure.children[1].children[1], note ?? "");
    });
    this.draw();
  }

  /** @param {Point} pixel */
  holds({ x, y }) {
    return x >= 0 && y >= 0 && x < this.content.width && y < this.content.height;
  }

  /** The number of columns in which the panes show the picture largest. */
  bestColumns() {
    const { clientWidth, clientHeight } = element("stage");
    const { width, height, panes } = this.content;
    const captionHeight = 28;
    /** @param {number} columns */
    const zoomIn = (columns) =>
      Math.min(
        clientWidth / columns / width,
        (clientHeight / Math.ceil(panes.length / columns) - captionHeight) / height,
      );
    // A grid leaves a cell empty, so it has to be clearly better than a row or a column.
    const worth = (/** @type {number} */ columns) =>
      zoomIn(columns) / (panes.length % columns ? 1.25 : 1);
    return panes
      .map((_, i) => i + 1)
      .reduce((best, next) => (worth(next) > worth(best) ? next : best), 1);
  }

  /** The view as it shows: fitted if there is none, and never past the picture's sides. */
  shown() {
    const { width, height } = this.content;
    const { clientWidth, clientHeight } = this.canvases[0] ?? element("stage");
    const room = Math.min(clientWidth / width, clientHeight / height);
    const fitted = clamp(room >= 2 ? Math.floor(room) : room, LEAST_ZOOM, MOST_ZOOM);
    const { zoom, x, y } = this.view ?? { zoom: fitted, x: 0, y: 0 };
    /** @param {number} at @param {number} size @param {number} pane */
    const keep = (at, size, pane) => {
      const half = Math.min(pane / zoom, size) / 2;
      return clamp(at, half, size - half);
    };
    return { zoom, x: keep(x, width, clientWidth), y: keep(y, height, clientHeight) };
  }

  draw() {
    element("stage").style.setProperty("--columns", String(this.bestColumns()));
    const view = this.shown();
    this.canvases.forEach((canvas, i) => {
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio); // which also clears it
      canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
      const painter = new Painter(canvas, view, this.ground);
      this.content.panes[i].paint(painter);
      this.outlinePointed(painter);
    });
    element("zoom").textContent = `${Number(view.zoom.toPrecision(2))}×`;
    element("fit").ariaPressed = String(!this.view);
    element("stage").classList.toggle("zoomed", Boolean(this.view));
    for (const ground of GROUNDS) element(ground).ariaPressed = String(ground === this.ground);
    this.tellPointed();
  }

  /** @param {Painter} painter */
  outlinePointed({ context, left, top, zoom }) {
    const leastZoom = 6; // below it the outline would hide the pixel
    if (!this.pointed || zoom < leastZoom) return;
    const { x, y } = this.pointed;
    context.lineWidth = 1;
    ["#fff", "#000"].forEach((color, i) => {
      context.strokeStyle = color;
      context.strokeRect(
        left + x * zoom - 0.5 - i,
        top + y * zoom - 0.5 - i,
        zoom + 1 + 2 * i,
        zoom + 1 + 2 * i,
      );
    });
  }

  tellPointed() {
    const readings = this.pointed ? this.content.read(this.pointed.x, this.pointed.y) : [];
    const parts = readings.map((reading) => {
      if (typeof reading === "string") return make("span", { className: "message" }, reading);
      const { label, pixel } = reading;
      if (!pixel) return make("span", {}, `${label} none`);
      const swatch = make("i", { className: "swatch" });
      swatch.style.setProperty("--color", toHex(pixel));
      return make(
        "span",
        {},
        `${label} `,
        swatch,
        `${toHex(pixel)} (${Array.from(pixel).join(", ")})`,
      );
    });
    if (this.pointed && parts.length)
      parts.unshift(make("span", { className: "place" }, `${this.pointed.x}, ${this.pointed.y}`));
    element("pointer").replaceChildren(...parts);
  }

  /** @param {?View} view */
  change(view) {
    this.view = view && { ...view, zoom: clamp(view.zoom, LEAST_ZOOM, MOST_ZOOM) };
    this.draw();
    this.onChange();
  }

  /** To the next power of two. @param {number} way 1 or -1 */
  step(way) {
    const shown = this.shown();
    const power = way * (Math.floor(way * Math.log2(shown.zoom) + 0.01) + 1);
    this.change({ ...shown, ...(this.view ?? this.content.interest), zoom: 2 ** power });
  }

  /** @param {number} right @param {number} down in CSS pixels */
  pan(right, down) {
    const { zoom, x, y } = this.shown();
    this.view = { zoom, x: x - right / zoom, y: y - down / zoom };
    this.change(this.shown());
  }

  /** @param {number} factor @param {Point} about from the pane's middle, in CSS pixels */
  zoomAbout(factor, about) {
    const { zoom, x, y } = this.shown();
    const next = clamp(zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    const shift = 1 / zoom - 1 / next;
    this.change({ zoom: next, x: x + about.x * shift, y: y + about.y * shift });
  }

  /** Arrows pan with Shift, or in a pane that has the focus. @param {KeyboardEvent} event */
  onKey(event) {
    const stride = 48;
    const pane = this.canvases.find((canvas) => canvas === event.target);
    const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
      event.key
    ];
    if (!isPlainKey(event)) return;
    if (way && (event.shiftKey || (pane && this.view))) this.pan(way[0] * stride, way[1] * stride);
    else if (event.key === "+" || event.key === "=") this.step(1);
    else if (event.key === "-") this.step(-1);
    else if (event.key === "0") this.change(null);
    else if (event.key === "Escape") pane?.blur();
    else return;
    event.preventDefault();
  }

  /** One finger drags, and two also pinch. @param {number} id @param {Point} to */
  onDrag(id, to) {
    const from = this.presses.get(id);
    if (!from) return;
    this.presses.set(id, to);
    const other = [...this.presses].find(([key]) => key !== id)?.[1];
    const apart = (/** @type {Point} */ point) =>
      other ? Math.hypot(point.x - other.x, point.y - other.y) : 0;
    if (other && apart(from) > 0) this.zoomAbout(apart(to) / apart(from), other);
    else if (this.view) this.pan(to.x - from.x, to.y - from.y);
  }

  /** @param {HTMLCanvasElement} canvas @param {Point} at from its middle */
  onPoint(canvas, at) {
    const { left, top, zoom } = new Painter(canvas, this.shown(), this.ground);
    const x = Math.floor((canvas.width / 2 + at.x * devicePixelRatio - left) / zoom);
    const y = Math.floor((canvas.height / 2 + at.y * devicePixelRatio - top) / zoom);
    const isInside = this.holds({ x, y });
    if (isInside && x === this.pointed?.x && y === this.pointed.y) return;
    this.pointed = isInside ? { x, y } : null;
    this.draw();
  }

  makeCanvas() {
    const canvas = make("canvas", { tabIndex: 0, role: "img" });
    /** @param {MouseEvent} event */
    const fromMiddle = ({ clientX, clientY }) => {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.presses.set(event.pointerId, fromMiddle(event));
      this.onPoint(canvas, fromMiddle(event));
    };
    canvas.onpointermove = (event) => {
      this.onDrag(event.pointerId, fromMiddle(event));
      this.onPoint(canvas, fromMiddle(event));
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => this.presses.delete(event.pointerId);
    canvas.onpointerleave = (event) => {
      if (event.pointerType !== "touch") this.onPoint(canvas, { x: Infinity, y: Infinity });
    };
    canvas.onwheel = (event) => {
      const pixelsToDouble = 200;
      event.preventDefault();
      this.zoomAbout(2 ** (-event.deltaY / pixelsToDouble), fromMiddle(event));
    };
    return canvas;
  }
}
