/** A file's bytes, or null if there is no such file. */
export type Reader = (url: URL) => Promise<Uint8Array | ArrayBuffer | null>;

export interface LoadOptions {
  /** One of the scene's variants. By default the base scene is drawn. */
  variant?: string;
  /** Draws everything this many times as large. */
  scale?: number;
  /** Overrides, as `--set` takes them: `{ "params.hearts": 8, "stamina.color": "gold" }`. */
  set?: Record<string, unknown>;
  /** Multiplies the colours of `render` by alpha, as WebGL likes. `draw` cannot be used then. */
  premultiply?: boolean;
  /** What a relative `scene` starts from: by default the page, or the working folder. */
  base?: string | URL;
  /** Gets the scene and each file that it names, in place of `fetch` or the disk. */
  read?: Reader;
  /** Where `library.wasm` is, if a bundler has moved it. Only the first `load` looks at this. */
  wasm?: string | URL;
}

export interface Frame {
  /** RGBA, top row first. They are the gauge's own, and last until any gauge is next used. */
  pixels: Uint8ClampedArray;
  /** Holds every pixel that differs from the frame before: all at first, and perhaps none. */
  changed: { x: number; y: number; width: number; height: number };
}

/** What `draw` needs of a canvas. HTMLCanvasElement and OffscreenCanvas both have it. */
export interface Canvas {
  width: number;
  height: number;
  getContext(kind: "2d"): unknown;
}

/** A scene that is ready to draw. It keeps its picture, and draws only what has changed. */
export interface Gauge {
  readonly width: number;
  readonly height: number;
  readonly frames: number;
  readonly fps: number;
  /** The names of all of the scene's variants. */
  readonly variants: readonly string[];
  /** Holds a param at a number, a vector, or a colour as [r, g, b, a] from 0 to 1. Null lets go. */
  set(param: string, value: number | boolean | ArrayLike<number> | null): void;
  /** Draws a frame, counted from 0, and gives its pixels. */
  render(frame?: number): Frame;
  /** Draws a frame onto a canvas, which it first gives the gauge's size. */
  draw(canvas: Canvas, frame?: number): void;
  /** Gives back its memory, which is not collected by itself. */
  free(): void;
}

/**
 * Loads a scene, with the pictures, fonts and shaders that it names. `scene` is its URL, on Node.js
 * also its path, or the scene itself. A fault is thrown as an Error with its place, cause and remedy.
 */
export function load(scene: string | URL | object, options?: LoadOptions): Promise<Gauge>;
