// What the check has found, and the list in which one of its failures is chosen.
/* global clamp, element, make, plural */
/* exported FailureList, explainAbsence, tellTotals */

/**
 * @typedef {{status: string, scene: ?string, variant: ?string, frame: ?number, name: string,
 *   message: string, approve: string, layers: string[], clip_frames: number, shown: number,
 *   differing_pixels?: number, ignored_pixels?: number,
 *   same_size?: boolean, sizes?: number[][]}} Failure
 * @typedef {{label: string, failures: Failure[], row: HTMLElement}} Group
 */

/** @type {{frames: number, updated: boolean, suite: boolean, failures: Failure[],
 *   leftovers: {name: string, message: string, removed: boolean}[],
 *   excused: {name: string, ignored_pixels: number, forgiven_pixels: number}[]}} */
const outcome = JSON.parse(element("outcome").textContent ?? "");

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

/** @param {Failure[]} failures */
const worstOf = (failures) => failures.reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a));

/** @param {string} name of a frame or a picture */
const fileOf = (name) => name + (outcome.suite ? "" : ".png");

/** What did not fail, but is worth a word. */
const notes = [
  ...outcome.excused.map(({ name, ignored_pixels, forgiven_pixels }) => ({
    name,
    text: `${name} passed, with ${pixelCount(ignored_pixels, "differing ")} ignored and ${forgiven_pixels} forgiven`,
  })),
  ...outcome.leftovers.map(({ name, message, removed }) => ({
    name,
    text: `${name}: ${message}${removed ? " (removed)" : ""}`,
  })),
];

/** In plain digits, as the check's messages have it. @param {number} count */
function pixelCount(count, sort = "") {
  return `${count} ${sort}pixel${count === 1 ? "" : "s"}`;
}

/** @param {string} name that a link has, and no failure */
function explainAbsence(name) {
  const note = notes.find((note) => note.name === name || fileOf(note.name) === name);
  return `“${name}” is not among this report's failures. ${
    note ? `${note.text}.` : "It has passed, or it was not checked in this run."
  }`;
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
  const [summary, list] = element("others").children;
  element("others").hidden = notes.length === 0;
  summary.textContent = `${plural(notes.length, "note")} on what did not fail`;
  element("others").ontoggle = () => {
    list.replaceChildren();
    for (const { text } of notes) list.append(make("li", {}, text));
  };
}

/** @param {string} text */
const folded = (text) => text.normalize().toLowerCase();

/** It fills the page's #list and #more, and reads its #filter. */
class FailureList {
  filter = /** @type {HTMLInputElement} */ (element("filter"));
  /** @type {Map<Failure, Group>} */
  groupOf = new Map();
  /** @type {Map<Group, Failure[]>} the groups that are listed, with what the filter finds in each */
  found = new Map();

  /** @param {(failure: Failure) => void} onChoose */
  constructor(onChoose) {
    /** @type {Map<string, Failure[]>} */
    const byKey = new Map();
    for (const failure of outcome.failures) {
      const { scene, name, variant, status } = failure;
      const key = JSON.stringify([scene ?? name, variant, status === "stale"]);
      if (!byKey.has(key)) byKey.set(key, []);
      byKey.get(key)?.push(failure);
    }
    this.groups = [...byKey.values()].map(FailureList.makeGroup);
    for (const group of this.groups) {
      for (const failure of group.failures) this.groupOf.set(failure, group);
      group.row.onclick = () => onChoose(this.bestIn(group));
    }
    this.filter.hidden = this.groups.length === 0;
    const list = element("list");
    list.onscroll = () => this.tellMore();
    new ResizeObserver(() => this.tellMore()).observe(list);
    element("more").onclick = () => list.scrollBy(0, list.clientHeight);
  }

  /** A clip, the stale goldens of a scene, or a picture of a suite.
   * @param {Failure[]} failures @returns {Group} */
  static makeGroup(failures) {
    const { scene, name, variant } = failures[0];
    const label = (scene ?? name) + (variant === null ? "" : `: ${variant}`);
    const worst = worstOf(failures);
    const most = `${failures.length > 1 ? "up to " : ""}${pixelCount(weightOf(worst))}`;
    const facts = make(
      "span",
      { className: "badges" },
      ...badges(failures),
      kindOf(worst) === "changed" ? most : "",
    );
    return { label, failures, row: make("button", {}, make("b", {}, label), facts) };
  }

  /** By its name, or by that of its file. @param {string} name */
  named(name) {
    const { failures } = outcome;
    return (
      failures.find((failure) => failure.name === name) ??
      failures.find((failure) => fileOf(failure.name) === name)
    );
  }

  /** The failure that the filter names in full, perhaps with the folders that a log has before it. */
  namedByFilter() {
    const steps = this.filter.value.trim().split(/[/\\]/);
    return steps.map((_, i) => this.named(steps.slice(i).join("/"))).find(Boolean);
  }

  /** Lists the groups with a failure that has each word in its name, or at the start of its kind. */
  applyFilter() {
    const words = folded(this.filter.value).split(/\s+/);
    const named = this.namedByFilter();
    const rows = document.createDocumentFragment();
    this.found.clear();
    for (const group of this.groups) {
      const found = group.failures.filter((failure) => {
        const names = folded(`${group.label} ${fileOf(failure.name)}`);
        const kinds = [kindOf(failure), failure.status];
        /** @param {string} word */
        const has = (word) => names.includes(word) || kinds.some((kind) => kind.startsWith(word));
        return failure === named || words.every(has);
      });
      if (found.length === 0) continue;
      this.found.set(group, named && found.includes(named) ? [named] : found);
      rows.append(group.row);
    }
    element("list").replaceChildren(rows);
    this.tellMore();
  }

  /** @param {Group} group */
  bestIn(group) {
    return worstOf(this.found.get(group) ?? group.failures);
  }

  /** What the filter leads to. @param {Failure} [current] which stays if it is still found */
  best(current) {
    const group = current && this.groupOf.get(current);
    const isFound = group && this.found.get(group)?.includes(current);
    return this.namedByFilter() ?? (isFound ? current : this.next(undefined, 1));
  }

  /** In the row before or after. @param {Failure | undefined} failure @param {number} way */
  next(failure, way) {
    const rows = [...this.found.keys()];
    const group = rows[clamp(this.rowOf(failure) + way, 0, rows.length - 1)];
    return group && this.bestIn(group);
  }

  /** -1 if it is not listed. @param {Failure | undefined} failure */
  rowOf(failure) {
    const group = failure && this.groupOf.get(failure);
    return group ? [...this.found.keys()].indexOf(group) : -1;
  }

  /** @param {Failure | undefined} failure */
  mark(failure) {
    const own = failure && this.groupOf.get(failure)?.row;
    const list = element("list");
    for (const { row } of this.groups) row.ariaCurrent = String(row === own);
    // Not scrollIntoView, which would scroll a narrow page too.
    if (own)
      list.scrollTop = clamp(
        list.scrollTop,
        own.offsetTop + own.offsetHeight - list.clientHeight,
        own.offsetTop,
      );
  }

  /** A phone draws no scroll bar. */
  tellMore() {
    const { scrollTop, clientHeight, scrollHeight } = element("list");
    const below = [...this.found.keys()].filter(
      ({ row }) => row.offsetTop + row.offsetHeight > Math.ceil(scrollTop + clientHeight) + 1,
    );
    element("more").hidden = scrollHeight <= clientHeight;
    element("more").toggleAttribute("disabled", below.length === 0);
    element("more").textContent = below.length
      ? `▾ ${below.length.toLocaleString("en")} more`
      : "No more";
  }
}
