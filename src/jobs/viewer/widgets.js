// The inputs for one value, of the kind that suits it.
/* global clamp, make, toHex */
/* exported makeWidget */

/**
 * @typedef {{path: string, group: string, label: string, help?: string, value: ?number | number[],
 *   kind: "number" | "whole" | "switch" | "choice" | "enum" | "color" | "light",
 *   range?: number[], limits?: number[], step?: number, is_rect?: boolean,
 *   choices?: string[], names?: string}} Control as the server has it at one frame
 * @typedef {number | number[] | boolean | string} Tuning a value that the user has set; text is a
 *   colour or a choice
 * @typedef {(tuning: Tuning) => void} Setter
 * @typedef {{nodes: Node[], show: (control: Control, tuning?: Tuning) => void}} Widget
 */

/** What to show. A tuning comes first, since the server's value may be from before it.
 * @param {Control} control @param {Tuning | undefined} tuning */
function numbersOf({ value, choices }, tuning) {
  const own = [value ?? NaN].flat();
  if (tuning === undefined) return own;
  if (choices) return [choices.indexOf(String(tuning))];
  const numbers =
    typeof tuning === "string"
      ? sharesOf(tuning).slice(0, own.length)
      : [tuning].flat().map(Number);
  return numbers.length === own.length ? numbers : own; // or a save has changed its kind
}

/** Red, green, blue and alpha. @param {string} hex */
const sharesOf = (hex) =>
  [1, 3, 5, 7].map((at) => parseInt(`${hex}ff`.slice(at, at + 2), 16) / 255);

/** @param {number[]} shares */
const levelsOf = (shares) => shares.map((share) => Math.round(255 * clamp(share, 0, 1)));

/** @param {number} number */
const tidy = (number) => Number(number.toFixed(6));

/** Up to 1, 2 or 5 times a power of ten. @param {number} size */
function roundUp(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((step) => step * power >= size) ?? 10);
}

/** Where the sliders of a value without a range begin and end at first.
 * @param {Partial<Control>} control @param {number[]} numbers */
function firstSpan({ limits, step, is_rect }, numbers) {
  const [least, most] = limits ?? [NaN, NaN];
  const size = Math.max(...numbers.map((number) => Math.abs(number) || 0));
  const isUnusedLength = size === 0 && least === 0 && most > 1000;
  let high = size > 1 ? roundUp(2 * size) : 1;
  if (step || isUnusedLength) high = Math.max(high, 10);
  else if (limits && size > 0 && size < 0.1) high = roundUp(4 * size);
  return [least < 0 && numbers.length > 1 && !is_rect ? -high : 0, high];
}

/**
 * A slider for each number, with a box for any value. Without a range they grow to hold the values
 * that they see, and when one is let go at its end.
 * @param {{label: string, name: string}[]} parts @param {(i: number, number: number) => void} set
 * @param {number[]} [span] that they have at first
 */
function makeSliders(parts, set, span) {
  /** @type {[Partial<Control>, number[]]} */
  let shown = [{}, []];
  const rows = parts.map(({ label, name }, i) => {
    const slider = make("input", { type: "range", ariaLabel: label });
    const box = make("input", { type: "number", ariaLabel: `${label}, exactly` });
    box.placeholder = "auto";
    slider.oninput = () => {
      const number = slider.valueAsNumber;
      box.blur(); // which a finger does not do
      set(i, shown[0].step ? number : Number(number.toPrecision(4)));
    };
    slider.onchange = () => {
      if (span && shown[0].limits)
        span = span.map((end) => (end === slider.valueAsNumber ? 2 * end : end));
      show(...shown);
    };
    box.oninput = () => Number.isFinite(box.valueAsNumber) && set(i, box.valueAsNumber);
    box.onblur = () => show(...shown);
    return { slider, box, label: make("label", {}, name && make("span", {}, name), slider) };
  });
  /** @param {Partial<Control>} control @param {number[]} numbers */
  function show(control, numbers) {
    const [least, most] = control.limits ?? [-Infinity, Infinity];
    let [low, high] = span ?? firstSpan(control, numbers);
    for (const number of numbers) {
      if (number > high) high = roundUp(1.5 * number);
      if (number < low) low = -Math.max(roundUp(-1.5 * number), high);
    }
    span = control.range ?? [Math.max(low, least), Math.min(high, most)];
    shown = [control, numbers];
    const [min, max] = span;
    rows.forEach(({ slider, box }, i) => {
      const text = Number.isNaN(numbers[i]) ? "" : String(numbers[i]);
      Object.assign(slider, { min, max, step: control.step ?? "any" });
      box.step = control.kind === "whole" ? "1" : "any";
      if (!slider.matches(":active")) slider.value = text;
      if (document.activeElement !== box) box.value = text;
    });
  }
  return { nodes: rows.flatMap(({ label, box }) => [label, box]), show };
}

/** @param {Control} control */
function partsOf({ path, value, is_rect }) {
  if (!Array.isArray(value)) return [{ label: path, name: "" }];
  return value.map((_, i) => ({
    label: `${path}.${"xyzw"[i]}`,
    name: (is_rect ? "xywh" : "xyzw")[i],
  }));
}

/** @param {Control} control @param {Setter} set @returns {Widget} */
function numberWidget(control, set) {
  let numbers = numbersOf(control, undefined);
  const sliders = makeSliders(partsOf(control), (i, number) =>
    set(numbers.length === 1 ? number : numbers.map((own, k) => (k === i ? number : own))),
  );
  return {
    nodes: sliders.nodes,
    show: (control, tuning) => sliders.show(control, (numbers = numbersOf(control, tuning))),
  };
}

/** @param {Control} control @param {Setter} set @returns {Widget} */
function switchWidget(control, set) {
  const parts = partsOf(control);
  const boxes = parts.map(({ label }) => make("input", { type: "checkbox", ariaLabel: label }));
  for (const box of boxes)
    box.oninput = () =>
      set(boxes.length === 1 ? box.checked : boxes.map(({ checked }) => Number(checked)));
  return {
    nodes: [
      make(
        "span",
        { className: "switches" },
        ...boxes.map((box, i) => make("label", {}, box, parts[i].name)),
      ),
    ],
    show: (control, tuning) =>
      numbersOf(control, tuning).forEach((number, i) => (boxes[i].checked = number !== 0)),
  };
}

/** As in Godot, "Slow:30" gives its own number, and any other name the next. @param {string} names */
function enumOptions(names) {
  let number = -1;
  return names.split(",").map((text) => {
    const [name, own] = text.split(":");
    number = own === undefined ? number + 1 : parseInt(own) || 0;
    return new Option(name, String(number));
  });
}

/** @param {Control} control @param {Setter} set @returns {Widget} */
function menuWidget({ path, choices, names }, set) {
  const options =
    choices?.map((name, i) => new Option(name, String(i))) ?? enumOptions(names ?? "");
  const other = make("option", { hidden: true }); // for a number that has no name
  const menu = make("select", { ariaLabel: path }, ...options, other);
  menu.oninput = () => set(choices?.[Number(menu.value)] ?? Number(menu.value));
  return {
    nodes: [menu],
    show(control, tuning) {
      other.text = String(numbersOf(control, tuning)[0]);
      if (menu.value !== other.text) menu.value = other.text;
    },
  };
}

/** A picker holds only 0 to 1, so a light is its colour times an intensity.
 * @param {Control} control @param {Setter} set @returns {Widget} */
function colorWidget(control, set) {
  const { path, kind } = control;
  let [shares, intensity] = [numbersOf(control, undefined), 1];
  /** @param {number[]} next */
  const change = (next) => {
    const levels = levelsOf(next);
    const fitsHex = next.every((share, i) => Math.abs(share - levels[i] / 255) < 1e-6);
    set(fitsHex ? toHex(levels[3] === 255 ? levels.slice(0, 3) : levels) : next.map(tidy));
  };
  /** @param {number[]} color whose alpha is left as it is @param {number} factor */
  const scaled = (color, factor) => shares.map((share, i) => (i < 3 ? color[i] * factor : share));
  const picker = make("input", { type: "color", ariaLabel: path });
  const hex = make("output");
  picker.oninput = () => change(scaled(sharesOf(picker.value), intensity));
  const brightness = makeSliders(
    [{ label: `${path} intensity`, name: "intensity" }],
    (_, next) => {
      if (next <= 0) return; // which would lose the colour
      const color = scaled(shares, next / intensity);
      intensity = next;
      change(color);
    },
    [0, 4],
  );
  const alpha = makeSliders([{ label: `${path} alpha`, name: "alpha" }], (_, next) =>
    change([...shares.slice(0, 3), next]),
  );
  return {
    nodes: [
      picker,
      hex,
      ...(kind === "light" ? brightness.nodes : []),
      ...(shares.length > 3 ? alpha.nodes : []),
    ],
    show(control, tuning) {
      shares = numbersOf(control, tuning);
      const brightest = kind === "light" ? Math.max(...shares.slice(0, 3)) : 0;
      intensity = Math.max(tuning === undefined ? 1 : intensity, brightest);
      hex.value = toHex(levelsOf(scaled(shares, 1 / intensity).slice(0, 3)));
      if (picker.value !== hex.value) picker.value = hex.value;
      brightness.show({ limits: [0, Infinity] }, [tidy(intensity)]);
      alpha.show({ range: [0, 1] }, [Number(shares[3]?.toFixed(3))]);
    },
  };
}

/** @param {Control} control @param {Setter} set */
function makeWidget(control, set) {
  const makers = {
    number: numberWidget,
    whole: numberWidget,
    switch: switchWidget,
    choice: menuWidget,
    enum: menuWidget,
    color: colorWidget,
    light: colorWidget,
  };
  return makers[control.kind](control, set);
}
