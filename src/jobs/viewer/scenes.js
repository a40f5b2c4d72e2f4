// The preview's list of scenes, which follows their folders.
/* global element, make */
/* exported SceneList */

/**
 * @typedef {{path: string, number: number, identity: number}} Scene
 * @typedef {{scenes: Scene[], warnings: string[]}} Listing
 */

/** It fills the page's #scene. */
class SceneList {
  picker = /** @type {HTMLSelectElement} */ (element("scene"));
  /** @type {Map<string, Scene>} by path */
  scenes = new Map();
  /** @type {string[]} */
  warnings = [];
  signature = "";

  /** @param {Listing} listing @returns {Map<string, string>} the new path of each that was renamed */
  update({ scenes, warnings }) {
    const before = this.scenes;
    const added = new Map(
      scenes.filter(({ path }) => !before.has(path)).map(({ identity, path }) => [identity, path]),
    );
    const renamed = new Map();
    this.scenes = new Map(scenes.map((scene) => [scene.path, scene]));
    this.warnings = warnings;
    for (const { path, identity } of before.values())
      if (!this.scenes.has(path) && added.has(identity)) renamed.set(path, added.get(identity));
    return renamed;
  }

  /** @param {string} chosen which may be gone @returns {boolean} whether anything has changed */
  show(chosen) {
    const paths = [...this.scenes.keys()];
    const signature = JSON.stringify([chosen, paths, this.warnings]);
    if (signature === this.signature) return false; // a menu that is open would close
    this.signature = signature;
    this.picker.replaceChildren();
    if (!this.scenes.has(chosen))
      this.picker.append(make("option", { value: chosen, hidden: true }, "Choose a scene"));
    for (const path of paths) this.picker.append(new Option(path, path));
    this.picker.value = chosen;
    return true;
  }
}
