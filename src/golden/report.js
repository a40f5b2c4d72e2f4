"use strict";
// Shows one failure at a time, so that a thousand cost no more than one.

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{status: string, scene: string, variant: ?string, frame: ?number, name: string,
 *   message: string, approve: string, layers: string[], box?: ?Box, sizes?: number[][]}} Failure
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @type {{frames: number, updated: boolean, failures: Failure[]}} */
const outcome = JSON.parse(element("outcome").textContent ?? "");
const panes = [...document.querySelectorAll(".pane")];

/** @type {Map<string, Failure[]>} */
const clips = new Map();
for (const failure of outcome.failures) {
  const part = failure.status === "stale" ? "stale goldens" : failure.variant;
  const label = part ? `${failure.scene}: ${part}` : failure.scene;
  if (!clips.has(label)) clips.set(label, []);
  clips.get(label)?.push(failure);
}

const chosenClip = () => clips.get(control("clips").value) ?? [];
const chosenFailure = () => chosenClip()[control("frame").valueAsNumber];
const zoom = () => 2 ** control("zoom").valueAsNumber;

/** @param {string} id @param {Failure} failure @param {string} kind @param {boolean} exists */
function showPicture(id, failure, kind, exists) {
  const address = `pictures/${failure.name.split("/").map(encodeURIComponent).join("/")}.${kind}.png`;
  element(id).hidden = !exists;
  if (exists && element(id).getAttribute("src") !== address)
    element(id).setAttribute("src", address);
}

function show() {
  const failure = chosenFailure();
  const detail = element("detail");
  detail.hidden = !failure;
  if (!failure) return;
  const { status, box, layers } = failure;
  const view = control("view").value;
  detail.dataset.view = view;
  detail.dataset.ground = control("ground").value;
  detail.style.setProperty("--zoom", String(zoom()));
  detail.style.setProperty("--split", `${control("split").value}%`);
  element("name").textContent = `${failure.name}.png`;
  element("message").textContent =
    failure.message + (layers.length ? `. Layers there: ${layers.join(", ")}` : "");
  element("approve").textContent = failure.approve;
  element("zoom-label").textContent = `${zoom()}×`;
  element("frame-label").textContent =
    `${failure.frame ?? ""} (${control("frame").valueAsNumber + 1} of ${chosenClip().length})`;
  element("first-caption").textContent =
    view === "side"
      ? "Expected"
      : view === "slider"
        ? "Expected on the left, actual on the right"
        : "Expected and actual in turn";
  showPicture("expected", failure, "expected", status === "differs" || status === "stale");
  showPicture("actual", failure, "actual", status !== "stale");
  showPicture("overlay", failure, "actual", status !== "stale");
  showPicture("difference", failure, "difference", status === "differs");
  element("box").hidden = !box;
  if (box) {
    const [left, top, width, height] = [box.x, box.y, box.width, box.height].map(
      (n) => `${n * zoom()}px`,
    );
    Object.assign(element("box").style, { left, top, width, height });
  }
}

function scrollToDifference() {
  const box = chosenFailure()?.box;
  if (!box) return;
  for (const pane of panes) {
    pane.scrollTo(
      (box.x + box.width / 2) * zoom() - pane.clientWidth / 2,
      (box.y + box.height / 2) * zoom() - pane.clientHeight / 2,
    );
  }
}

function chooseClip() {
  control("frame").max = String(chosenClip().length - 1);
  control("frame").value = "0";
  show();
  const width = chosenFailure()?.sizes?.[0][0];
  control("zoom").value = String(width ? Math.floor(Math.log2(panes[0].clientWidth / width)) : 0);
  show();
}

function listClips() {
  const wanted = control("filter").value.toLowerCase();
  const options = [...clips]
    .filter(([label]) => label.toLowerCase().includes(wanted))
    .map(
      ([label, failures], i) => new Option(`${label} (${failures.length})`, label, false, i === 0),
    );
  element("clips").replaceChildren(...options);
  chooseClip();
}

for (const pane of panes) {
  pane.addEventListener("scroll", () => {
    for (const other of panes)
      if (other !== pane && pane.matches(":hover")) other.scrollTo(pane.scrollLeft, pane.scrollTop);
  });
  pane.addEventListener("mousemove", (event) => {
    const { clientX, clientY } = /** @type {MouseEvent} */ (event);
    const { left, top } = pane.children[0].getBoundingClientRect();
    element("pointer").textContent =
      `(${Math.floor((clientX - left) / zoom())}, ${Math.floor((clientY - top) / zoom())})`;
  });
}
element("controls").addEventListener("input", show);
for (const id of ["zoom", "view"])
  element(id).addEventListener("input", () => requestAnimationFrame(scrollToDifference));
element("clips").addEventListener("change", chooseClip);
element("filter").addEventListener("input", listClips);

const count = outcome.failures.length;
element("verdict").textContent = count
  ? `${count} ${outcome.updated ? "updated" : "failed"}, of ${outcome.frames} frames checked`
  : `All ${outcome.frames} frames match`;
listClips();
