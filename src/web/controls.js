// The preview's sliders and colour pickers, and what they come to as overrides.
/* global clamp, element, make, toHex */
/* exported Controls */

/**
 * @typedef {{path: string, kind: "number" | "whole" | "switch" | "color", value: number | number[],
 *   range?: number[]}} Control as the server has it at one frame
 * @typedef {number | number[] | string} Tuning a value that the user has set; text is a colour
 * @typedef {{node: HTMLElement, show: (numbers: number[]) => void}} Widget
 */

/** Up to 1, 2 or 5 times a power of ten. @param {number} size */
function roundUp(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((step) => step * power >= size) ?? 10);
}

/**
 * A slider, with a box for any number. Without a range it grows to hold the values that it sees.
 * @param {Control} control @param {string} label @param {(number: number) => void} set
 */
function numberInputs({ kind, range }, label, set) {
  const step = kind === "whole" ? "1" : "any";
  const slider = make("input", { type: "range", step, ariaLabel: label });
  const box = make("input", { type: "number", step, ariaLabel: `${label}, exactly` });
  let [low, high] = range ?? [0, kind === "whole" ? 10 : 1];
  slider.oninput = () => set(Number(slider.valueAsNumber.toPrecision(4)));
  box.oninput = () => Number.isFinite(box.valueAsNumber) && set(box.valueAsNumber);
  /** @param {number} number */
  const show = (number) => {
    if (!range && number > high) high = roundUp(1.5 * number);
    if (!range && number < low) low = -Math.max(roundUp(-1.5 * number), high);
    Object.assign(slider, { min: low, max: high });
    if (!slider.matches(":active")) slider.value = String(number);
    if (document.activeElement !== box) box.value = String(Number(number.toPrecision(6)));
  };
  return { nodes: [slider, box], show };
}

/** @param {Control} control @param {(tuning: Tuning) => void} set @returns {Widget} */
function makeWidget(control, set) {
  const { path, kind } = control;
  const node = make("div", { className: "control" });
  let numbers = [control.value].flat();
  /** @param {number} i @param {number[]} parts that replace those from there on */
  const change = (i, ...parts) => {
    numbers.splice(i, parts.length, ...parts);
    const levels = numbers.map((share) => Math.round(255 * clamp(share, 0, 1)));
    if (kind === "color") set(toHex(levels[3] === 255 ? levels.slice(0, 3) : levels));
    else set(numbers.length === 1 ? numbers[0] : [...numbers]);
  };
  /** @type {(() => void)[]} */
  const updates = [];
  if (kind === "switch") {
    const box = make("input", {
      type: "checkbox",
      ariaLabel: path,
      oninput: () => change(0, Number(box.checked)),
    });
    updates.push(() => (box.checked = numbers[0] !== 0));
    node.append(box);
  } else if (kind === "color") {
    const picker = make("input", { type: "color", ariaLabel: path });
    const hex = make("output");
    picker.oninput = () =>
      change(0, ...[1, 3, 5].map((at) => parseInt(picker.value.slice(at, at + 2), 16) / 255));
    updates.push(() => {
      hex.value = picker.value = toHex(
        numbers.slice(0, 3).map((share) => Math.round(255 * clamp(share, 0, 1))),
      );
    });
    node.append(picker, hex);
  }
  for (let i = { switch: 1, color: 3, number: 0, whole: 0 }[kind]; i < numbers.length; i++) {
    const label =
      kind === "color" ? `${path} alpha` : numbers.length > 1 ? `${path}.${"xyzw"[i]}` : path;
    const own = kind === "color" ? { ...control, range: [0, 1] } : control;
    const { nodes, show } = numberInputs(own, label, (number) => change(i, number));
    updates.push(() => show(numbers[i]));
    node.append(...nodes);
  }
  return {
    node,
    show(shown) {
      numbers = [...shown];
      for (const update of updates) update();
    },
  };
}

/** @param {string} word */
const shellWord = (word) =>
  /^[\w.=/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** It fills the page's #controls, #flags and #json. */
class Controls {
  /** @type {Map<string, Tuning>} by path */
  tuned = new Map();
  /** @type {Widget[]} */
  widgets = [];
  signature = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {string} path @param {Tuning | undefined} tuning */
  tune(path, tuning) {
    if (tuning === undefined) this.tuned.delete(path);
    else this.tuned.set(path, tuning);
    this.tell();
    this.onChange();
  }

  /** @param {Control[]} controls */
  build(controls) {
    this.widgets = controls.map((control) => {
      const { path } = control;
      const widget = makeWidget(control, (tuning) => this.tune(path, tuning));
      const reset = make(
        "button",
        { ariaLabel: `Reset ${path}`, onclick: () => this.tune(path, undefined) },
        "Reset",
      );
      widget.node.prepend(
        make("b", { title: path }, path.replace(/^params\./, "").replace(".uniforms.", ": ")),
        reset,
      );
      widget.node.dataset.path = path;
      return widget;
    });
    element("controls").replaceChildren(
      controls.length ? "" : "A scene's params and its shaders' uniforms get controls here.",
    );
    for (const { node } of this.widgets) element("controls").append(node);
  }

  /** @param {Control[]} controls @param {string} clip which they belong to */
  show(controls, clip) {
    const forms = controls.map(({ path, kind, range, value }) => [
      path,
      kind,
      range,
      [value].flat().length,
    ]);
    const signature = JSON.stringify([clip, forms]);
    if (signature !== this.signature) this.build(controls);
    this.signature = signature;
    controls.forEach(({ value }, i) => this.widgets[i].show([value].flat()));
    this.tell();
  }

  /** What is set for a control that the scene has lost is kept, but has no effect and is not copied. */
  tell() {
    /** @type {[string, Tuning][]} */
    const entries = [];
    for (const { node } of this.widgets) {
      const path = node.dataset.path ?? "";
      const tuning = this.tuned.get(path);
      node.classList.toggle("tuned", tuning !== undefined);
      if (tuning !== undefined) entries.push([path, tuning]);
    }
    const texts = {
      flags: entries.map((entry) => `--set ${shellWord(Controls.override(entry))}`).join(" "),
      json: JSON.stringify(Object.fromEntries(entries)),
    };
    for (const [id, text] of Object.entries(texts)) {
      const shown = entries.length ? text : "Nothing is changed";
      if (element(id).textContent !== shown) element(id).textContent = shown; // or a selection is lost
      element(`copy-${id}`).toggleAttribute("disabled", entries.length === 0);
    }
  }

  /** @param {[string, Tuning]} entry */
  static override([path, tuning]) {
    return `${path}=${typeof tuning === "string" ? tuning : JSON.stringify(tuning)}`;
  }
}
