// The preview's controls, in their groups, and what the user has set with them.
/* global element, make, makeWidget */
/* exported Controls */

/** @typedef {{control: Control, node: HTMLElement, widget: Widget, shown: string}} Row */

/** It fills the page's #controls. */
class Controls {
  /** @type {Map<string, Tuning>} by path; one for a control that the scene has lost has no effect */
  tuned = new Map();
  /** @type {Row[]} */
  rows = [];
  /** @type {Map<string, boolean>} whether each group is open, once the user has chosen */
  opened = new Map();
  signature = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** As --set takes them. */
  overrides() {
    return [...this.tuned].map(
      ([path, tuning]) => `${path}=${typeof tuning === "string" ? tuning : JSON.stringify(tuning)}`,
    );
  }

  /** @param {Row} row @param {Tuning | undefined} tuning */
  tune(row, tuning) {
    if (tuning === undefined) this.tuned.delete(row.control.path);
    else this.tuned.set(row.control.path, tuning);
    this.showRow(row);
    this.onChange();
  }

  /** @param {Control} control @returns {Row} */
  makeRow(control) {
    const { path, label, help } = control;
    const widget = makeWidget(control, (tuning) => this.tune(row, tuning));
    const node = make(
      "div",
      { className: "control" },
      make("b", { title: help ? `${path}: ${help}` : path }, label),
      make(
        "button",
        { ariaLabel: `Reset ${path}`, onclick: () => this.tune(row, undefined) },
        "Reset",
      ),
      ...widget.nodes,
    );
    node.dataset.path = path;
    const row = { control, node, widget, shown: "" };
    return row;
  }

  /** @param {Control[]} controls */
  build(controls) {
    const mostAtFirst = 40; // groups that start after so many controls are folded
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map();
    this.rows = controls.map((control) => this.makeRow(control));
    this.rows.forEach(({ control: { group }, node }, i) => {
      if (!groups.has(group)) {
        const open = this.opened.get(group) ?? i < mostAtFirst;
        const summary = make("summary", {}, group);
        const details = make("details", { open }, summary);
        summary.onclick = () => void this.opened.set(group, !details.open);
        groups.set(group, details);
      }
      groups.get(group)?.append(node);
    });
    element("controls").replaceChildren(...groups.values());
  }

  /** @param {Row} row */
  showRow(row) {
    const { control, node, widget } = row;
    const tuning = this.tuned.get(control.path);
    const shown = JSON.stringify([control.value, control.range, tuning]);
    if (shown === row.shown) return;
    row.shown = shown;
    node.classList.toggle("tuned", tuning !== undefined);
    widget.show(control, tuning);
  }

  /** Its inputs stay as long as their kinds do, since one may be in the user's hand.
   * @param {Control[]} controls */
  show(controls) {
    const signature = JSON.stringify(
      controls.map(({ path, group, kind, value, choices, names, step, is_rect }) => [
        [path, group, kind, choices, names, step, is_rect],
        [value].flat().length,
      ]),
    );
    if (signature !== this.signature) this.build(controls);
    this.signature = signature;
    controls.forEach((control, i) => this.showRow(Object.assign(this.rows[i], { control })));
  }
}
