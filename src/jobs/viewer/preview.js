// The preview. It asks for one frame at a time, and skips those that it has no time for.
/* global Controls, SceneList, Bitmap, Viewer, address, clamp, copyOnClick, element, isPlainKey */
/* global make, setText */

/**
 * @typedef {{version: number, variants: string[], variant: ?string, warnings: string[], error?: string,
 *   width: number, height: number, frames: number, frame: number, fps: number, is_linear: boolean,
 *   flags: string, json: string,
 *   controls?: Control[]}} Answer what comes before a frame's pixels; an error has none of those
 */

const variantPicker = /** @type {HTMLSelectElement} */ (element("variant"));
const scrub = /** @type {HTMLInputElement} */ (element("scrub"));

const player = {
  scene: "",
  variant: "",
  frame: 0, // that is wanted
  shownFrame: 0,
  frames: 1,
  fps: 30,
  version: 0,
  isPlaying: true,
  turn: 0, // an answer to an earlier one is not shown
};
const list = new SceneList();
const display = new Viewer(keepPlace);
const controls = new Controls(() => {
  keepPlace();
  want();
});

// ---- Places ----

/** @type {Map<string, string>} how each scene was left, as an address has it */
const places = new Map(history.state);

function keepPlace() {
  const { scene, variant, frame, isPlaying } = player;
  const set = controls.tuned.size ? JSON.stringify([...controls.tuned]) : "";
  const place = { scene, variant, frame: isPlaying ? "" : String(frame), set, ...display.state() };
  places.set(scene, String(address.query(place)));
  address.write(place, false, places);
}

/** @param {URLSearchParams} place */
function goTo(place) {
  const scene = place.get("scene") || (list.scenes.keys().next().value ?? "");
  const frame = Math.max(Math.floor(Number(place.get("frame"))) || 0, 0);
  if (scene !== player.scene) showNothingOf(scene);
  Object.assign(player, { scene, variant: place.get("variant") ?? "", frame, shownFrame: frame });
  player.turn++;
  try {
    controls.tuned = new Map(JSON.parse(place.get("set") ?? "[]"));
  } catch {
    controls.tuned = new Map(); // the address was cut short
  }
  display.restore(place);
  list.show(scene);
  play(!place.has("frame"));
}

/** As it was left, on the background of the moment. @param {string} scene */
function switchTo(scene) {
  const place = new URLSearchParams(places.get(scene) ?? (player.isPlaying ? "" : "frame=0"));
  place.set("scene", scene);
  place.set("ground", display.ground);
  goTo(place);
}

// ---- Showing answers ----

let errorTimer = 0;

/** An editor empties a file before it writes it, so an error is shown only once it has lasted.
 * @param {string | undefined} text */
function showError(text) {
  const delay = 150;
  setText(element("error"), text ?? "");
  if (text) errorTimer ||= window.setTimeout(() => (element("error").hidden = false), delay);
  else {
    clearTimeout(errorTimer);
    errorTimer = 0;
    element("error").hidden = true;
  }
}

/** @param {string} label @param {?Bitmap} bitmap */
function showBitmap(label, bitmap) {
  display.show({
    width: bitmap?.width ?? 0,
    height: bitmap?.height ?? 0,
    panes: [{ label, paint: (painter) => bitmap && painter.bitmap(bitmap) }],
    read: (x, y) => (bitmap ? [{ label: "", pixel: bitmap.at(x, y) }] : []),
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

/** @param {string[]} texts */
const showWarnings = (texts) =>
  fill(element("warnings"), [...list.warnings, ...texts], (text) => make("li", {}, text));

/** @param {string[]} names @param {?string} chosen */
function showVariants(names, chosen) {
  fill(variantPicker, names, (name) => new Option(name, name));
  if (variantPicker.value !== (chosen ?? "")) variantPicker.value = chosen ?? "";
  variantPicker.hidden = names.length === 0;
}

/** @param {{flags: string, json: string}} recipe for the picture on screen */
function showRecipe({ flags, json }) {
  for (const [id, text] of Object.entries({ flags, json })) {
    setText(element(id), text);
    element(`copy-${id}`).toggleAttribute("disabled", !text);
  }
}

/** @param {string} scene */
function showNothingOf(scene) {
  showBitmap(scene, null);
  showVariants([], null);
  showRecipe({ flags: "", json: "" });
  setText(element("frame"), "");
  controls.show([]);
}

/** @param {Answer} answer @param {Uint8ClampedArray<ArrayBuffer>} pixels
 * @param {string} variant that was asked for */
function showAnswer(answer, pixels, variant) {
  const { width, height, frames, frame, fps } = answer;
  player.version = answer.version;
  showError(answer.error);
  showWarnings(answer.warnings);
  if (answer.variants && variant === player.variant) showVariants(answer.variants, answer.variant);
  if (answer.controls) controls.show(answer.controls);
  if (answer.error) return;
  Object.assign(player, { frames, fps, shownFrame: frame });
  scrub.max = String(frames - 1);
  if (!scrub.matches(":active")) scrub.value = String(player.isPlaying ? frame : player.frame);
  setText(element("frame"), `frame ${frame} of 0–${frames - 1}`);
  showRecipe(answer);
  showBitmap(
    `${player.scene}, ${width}×${height}, ${fps} fps${answer.is_linear ? ", in linear light" : ""}`,
    new Bitmap(width, height, pixels, answer.is_linear),
  );
}

function showAbsence() {
  const { scene } = player;
  showNothingOf(scene);
  showWarnings([]);
  showError(
    scene
      ? `${scene} is not among the scenes. It may have been deleted or moved; it shows again if it comes back.`
      : "There is no scene. The first one that is saved shows here.",
  );
}

// ---- Asking ----

const STOPPED = "The preview has stopped. Run arclight preview again, and use its new address.";
const LISTING_MILLISECONDS = 500;
/** @type {?Promise<void>} */
let asking = null;
let isStale = false;

/** The answer is a line of JSON, and then the pixels. */
async function ask() {
  const { variant, frame, turn } = player;
  const scene = list.scenes.get(player.scene);
  if (!scene) return showAbsence();
  const query = new URLSearchParams({ scene: String(scene.number), variant, frame: String(frame) });
  for (const override of controls.overrides()) query.append("set", override);
  const response = await fetch(`frame?${query}`);
  if (!response.ok) return showError(await response.text());
  const bytes = new Uint8ClampedArray(await response.arrayBuffer());
  const end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const answer = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (turn === player.turn) showAnswer(answer, bytes.subarray(end), variant);
}

async function askUntilCurrent() {
  while (isStale) {
    isStale = false;
    await ask().catch(() => showError(STOPPED));
  }
  asking = null;
}

/** Gets the picture for the state as it is, or as it will be once the last request is answered. */
function want() {
  isStale = true;
  asking ??= askUntilCurrent();
}

/** @param {string} query */
const fetchJson = async (query) => (await fetch(query)).json();
const rest = () => new Promise((resolve) => setTimeout(resolve, LISTING_MILLISECONDS));

/** The server holds each request until one of the scene's files is saved, or for a second. */
async function watchSaves() {
  for (;;) {
    const { scene, version } = player;
    const number = list.scenes.get(scene)?.number;
    const latest = await (number === undefined
      ? rest()
      : fetchJson(`wait?scene=${number}&version=${version}`));
    if (!latest || scene !== player.scene || latest.version === player.version) continue;
    player.version = latest.version;
    want();
  }
}

async function watchList() {
  for (;;) {
    await rest();
    const renamed = list.update(await fetchJson("scenes"));
    for (const [from, to] of renamed) if (places.has(from)) places.set(to, places.get(from) ?? "");
    const next = player.scene ? renamed.get(player.scene) : list.scenes.keys().next().value;
    if (next) switchTo(next);
    else if (list.show(player.scene)) want();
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
  if (player.isPlaying) player.turn++; // a later frame may be on its way
  player.frame = clamp(frame, 0, player.frames - 1);
  play(false);
}

/** Keeps the picture on screen, and resolves once nothing else is to come. */
async function hold() {
  if (player.isPlaying) pauseAt(player.shownFrame);
  await asking;
}

const playOrPause = () => (player.isPlaying ? hold() : play(true));

/** @param {KeyboardEvent} event */
function onPlayerKey(event) {
  const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!isPlainKey(event)) return;
  const frame = player.isPlaying ? player.shownFrame : Math.min(player.frame, player.frames - 1);
  if (event.key === " " && !document.activeElement?.matches("button, summary")) playOrPause();
  else if (right) pauseAt(frame + right);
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

list.picker.onchange = () => switchTo(list.picker.value);
variantPicker.onchange = () => {
  player.variant = variantPicker.value;
  play(player.isPlaying);
};
element("play").onclick = playOrPause;
scrub.oninput = () => pauseAt(scrub.valueAsNumber);
for (const id of ["flags", "json"]) {
  copyOnClick(element(`copy-${id}`), element(id), hold);
  element(id).onpointerdown = hold; // to select text that names the frame
}
document.addEventListener("keydown", onPlayerKey);
addEventListener("popstate", () => goTo(address.read()));
list.update(JSON.parse(element("outcome").textContent ?? ""));
goTo(address.read());
Promise.all([watchSaves(), watchList()]).catch(() => showError(STOPPED));
tick();
