// The report. All that it shows follows from `state`, which the address holds, and it loads one
// failure at a time, so that a thousand cost no more than one.
/* global CHANGES, FailureList, IGNORED, Viewer, address, clamp, copyOnClick, drawStrip, element */
/* global explainAbsence, fileOf, isPlainKey, loadPixels, make, nearestOnStrip, outcome, setText */
/* global tellTotals, toHex */

const VIEWS = ["side", "slide", "blink"];
const HAS_PIXELS = 1 << 3; // of a failure's `shown`

// ---- The state ----

const state = {
  /** @type {Failure | undefined} */
  failure: undefined,
  absent: "", // the name that a link has asked for, if no failure has it
  view: VIEWS[0],
  split: 0.5,
  isPaused: matchMedia("(prefers-reduced-motion)").matches,
  showsActual: false,
};

/** @type {{failure?: Failure, pixels?: Pixels, fault?: string}} what was last loaded */
let loaded = {};
const viewer = new Viewer(() => remember());
const list = new FailureList((failure) => choose(failure, true));
const { filter } = list;

/** @param {Failure | undefined} failure */
const groupOf = (failure) => failure && list.groupOf.get(failure);

/** While a frame loads, the last one of its clip stays, with its own figures. Another clip's does not. */
const onScreen = () =>
  groupOf(loaded.failure) === groupOf(state.failure) ? loaded.failure : state.failure;

function remember(isNewPlace = false) {
  const { failure, view, split } = state;
  const own = {
    name: failure?.name ?? state.absent,
    filter: filter.value,
    view: view === VIEWS[0] ? "" : view,
    split: split === 0.5 ? "" : split.toFixed(3),
  };
  address.write({ ...own, ...viewer.state() }, isNewPlace);
}

function restore() {
  const saved = address.read();
  clearTimeout(address.timer);
  filter.value = saved.get("filter") ?? "";
  const isBare = !location.hash.includes("="); // as in #dial_0003
  const name = (isBare ? [...saved.keys()][0] : saved.get("name")) ?? "";
  list.applyFilter();
  state.failure = name ? list.named(name) : list.best();
  state.absent = state.failure ? "" : name;
  state.view = VIEWS.find((view) => view === saved.get("view")) ?? VIEWS[0];
  state.split = clamp(Number(saved.get("split") ?? 0.5) || 0, 0, 1);
  viewer.restore(saved);
  show();
}

/** @param {Failure | undefined} failure @param {boolean} isNewPlace */
function choose(failure, isNewPlace = false) {
  if (!failure || groupOf(failure) !== groupOf(state.failure)) viewer.view = null;
  Object.assign(state, { failure, absent: "" });
  remember(isNewPlace);
  show();
}

/** @param {Partial<typeof state>} change */
function update(change) {
  Object.assign(state, change);
  remember();
  showPanes();
}

// ---- Showing it ----

const divider = make("div", { id: "divider", role: "slider", tabIndex: 0, ariaLabel: "Divider" });

/** @param {Pixels | undefined} pixels @param {string} note that stands in for them @returns {Pane[]} */
function panesOf(pixels, note) {
  /** @param {"expected" | "actual"} side @returns {(painter: Painter) => void} */
  const paint = (side) => (painter) => pixels?.[side] && painter.bitmap(pixels[side]);
  /** @param {"expected" | "actual"} side */
  const label = (side) => {
    const bitmap = pixels?.[side];
    return (
      (side === "expected" ? "Expected" : "Actual") +
      (bitmap ? ` ${bitmap.width}×${bitmap.height}` : "")
    );
  };
  if (pixels && !pixels.difference) {
    const side = pixels.expected ? "expected" : "actual";
    const lack =
      side === "expected" ? "nothing is compared with it" : "there is no golden to compare";
    return [{ label: `${label(side)}; ${lack}`, note, paint: paint(side) }];
  }
  /** @type {Pane} */
  const difference = {
    label: "Difference",
    note,
    paint: (painter) => pixels?.difference?.paint(painter),
  };
  /** @param {"expected" | "actual"} side */
  const pane = (side) => ({ label: label(side), note, paint: paint(side) });
  if (state.view === "side") return [pane("expected"), pane("actual"), difference];
  if (state.view === "blink") return [pane(state.showsActual ? "actual" : "expected"), difference];
  /** @param {Painter} painter */
  const paintBoth = (painter) => {
    painter.between(0, state.split, () => paint("expected")(painter));
    painter.between(state.split, 1, () => paint("actual")(painter));
  };
  return [
    { label: `◀ ${label("expected")} │ ${label("actual")} ▶`, note, paint: paintBoth },
    difference,
  ];
}

/** @param {Failure} failure @param {?Difference | undefined} difference */
function showLegend(failure, difference) {
  const entries = CHANGES.map(({ name, color }, change) => {
    const area = difference?.counts[change];
    // All of an ignored region is marked, but the check counts the pixels in it that differ.
    const figure = change === IGNORED ? `${failure.ignored_pixels} differing` : area;
    const swatch = make("i", { className: "swatch" });
    swatch.style.setProperty("--color", toHex(color));
    return make(
      "span",
      { className: area ? "" : "absent" },
      swatch,
      area ? `${name}: ${figure}` : name,
    );
  });
  element("legend").replaceChildren(
    ...entries.slice(1).reverse(),
    make("span", {}, make("i", { className: "ring" }), "a small change"),
  );
  element("legend").style.visibility = difference ? "" : "hidden";
}

function showPanes() {
  const [failure, { view }] = [onScreen(), state];
  if (!failure) return;
  const { pixels, fault } = failure === loaded.failure ? loaded : { fault: "Loading…" };
  const bitmaps = [pixels?.expected, pixels?.actual];
  const sizes = pixels
    ? bitmaps.map((bitmap) => [bitmap?.width ?? 1, bitmap?.height ?? 1])
    : (failure.sizes ?? [[1, 1]]);
  const difference = pixels?.difference;
  element("stage").ariaBusy = String(loaded.failure !== state.failure);
  viewer.show({
    width: Math.max(...sizes.map(([width]) => width)),
    height: Math.max(...sizes.map(([, height]) => height)),
    panes: panesOf(pixels, fault ?? ""),
    interest: difference?.worst,
    read: (x, y) =>
      !pixels
        ? []
        : [
            ...["expected", "actual"].map((label, i) => ({
              label,
              pixel: bitmaps[i]?.at(x, y) ?? null,
            })),
            difference ? CHANGES[difference.changes[y * difference.width + x]].name : "",
          ],
  });
  const slides = view === "slide" && Boolean(difference);
  if (!slides) divider.remove();
  else if (!divider.isConnected) viewer.canvases[0].parentElement?.append(divider);
  divider.style.left = `${100 * state.split}%`;
  divider.ariaValueNow = String(Math.round(100 * state.split));
  for (const name of VIEWS) element(name).ariaPressed = String(name === view);
  element("blinking").hidden = view !== "blink";
  element("pause").textContent = state.isPaused ? "Resume" : "Pause";
}

/** @param {Failure} failure */
async function load(failure) {
  const file = `pictures/${failure.name}.pixels.js`;
  /** @type {typeof loaded} */
  const result = { failure };
  if (failure.shown & HAS_PIXELS)
    await loadPixels(file.split("/").map(encodeURIComponent).join("/")).then(
      (pixels) => (result.pixels = pixels),
      () => (result.fault = `${file} is absent or damaged. Keep the report's folder whole.`),
    );
  else
    result.fault = failure.shown
      ? "Too large to show. Its PNGs are in pictures/."
      : "There is no picture to show.";
  return result;
}

/** @type {Set<Failure>} */
const loading = new Set();
let [lastAsked, lastShown] = [0, 0];

/** Skips the frames that it has no time for, and shows each that arrives unless a later one has. */
async function loadWanted() {
  const { failure } = state;
  const mostAtOnce = 2; // so that one which hangs does not hold up its clip
  const siblings = [...loading].filter((other) => groupOf(other) === groupOf(failure));
  if (!failure || failure === loaded.failure || loading.has(failure)) return;
  if (siblings.length >= mostAtOnce) return;
  const turn = ++lastAsked;
  loading.add(failure);
  const result = await load(failure);
  loading.delete(failure);
  const isOnTheWay =
    turn > lastShown &&
    groupOf(failure) === groupOf(state.failure) &&
    loaded.failure !== state.failure;
  if (failure === state.failure || isOnTheWay) {
    [loaded, lastShown] = [result, turn];
    showFailure();
  }
  loadWanted();
}

function showStrip() {
  const [failure, group] = [onScreen(), groupOf(state.failure)];
  if (failure && group && state.failure) drawStrip(group.failures, failure, state.failure);
}

function showFailure() {
  const failure = onScreen();
  if (!failure) return;
  const layers = failure.layers.length ? `. Layers there: ${failure.layers.join(", ")}` : "";
  setText(element("name"), (element("name").title = fileOf(failure.name)));
  setText(element("approve"), failure.approve);
  element("approval").hidden = outcome.updated || !failure.approve;
  setText(element("message"), failure.message + layers);
  showLegend(failure, failure === loaded.failure ? loaded.pixels?.difference : null);
  showStrip();
  showPanes();
}

function show() {
  const { failure, absent } = state;
  const [row, rows] = [list.rowOf(failure), list.found.size];
  const lack = list.groups.length ? `No failure matches “${filter.value}”.` : "Nothing failed.";
  element("detail").hidden = !failure;
  element("empty").hidden = Boolean(failure);
  element("empty").children[0].textContent = absent ? explainAbsence(absent) : lack;
  element("stepper").hidden = rows < 2;
  element("row").textContent = `${row < 0 ? "–" : row + 1} of ${rows} in the list`;
  element("previous").toggleAttribute("disabled", row <= 0);
  element("next").toggleAttribute("disabled", row === rows - 1);
  list.mark(failure);
  showFailure();
  loadWanted();
}

// ---- Input ----

/** @param {HTMLElement} handle @param {() => HTMLElement} track @param {(share: number) => void} use */
function onDragAlong(handle, track, use) {
  handle.onpointerdown = handle.onpointermove = (event) => {
    if (event.type === "pointerdown") handle.setPointerCapture(event.pointerId);
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const { left, width } = track().getBoundingClientRect();
    use(clamp((event.clientX - left) / width, 0, 1));
  };
}

/** @param {number} way down the list */
const step = (way) => choose(list.next(state.failure, way) ?? state.failure);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { failure } = state;
  const failures = groupOf(failure)?.failures ?? [];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!(isPlainKey(event) || (down && event.target === filter))) return;
  if (down) step(down);
  else if (!failure) return;
  else if (right && event.target === divider)
    update({ split: clamp(state.split + right / 50, 0, 1) });
  else if (right) choose(failures[failures.indexOf(failure) + right] ?? failure);
  else if (event.key === "v")
    update({ view: VIEWS[(VIEWS.indexOf(state.view) + 1) % VIEWS.length] });
  else if (event.key === " " && state.view === "blink") element("pause").click();
  else if (event.key === "x" && state.view === "blink") element("flip").click();
  else return;
  event.preventDefault();
}

for (const view of VIEWS) element(view).onclick = () => update({ view });
element("pause").onclick = () => update({ isPaused: !state.isPaused });
element("flip").onclick = () => update({ isPaused: true, showsActual: !state.showsActual });
setInterval(() => {
  if (state.view !== "blink" || state.isPaused) return;
  state.showsActual = !state.showsActual;
  showPanes();
}, 600);
filter.oninput = () => {
  list.applyFilter();
  choose(list.best(state.failure));
};
element("previous").onclick = () => step(-1);
element("next").onclick = () => step(1);
onDragAlong(
  element("strip"),
  () => element("strip"),
  (share) => {
    const nearest = nearestOnStrip(groupOf(state.failure)?.failures ?? [], share);
    if (nearest !== state.failure) choose(nearest);
  },
);
onDragAlong(
  divider,
  () => viewer.canvases[0],
  (split) => update({ split }),
);
copyOnClick(element("copy"), element("approve"));
new ResizeObserver(showStrip).observe(element("strip"));
document.addEventListener("keydown", onKey);
addEventListener("popstate", restore);
tellTotals();
restore();
