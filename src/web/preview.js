// The preview. It asks for one frame at a time, and skips those that it has no time for.
/* global Controls, Sheet, Viewer, address, clamp, copyOnClick, element, isPlainKey, make */

/**
 * @typedef {{version: number, variants: string[], variant: ?string, warnings: string[], error?: string,
 *   width: number, height: number, frames: number, frame: number, fps: number,
 *   controls?: Control[]}} Answer what comes before a frame's pixels; an error has none of those
 */

/** @type {{scenes: string[]}} */
const { scenes } = JSON.parse(element("outcome").textContent ?? "");
const [scenePicker, variantPicker] = ["scene", "variant"].map(
  (id) => /** @type {HTMLSelectElement} */ (element(id)),
);
const scrub = /** @type {HTMLInputElement} */ (element("scrub"));

const player = { scene: 0, variant: "", frame: 0, frames: 1, fps: 30, version: 0, isPlaying: true };
const display = new Viewer(keepPlace);
const controls = new Controls(() => {
  keepPlace();
  want();
});

function keepPlace() {
  const { scene, variant, frame, isPlaying } = player;
  const set = controls.tuned.size ? JSON.stringify([...controls.tuned]) : "";
  address.write({
    scene: scenes[scene],
    variant,
    frame: isPlaying ? "" : String(frame),
    set,
    ...display.state(),
  });
}

function returnToPlace() {
  const saved = address.read();
  player.scene = scenePicker.selectedIndex = Math.max(scenes.indexOf(saved.get("scene") ?? ""), 0);
  player.variant = saved.get("variant") ?? "";
  player.frame = Math.max(Math.floor(Number(saved.get("frame"))) || 0, 0);
  try {
    controls.tuned = new Map(JSON.parse(saved.get("set") ?? "[]"));
  } catch {
    controls.tuned = new Map(); // the address was cut short
  }
  display.restore(saved);
  play(!saved.has("frame"));
}

// ---- Showing answers ----

let errorTimer = 0;

/** An editor empties a file before it writes it, so an error is shown only once it has lasted.
 * @param {string | undefined} text */
function showError(text) {
  const delay = 150;
  element("error").textContent = text ?? "";
  if (text) errorTimer ||= window.setTimeout(() => (element("error").hidden = false), delay);
  else {
    clearTimeout(errorTimer);
    errorTimer = 0;
    element("error").hidden = true;
  }
}

/** @param {string} label @param {?Sheet} sheet */
function showSheet(label, sheet) {
  display.show({
    width: sheet?.width ?? 0,
    height: sheet?.height ?? 0,
    panes: [{ label, paint: (painter) => sheet && painter.sheet(sheet) }],
    read: (x, y) => (sheet ? [{ label: "", pixel: sheet.at(x, y) }] : []),
  });
}

/** Leaves equal items alone, since a list that is open would close.
 * @param {HTMLElement} list @param {string[]} texts @param {(text: string) => Node} makeItem */
function fill(list, texts, makeItem) {
  if (
    list.children.length === texts.length &&
    texts.every((text, i) => list.children[i].textContent === text)
  )
    return;
  list.replaceChildren();
  for (const text of texts) list.append(makeItem(text));
}

/** @param {Answer} answer @param {Uint8ClampedArray<ArrayBuffer>} pixels */
function showAnswer(answer, pixels) {
  const { width, height, frames, frame, fps } = answer;
  player.version = answer.version;
  showError(answer.error);
  fill(element("warnings"), answer.warnings, (text) => make("li", {}, text));
  if (answer.variants) {
    fill(variantPicker, answer.variants, (name) => new Option(name, name));
    if (variantPicker.value !== (answer.variant ?? "")) variantPicker.value = answer.variant ?? "";
    variantPicker.hidden = answer.variants.length === 0;
  }
  if (answer.controls) controls.show(answer.controls, `${player.scene} ${answer.variant}`);
  if (answer.error) return;
  Object.assign(player, { frames, fps });
  scrub.max = String(frames - 1);
  if (!scrub.matches(":active")) scrub.value = String(frame);
  element("frame").textContent = `frame ${frame} of 0–${frames - 1}`;
  showSheet(
    `${scenes[player.scene]}, ${width}×${height}, ${fps} fps`,
    new Sheet(width, height, pixels),
  );
}

// ---- Asking ----

const GONE = "The preview has stopped. Run arclight preview again, and use its new address.";
let [isAsking, isStale] = [false, false];

/** The answer is a line of JSON, and then the pixels. */
async function ask() {
  const { scene, variant, frame } = player;
  const query = new URLSearchParams({ scene: String(scene), variant, frame: String(frame) });
  for (const entry of controls.tuned) query.append("set", Controls.override(entry));
  const response = await fetch(`frame?${query}`);
  if (!response.ok) return showError(await response.text());
  const bytes = new Uint8ClampedArray(await response.arrayBuffer());
  const end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  if (scene === player.scene)
    showAnswer(JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes.subarray(end));
}

/** Gets the picture for the state as it is, or as it will be once the last request is answered. */
async function want() {
  isStale = true;
  if (isAsking) return;
  for (isAsking = true; isStale;) {
    isStale = false;
    await ask().catch(() => showError(GONE));
  }
  isAsking = false;
}

/** The server holds each request until one of the scene's files is saved, or for a second. */
async function watchSaves() {
  for (;;) {
    const { scene, version } = player;
    const latest = await fetch(`wait?scene=${scene}&version=${version}`).then((response) =>
      response.json(),
    );
    if (scene !== player.scene || latest.version === player.version) continue;
    player.version = latest.version;
    want();
  }
}

// ---- Playing ----

let startedAt = 0; // when frame 0 was due

/** @param {boolean} isPlaying */
function play(isPlaying) {
  player.isPlaying = isPlaying;
  startedAt = performance.now() - (1000 * player.frame) / player.fps;
  element("play").textContent = isPlaying ? "Pause" : "Play";
  keepPlace();
  want();
}

function tick() {
  requestAnimationFrame(tick);
  const due = Math.floor(((performance.now() - startedAt) * player.fps) / 1000) % player.frames;
  if (!player.isPlaying || due === player.frame) return;
  player.frame = due;
  want();
}

/** @param {number} frame */
function pauseAt(frame) {
  player.frame = clamp(frame, 0, player.frames - 1);
  play(false);
}

/** @param {KeyboardEvent} event */
function onPlayerKey(event) {
  const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!isPlainKey(event)) return;
  if (event.key === " " && !(event.target instanceof HTMLButtonElement)) play(!player.isPlaying);
  else if (right) pauseAt(Math.min(player.frame, player.frames - 1) + right);
  else if (down && variantPicker.length) {
    variantPicker.selectedIndex = clamp(
      variantPicker.selectedIndex + down,
      0,
      variantPicker.length - 1,
    );
    variantPicker.dispatchEvent(new Event("change"));
  } else return;
  event.preventDefault();
}

for (const name of scenes) scenePicker.append(new Option(name));
scenePicker.onchange = () => {
  Object.assign(player, { scene: scenePicker.selectedIndex, variant: "", frame: 0 });
  controls.tuned.clear();
  controls.show([], "");
  display.view = null;
  showSheet(scenes[player.scene], null);
  play(player.isPlaying);
};
variantPicker.onchange = () => {
  player.variant = variantPicker.value;
  play(player.isPlaying);
};
element("play").onclick = () => play(!player.isPlaying);
scrub.oninput = () => pauseAt(scrub.valueAsNumber);
for (const id of ["flags", "json"]) copyOnClick(element(`copy-${id}`), element(id));
document.addEventListener("keydown", onPlayerKey);
addEventListener("popstate", returnToPlace);
controls.tell();
returnToPlace();
showSheet(scenes[player.scene], null);
watchSaves().catch(() => showError(GONE));
tick();
