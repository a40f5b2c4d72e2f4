// The report. All that it shows follows from `state`, which the address holds, and it loads one
// failure at a time, so that a thousand cost no more than one.
/* global CHANGES, Viewer, address, clamp, copyOnClick, element, isPlainKey, loadPixels, make, plural, toHex */

/**
 * @typedef {{status: string, scene: ?string, variant: ?string, frame: ?number, name: string,
 *   message: string, approve: string, layers: string[], clip_frames: number, shown: number,
 *   differing_pixels?: number, same_size?: boolean, sizes?: number[][]}} Failure
 * @typedef {{label: string, failures: Failure[], worst: Failure, row: HTMLElement}} Group
 */

/** @type {{frames: number, updated: boolean, suite: boolean, failures: Failure[],
 *   leftovers: {name: string, message: string, removed: boolean}[],
 *   excused: {name: string, ignored_pixels: number, forgiven_pixels: number}[]}} */
const outcome = JSON.parse(element("outcome").textContent ?? "");
const filter = /** @type {HTMLInputElement} */ (element("filter"));
const VIEWS = ["side", "slide", "blink"];
const HAS_PIXELS = 1 << 3; // of a failure's `shown`

// ---- The list ----

/** @param {Failure} failure */
function kindOf({ status, same_size }) {
  if (status === "differs") return same_size ? "changed" : "resized";
  return (outcome.suite && { missing: "new", stale: "vanished" }[status]) || status;
}

/** @param {Failure[]} failures */
function badges(failures) {
  const counts = new Map();
  for (const kind of failures.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts].map(([kind, count]) =>
    make("span", { className: `badge ${kind}` }, `${count} ${kind} `),
  );
}

/** @param {Failure} failure */
const weightOf = (failure) => failure.differing_pixels ?? 0;

/** A clip, the stale goldens of a scene, or a picture of a suite. @returns {Group[]} */
function makeGroups() {
  /** @type {Map<string, Failure[]>} */
  const byKey = new Map();
  for (const failure of outcome.failures) {
    const key = JSON.stringify([
      failure.scene ?? failure.name,
      failure.variant,
      failure.status === "stale",
    ]);
    if (!byKey.has(key)) byKey.set(key, []);
    byKey.get(key)?.push(failure);
  }
  return [...byKey.values()].map((failures) => {
    const { scene, name, variant } = failures[0];
    const label = (scene ?? name) + (variant === null ? "" : `: ${variant}`);
    const worst = failures.reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a));
    const most = `${failures.length > 1 ? "up to " : ""}${plural(weightOf(worst), "pixel")}`;
    const facts = make(
      "span",
      { className: "badges" },
      ...badges(failures),
      kindOf(worst) === "changed" ? most : "",
    );
    const row = make("button", { onclick: () => choose(worst, true) }, make("b", {}, label), facts);
    return { label, failures, worst, row };
  });
}

const groups = makeGroups();
const groupOf = new Map(
  groups.flatMap((group) => group.failures.map((failure) => [failure, group])),
);

function listed() {
  const words = filter.value.toLowerCase().split(" ");
  /** @param {Group} group @param {string} word */
  const has = ({ label, failures }, word) =>
    label.toLowerCase().includes(word) ||
    failures.some(
      (failure) => kindOf(failure) === word || failure.name.toLowerCase().includes(word),
    );
  return groups.filter((group) => words.every((word) => has(group, word)));
}

function tellTotals() {
  const noun = outcome.suite ? "picture" : "frame";
  const stale = outcome.failures.filter(({ status }) => status === "stale").length;
  const failed = outcome.failures.length - stale;
  const parts = [
    failed
      ? `${failed.toLocaleString("en")} of ${plural(outcome.frames, noun)} ${outcome.updated ? "updated" : "failed"}`
      : `${plural(outcome.frames, noun)} passed`,
    ...(stale ? [`${plural(stale, "golden")} ${outcome.updated ? "removed" : "left over"}`] : []),
  ];
  element("verdict").textContent = parts.join("; ");
  document.title = `${parts.join("; ")} – arclight`;
  element("totals").replaceChildren(...badges(outcome.failures));
  const others = [
    ...outcome.excused.map(
      ({ name, ignored_pixels, forgiven_pixels }) =>
        `${name} passed, with ${plural(ignored_pixels, "differing pixel")} ignored and ${forgiven_pixels} forgiven`,
    ),
    ...outcome.leftovers.map(
      ({ name, message, removed }) => `${name}: ${message}${removed ? " (removed)" : ""}`,
    ),
  ];
  const [summary, list] = element("others").children;
  element("others").hidden = others.length === 0;
  summary.textContent = `${plural(others.length, "note")} on what did not fail`;
  element("others").ontoggle = () => {
    list.replaceChildren();
    for (const text of others) list.append(make("li", {}, text));
  };
}

// ---- The state ----

const state = {
  /** @type {Failure | undefined} */
  failure: undefined,
  view: VIEWS[0],
  split: 0.5,
  isPaused: matchMedia("(prefers-reduced-motion)").matches,
  showsActual: false,
};

/** @type {{failure?: Failure, pixels?: Pixels, fault?: string}} what was last loaded */
let loaded = {};
const viewer = new Viewer(() => remember());

function remember(isNewPlace = false) {
  const { failure, view, split } = state;
  const own = {
    name: failure?.name ?? "",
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
  state.failure =
    outcome.failures.find(({ name }) => name === saved.get("name")) ?? listed()[0]?.worst;
  state.view = VIEWS.find((view) => view === saved.get("view")) ?? VIEWS[0];
  state.split = clamp(Number(saved.get("split") ?? 0.5) || 0, 0, 1);
  viewer.restore(saved);
  showList();
  show();
}

/** @param {Failure | undefined} failure @param {boolean} isNewPlace */
function choose(failure, isNewPlace = false) {
  if (!failure || !state.failure || groupOf.get(failure) !== groupOf.get(state.failure))
    viewer.view = null;
  state.failure = failure;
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

function showList() {
  const rows = document.createDocumentFragment();
  for (const { row } of listed()) rows.append(row);
  element("list").replaceChildren(rows);
  filter.hidden = groups.length === 0;
}

/** The place of each failure along the strip. @param {Failure[]} failures */
function stripOf(failures) {
  const places = failures.map(({ frame }, i) => frame ?? i);
  return { places, length: failures[0].frame === null ? failures.length : failures[0].clip_frames };
}

function drawStrip() {
  const { failure } = state;
  const group = failure && groupOf.get(failure);
  if (!group) return;
  const { places, length } = stripOf(group.failures);
  const index = group.failures.indexOf(failure);
  const canvas = /** @type {HTMLCanvasElement} */ (element("strip"));
  element("timeline").hidden = length === 1;
  element("frame").textContent =
    failure.frame === null
      ? `${index + 1} of ${length}`
      : `frame ${failure.frame} of 0–${length - 1}`;
  canvas.ariaValueText = element("frame").textContent;
  const width = (canvas.width = Math.round(canvas.clientWidth * devicePixelRatio));
  const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const pitch = width / length;
  /** @param {number} i @param {number} share of the height @param {string} color */
  const bar = (i, share, color) => {
    context.fillStyle = color;
    const thickness = Math.max(pitch > 4 ? pitch - 1 : pitch, 2);
    context.fillRect(
      Math.min(places[i] * pitch, width - 2),
      height * (1 - share),
      thickness,
      height,
    );
  };
  const heightOf = (/** @type {Failure} */ own) =>
    weightOf(own) ? Math.max(weightOf(own) / weightOf(group.worst), 0.12) : 1;
  group.failures.forEach((own, i) =>
    bar(i, heightOf(own), kindOf(own) === "changed" ? "#e5484d" : "#d9932a"),
  );
  bar(index, 1, "#ffffff40");
  bar(index, heightOf(failure), "#fff");
}

const divider = make("div", { id: "divider", role: "slider", tabIndex: 0, ariaLabel: "Divider" });

/** @param {Pixels | undefined} pixels @param {string} note that stands in for them @returns {Pane[]} */
function panesOf(pixels, note) {
  /** @param {"expected" | "actual"} side @returns {(painter: Painter) => void} */
  const paint = (side) => (painter) => pixels?.[side] && painter.sheet(pixels[side]);
  /** @param {"expected" | "actual"} side */
  const label = (side) => {
    const sheet = pixels?.[side];
    return (
      (side === "expected" ? "Expected" : "Actual") +
      (sheet ? ` ${sheet.width}×${sheet.height}` : "")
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

/** @param {?Difference | undefined} difference */
function showLegend(difference) {
  const entries = CHANGES.map(({ name, color }, change) => {
    const count = difference?.counts[change];
    const swatch = make("i", { className: "swatch" });
    swatch.style.setProperty("--color", toHex(color));
    return make(
      "span",
      { className: count ? "" : "absent" },
      swatch,
      count ? `${name}: ${count.toLocaleString("en")}` : name,
    );
  });
  element("legend").replaceChildren(
    ...entries.slice(1).reverse(),
    make("span", {}, make("i", { className: "ring" }), "a small change"),
  );
  element("legend").style.visibility = difference ? "" : "hidden";
}

function showPanes() {
  const { failure, view } = state;
  if (!failure) return;
  // While the next frame of a clip loads, the last one stays, dimmed. Another clip's does not.
  const isLoading = loaded.failure !== failure;
  const pixels =
    loaded.failure && groupOf.get(loaded.failure) === groupOf.get(failure)
      ? loaded.pixels
      : undefined;
  const sheets = [pixels?.expected, pixels?.actual];
  const sizes = pixels
    ? sheets.map((sheet) => [sheet?.width ?? 1, sheet?.height ?? 1])
    : (failure.sizes ?? [[1, 1]]);
  const difference = pixels?.difference;
  element("stage").ariaBusy = String(isLoading);
  viewer.show({
    width: Math.max(...sizes.map(([width]) => width)),
    height: Math.max(...sizes.map(([, height]) => height)),
    panes: panesOf(pixels, isLoading ? "Loading…" : (loaded.fault ?? "")),
    interest: difference?.worst,
    read: (x, y) =>
      isLoading || !pixels
        ? []
        : [
            ...["expected", "actual"].map((label, i) => ({
              label,
              pixel: sheets[i]?.at(x, y) ?? null,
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
  showLegend(difference);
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
  if (failure !== state.failure) return;
  loaded = result;
  showPanes();
}

function show() {
  const { failure } = state;
  element("detail").hidden = !failure;
  element("empty").hidden = Boolean(failure);
  element("empty").children[0].textContent = groups.length
    ? `No failure matches “${filter.value}”.`
    : "Nothing failed.";
  for (const { row, failures } of groups)
    row.ariaCurrent = String(Boolean(failure && groupOf.get(failure)?.failures === failures));
  if (!failure) return;
  const row = groupOf.get(failure)?.row;
  const list = element("list");
  // Not scrollIntoView, which would scroll a narrow page too.
  if (row)
    list.scrollTop = clamp(
      list.scrollTop,
      row.offsetTop + row.offsetHeight - list.clientHeight,
      row.offsetTop,
    );
  element("name").textContent = element("name").title =
    failure.name + (outcome.suite ? "" : ".png");
  element("approve").textContent = failure.approve;
  element("approval").hidden = outcome.updated;
  element("message").textContent =
    failure.message + (failure.layers.length ? `. Layers there: ${failure.layers.join(", ")}` : "");
  drawStrip();
  showPanes();
  if (loaded.failure !== failure) load(failure);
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

/** @param {number} share of the strip's width */
function chooseNearest(share) {
  const failures = (state.failure && groupOf.get(state.failure)?.failures) || [];
  const { places, length } = stripOf(failures);
  const gaps = places.map((place) => Math.abs(place + 0.5 - share * length));
  const nearest = failures[gaps.reduce((best, gap, i) => (gap < gaps[best] ? i : best), 0)];
  if (nearest !== state.failure) choose(nearest);
}

/** @template Item @param {Item[]} items @param {Item} item @param {number} way */
const neighbour = (items, item, way) =>
  items[clamp(items.indexOf(item) + way, 0, items.length - 1)];

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { failure } = state;
  const group = failure && groupOf.get(failure);
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!group || !(isPlainKey(event) || (down && event.target === filter))) return;
  if (down) choose((neighbour(listed(), group, down) ?? group).worst);
  else if (right && event.target === divider)
    update({ split: clamp(state.split + right / 50, 0, 1) });
  else if (right) choose(neighbour(group.failures, failure, right));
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
  const group = state.failure && groupOf.get(state.failure);
  showList();
  choose(group && listed().includes(group) ? state.failure : listed()[0]?.worst);
};
onDragAlong(element("strip"), () => element("strip"), chooseNearest);
onDragAlong(
  divider,
  () => viewer.canvases[0],
  (split) => update({ split }),
);
copyOnClick(element("copy"), element("approve"));
new ResizeObserver(drawStrip).observe(element("strip"));
document.addEventListener("keydown", onKey);
addEventListener("popstate", restore);
tellTotals();
restore();
