// The pixels of one failure: loading them, and a picture of what has changed.
/* global Bitmap, make */
/* exported CHANGES, IGNORED, loadPixels, takePixels */

/**
 * @typedef {{width: number, height: number, steps: string}} PackedPicture
 * @typedef {{expected?: PackedPicture, actual?: PackedPicture, changes?: string}} Packed
 * @typedef {{expected: ?Bitmap, actual: ?Bitmap, difference: ?Difference}} Pixels
 */

/** By the PixelChange of picture/compare/change_map.h. Those from FIRST_FAULT on fail a picture. */
const CHANGES = [
  { name: "same", color: [0, 0, 0, 0] },
  { name: "within the tolerance", color: [150, 140, 60, 255] },
  { name: "ignored", color: [150, 120, 230, 170] },
  { name: "forgiven edge", color: [60, 190, 110, 255] },
  { name: "in one picture only", color: [255, 160, 0, 255] },
  { name: "alpha alone differs", color: [60, 150, 255, 255] },
  { name: "colour differs", color: [255, 40, 60, 255] },
];
const [IGNORED, FIRST_FAULT] = [2, 4];

class Difference {
  /** @type {HTMLCanvasElement[]} each half the size of the one before */
  levels = [];
  /** @type {?Point} */
  worst = null;
  /** @type {Point[]} one in each place where something fails, if those are few */
  spots = [];
  counts = CHANGES.map(() => 0);

  /** @param {Bitmap} expected @param {Bitmap} actual @param {Uint8Array} changes */
  constructor(expected, actual, changes) {
    this.expected = expected;
    this.changes = changes;
    this.width = Math.max(expected.width, actual.width);
    this.height = Math.max(expected.height, actual.height);
    const [cell, mostSpots, mostMarked] = [
      Math.ceil(Math.max(this.width, this.height) / 24),
      24,
      500,
    ];
    const spots = new Map();
    let largest = -1;
    for (let i = 0; i < changes.length; i++) {
      this.counts[changes[i]]++;
      if (changes[i] < FIRST_FAULT) continue;
      const [x, y] = [i % this.width, Math.floor(i / this.width)];
      const gap = changes[i] === FIRST_FAULT ? 0 : Difference.gap(expected, actual, x, y);
      if (gap > largest) [largest, this.worst] = [gap, { x: x + 0.5, y: y + 0.5 }];
      if (spots.size <= mostSpots)
        spots.set(`${Math.floor(x / cell)} ${Math.floor(y / cell)}`, { x: x + 0.5, y: y + 0.5 });
    }
    // Between a wide picture and a tall one lies a corner that neither has.
    const [wider, taller] = [expected.width - actual.width, expected.height - actual.height];
    this.counts[FIRST_FAULT] -= Math.max(-wider * taller, 0);
    const failing = this.counts.slice(FIRST_FAULT).reduce((a, b) => a + b);
    if (spots.size <= mostSpots && failing <= mostMarked) this.spots = [...spots.values()];
  }

  /** As far as it shows: colour counts by its alpha.
   * @param {Bitmap} a @param {Bitmap} b @param {number} x @param {number} y */
  static gap(a, b, x, y) {
    const [inA, inB] = [4 * (y * a.width + x), 4 * (y * b.width + x)];
    const [alphaA, alphaB] = [a.pixels[inA + 3], b.pixels[inB + 3]];
    let gap = 255 * Math.abs(alphaA - alphaB);
    for (let c = 0; c < 3; c++)
      gap = Math.max(gap, Math.abs(a.pixels[inA + c] * alphaA - b.pixels[inB + c] * alphaB));
    return gap;
  }

  /** Each of its pixels shows the gravest change among those that it stands for, so none is lost.
   * @param {number} level */
  canvasAt(level) {
    if (this.levels[level]) return this.levels[level];
    const [width, height] = [this.width, this.height].map((side) => ((side - 1) >> level) + 1);
    const gravest = new Uint8Array(width * height);
    for (let y = 0, i = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++, i++) {
        const at = (y >> level) * width + (x >> level);
        if (this.changes[i] > gravest[at]) gravest[at] = this.changes[i];
      }
    }
    const pixels = new Uint8ClampedArray(4 * gravest.length);
    gravest.forEach((change, i) => {
      if (change === 0) return;
      pixels.set(CHANGES[change].color, 4 * i);
      if (change === IGNORED && ((i % width) + Math.floor(i / width)) % 6 > 1)
        pixels[4 * i + 3] = 60;
    });
    return (this.levels[level] = new Bitmap(width, height, pixels).canvas);
  }

  /** @param {Painter} painter */
  paint(painter) {
    const { context, left, top, zoom } = painter;
    context.fillStyle = "#0b0c0f";
    context.fillRect(left, top, this.width * zoom, this.height * zoom);
    context.globalAlpha = 0.3;
    context.filter = "grayscale(1)";
    painter.layer(this.expected.canvas);
    context.globalAlpha = 1;
    context.filter = "none";
    const level = Math.max(Math.ceil(-Math.log2(zoom)), 0);
    painter.layer(this.canvasAt(level), 2 ** level);
    const radius = 10 * devicePixelRatio;
    context.strokeStyle = "#ffe14d";
    context.lineWidth = 1.5 * devicePixelRatio;
    for (const { x, y } of zoom < radius / 2 ? this.spots : []) {
      context.beginPath();
      context.arc(left + x * zoom, top + y * zoom, radius, 0, 2 * Math.PI);
      context.stroke();
    }
  }
}

/** @param {string} text */
async function unpack(text) {
  const packed = await fetch(`data:;base64,${text}`);
  return new Response(
    packed.body?.pipeThrough(new DecompressionStream("deflate-raw")),
  ).arrayBuffer();
}

/** @param {PackedPicture | undefined} picture */
async function unpackBitmap(picture) {
  if (!picture) return null;
  const { width, height } = picture;
  const bytes = new Uint8Array(await unpack(picture.steps));
  for (let row = 0; row < bytes.length; row += 4 * width)
    for (let i = row + 4; i < row + 4 * width; i++) bytes[i] += bytes[i - 4];
  return new Bitmap(width, height, new Uint8ClampedArray(bytes.buffer));
}

/** @type {WeakMap<Element, Packed>} */
const taken = new WeakMap();

/** Each script of pixels calls this. @param {Packed} packed */
function takePixels(packed) {
  if (document.currentScript) taken.set(document.currentScript, packed);
}

/** @param {string} src @returns {Promise<Pixels>} */
async function loadPixels(src) {
  const script = make("script", { src });
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  const packed = taken.get(script);
  if (!packed) throw new Error("no pixels");
  const [expected, actual] = await Promise.all([packed.expected, packed.actual].map(unpackBitmap));
  const changes = packed.changes && new Uint8Array(await unpack(packed.changes));
  const difference =
    expected && actual && changes ? new Difference(expected, actual, changes) : null;
  return { expected, actual, difference };
}
