// The API of index.d.ts, for any way of reading files.
import { Files } from "./files.js";
import start from "./library.js";

/** @typedef {import("./index.d.ts").Reader} Reader */
/** @typedef {import("./index.d.ts").Gauge} PublicGauge */
/** @typedef {import("./library.js").Library} Library */

// The doubles at a gauge's address, as in src/programs/npm/gauge.c.
const NUMBERS = { width: 0, height: 1, frames: 2, fps: 3, pixels: 4, changed: 5 };

/** @type {Reader} */
export async function readByFetch(url) {
  const response = await fetch(url);
  if ([403, 404].includes(response.status)) return null; // some hosts say 403 for a missing file
  if (!response.ok) throw new Error(`${url}: cannot read: the server says ${response.status}`);
  return response.arrayBuffer();
}

/** @type {Promise<Library> | undefined} */
let started;

/** @param {Reader} read
 * @param {URL} url */
async function startLibrary(read, url) {
  const wasmBinary = await read(url);
  if (!wasmBinary) throw new Error(`${url}: no such file: say where it is with the option "wasm"`);
  return start({ wasmBinary, host: new Files(new URL("file:///")) });
}

/** @implements {PublicGauge} */
class Gauge {
  #library;
  #address;
  #isPremultiplied = false;
  width = 0;
  height = 0;
  frames = 0;
  fps = 0;
  /** @type {string[]} */
  variants = [];

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    this.#address = library.ccall("gauge_new", "number", [], []);
    if (!this.#address) throw new Error("error: out of memory: free the gauges that are not used");
  }

  /** Gives the text that the function gives, or "".
   * @param {string} name
   * @param {(string | number | null)[]} values */
  #ask(name, ...values) {
    if (!this.#address) throw new Error("error: this gauge has been freed: load it again");
    const all = [this.#address, ...values];
    const kinds = all.map((value) => (typeof value === "number" ? "number" : "string"));
    return this.#library.UTF8ToString(this.#library.ccall(name, "number", kinds, all));
  }

  /** @param {string} name
   * @param {(string | number | null)[]} values */
  #do(name, ...values) {
    const message = this.#ask(name, ...values);
    if (message) throw new Error(message);
  }

  /** @param {number} index */
  #number(index) {
    return this.#library.HEAPF64[this.#address / 8 + index];
  }

  /** @param {Files} files
   * @param {string} path
   * @param {Reader} read
   * @param {import("./index.d.ts").LoadOptions} options */
  async start(files, path, read, { variant, scale = 1, set = {}, premultiply = false }) {
    this.#library.host = files;
    this.#do("gauge_load", path);
    for (const [field, value] of Object.entries(set).filter((pair) => pair[1] !== undefined))
      this.#do("gauge_override", field, typeof value === "string" ? value : JSON.stringify(value));
    for (let name; (name = this.#ask("gauge_variant", this.variants.length));)
      this.variants.push(name);
    for (;;) {
      this.#library.host = files; // another load may have run meanwhile
      const message = this.#ask(
        "gauge_start",
        variant?.toString() ?? null,
        Number(scale),
        Number(premultiply),
      );
      if (!message) break;
      if (!(await files.getWanted(read))) throw new Error(message);
    }
    this.#isPremultiplied = premultiply;
    for (const name of /** @type {const} */ (["width", "height", "frames", "fps"]))
      this[name] = this.#number(NUMBERS[name]);
  }

  /** @type {PublicGauge["set"]} */
  set(param, value) {
    const values = typeof value === "object" ? Array.from(value ?? []) : [value];
    if (values.some((item) => typeof item !== "number" && typeof item !== "boolean"))
      throw new TypeError(
        `error: ${param}: give a number or a list of them: for text, load again with "set"`,
      );
    const address = this.#library._malloc(8 * (values.length + 1));
    try {
      this.#library.HEAPF64.set(values.map(Number), address / 8);
      this.#do("gauge_set", param, address, values.length);
    } finally {
      this.#library._free(address);
    }
  }

  render(frame = 0) {
    if (frame !== (frame | 0))
      throw new RangeError(`error: ${frame} is no frame: give a whole number, as from Math.floor`);
    this.#do("gauge_draw", frame);
    const [x, y, width, height] = [0, 1, 2, 3].map((i) => this.#number(NUMBERS.changed + i));
    const memory = /** @type {ArrayBuffer} */ (this.#library.HEAPU8.buffer);
    const size = this.width * this.height * 4;
    const pixels = new Uint8ClampedArray(memory, this.#number(NUMBERS.pixels), size);
    return { pixels, changed: { x, y, width, height } };
  }

  /** @type {PublicGauge["draw"]} */
  draw(canvas, frame = 0) {
    if (this.#isPremultiplied)
      throw new Error('error: a canvas takes straight alpha: load without "premultiply"');
    const context = /** @type {CanvasRenderingContext2D | null} */ (canvas.getContext("2d"));
    if (!context) throw new Error("error: this canvas is not 2D: upload what render() gives");
    const image = new ImageData(this.render(frame).pixels, this.width, this.height);
    if (canvas.width !== this.width || canvas.height !== this.height)
      [canvas.width, canvas.height] = [this.width, this.height];
    context.putImageData(image, 0, 0);
  }

  free() {
    if (this.#address) this.#library.ccall("gauge_free", null, ["number"], [this.#address]);
    this.#address = 0;
  }
}

/** @param {Reader} usualRead
 * @param {URL | object} scene
 * @param {URL} base
 * @param {import("./index.d.ts").LoadOptions} options */
export async function loadWith(usualRead, scene, base, options) {
  const wasm = options.wasm
    ? new URL(options.wasm, base)
    : new URL("./library.wasm", import.meta.url);
  started ??= startLibrary(usualRead, wasm).catch((error) => {
    started = undefined;
    throw error;
  });
  const read = options.read ?? usualRead;
  const [library, text] = await Promise.all([
    started,
    scene instanceof URL ? read(scene) : new TextEncoder().encode(JSON.stringify(scene)),
  ]);
  // A data: or blob: URL has no folder, so such a scene finds its files as an object does.
  const hasFolder = scene instanceof URL && scene.pathname.startsWith("/");
  const url = hasFolder ? scene : new URL("scene", base);
  const path = decodeURIComponent(url.pathname.replace(/%(?![0-9a-f]{2})/gi, "%25"));
  if (/\.(gdshader|shader|frag|glsl|hlsl|fx|mat|tscn|tres)$/i.test(path))
    throw new Error(`${path}: error: this needs a JSON scene here: \`arclight init\` writes one`);
  const files = new Files(url);
  files.add(path, text);
  const gauge = new Gauge(library);
  try {
    await gauge.start(files, path, read, options);
    return gauge;
  } catch (error) {
    gauge.free();
    throw error;
  }
}
