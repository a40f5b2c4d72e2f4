"use strict";
// What any part of the pages needs: making elements, whose a key is, the address, and copying.
/* exported address, clamp, copyOnClick, element, isPlainKey, make, plural, setText, toHex */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A new element. Its children are nodes or text, and never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} members
 * @param {(Node|string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, members = {}, ...children) {
  const made = Object.assign(document.createElement(tag), members);
  made.append(...children);
  return made;
}

/** Leaves equal text alone, since a selection in it would be lost.
 * @param {Element} node @param {string} text */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {number} count @param {string} noun */
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number} x @param {number} low @param {number} high */
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
/** @param {ArrayLike<number>} levels */
const toHex = (levels) =>
  `#${Array.from(levels, (level) => level.toString(16).padStart(2, "0")).join("")}`;

/** Whether a key is for the page, and not for the browser or a field. @param {KeyboardEvent} event */
function isPlainKey(event) {
  const isTaken = event.defaultPrevented || document.activeElement?.matches("input, select");
  return !(isTaken || event.ctrlKey || event.metaKey || event.altKey);
}

/** A control that was clicked keeps only the keys that type in it.
 * @param {HTMLElement} control @param {string} key */
function givesUp(control, key) {
  if (control.matches("[type=number]")) return /^([ +]|ArrowUp|ArrowDown|Enter|Escape)$/.test(key);
  const takesNoText = control.matches("input:not([type=search]), select, button, summary");
  return takesNoText && /^(.|Arrow.*|Escape)$/.test(key);
}

let isPointing = false; // and not moving by Tab, which leaves a control all its keys
addEventListener("pointerdown", () => (isPointing = true), true);
addEventListener(
  "keydown",
  ({ key, target }) => {
    isPointing &&= key !== "Tab";
    if (isPointing && target instanceof HTMLElement && givesUp(target, key)) target.blur();
  },
  true,
);

/** The page's state, after the # of its address. */
const address = {
  read: () => new URLSearchParams(location.hash.slice(1)),
  timer: 0,
  /** @param {Record<string, string>} state */
  query: (state) => new URLSearchParams(Object.entries(state).filter(([, value]) => value)),
  /** @param {Record<string, string>} state @param {boolean} isNewPlace for Back to return from
   * @param {unknown} unseen becomes `history.state`, which outlasts a reload but is in no link */
  write(state, isNewPlace = false, unseen = null) {
    const hash = `#${this.query(state)}`;
    clearTimeout(this.timer);
    if (isNewPlace && hash !== location.hash) history.pushState(unseen, "", hash);
    // Browsers refuse a change for every step of a drag.
    else this.timer = window.setTimeout(() => history.replaceState(unseen, "", hash), 60);
  },
};

/** @param {HTMLElement} button @param {HTMLElement} source whose text it copies
 * @param {() => Promise<void>} [settle] brings that text to rest */
function copyOnClick(button, source, settle) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    await settle?.();
    getSelection()?.selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected"; // the page has no clipboard, so the keyboard must do it
    }
    setTimeout(() => (button.textContent = label), 1500);
  });
}
