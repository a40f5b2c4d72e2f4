// The files that one scene may read. The WebAssembly cannot wait for a download, so a file that it
// lacks is noted as wanted, and it is asked again once that has come.

// As in base/system/system.h.
const [REGULAR, FOLDER] = [1, 2];
const UNIX = 0;
const FIRST_FILE = 3; // after the standard streams

/** @typedef {import("../host.js").ReadingHost} ReadingHost */

/** @implements {ReadingHost} */
export class Files {
  kind = UNIX;
  cpuCount = 1;
  processId = 1;
  /** Null for one that is known to be missing. @type {Map<string, Uint8Array | null>} */
  #contents = new Map();
  /** @type {Map<string, bigint>} */
  #numbers = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  /** What is left to read of each open file. @type {Uint8Array[]} */
  #open = [];
  #site;

  /** @param {URL} site Paths are those of its URLs, so a scene reads from no other. */
  constructor(site) {
    this.#site = site;
  }

  /** @param {string} path */
  #urlOf(path) {
    const url = new URL("/", this.#site);
    url.pathname = path.split("/").map(encodeURIComponent).join("/");
    return url;
  }

  /** @param {string} path
   * @param {Uint8Array | ArrayBuffer | null} bytes */
  add(path, bytes) {
    this.#contents.set(this.#urlOf(path).href, bytes && new Uint8Array(bytes));
  }

  /** Returns whether any was wanted.
   * @param {import("./index.d.ts").Reader} read */
  async getWanted(read) {
    const urls = [...this.#wanted];
    this.#wanted.clear();
    for (const url of urls) {
      const bytes = await read(new URL(url));
      this.#contents.set(url, bytes && new Uint8Array(bytes));
    }
    return urls.length > 0;
  }

  /** @param {string} url */
  #find(url) {
    if (!this.#contents.has(url)) this.#wanted.add(url);
    return this.#contents.get(url);
  }

  /** One that has not been asked for yet seems to be there, and then fails to open. Otherwise a
   * load would go on without a file that it can do without, such as a project.godot.
   * @param {string | number} path */
  status(path) {
    const url = this.#urlOf(String(path)).href;
    const bytes = url.endsWith("/") ? new Uint8Array() : this.#contents.get(url);
    if (bytes === null) return null;
    const number = this.#numbers.get(url) ?? BigInt(this.#numbers.size + 1);
    this.#numbers.set(url, number);
    const kind = url.endsWith("/") ? FOLDER : REGULAR;
    return { kind, isLink: false, size: bytes?.length ?? 0, changed: 0, device: 0n, number };
  }

  /** @param {string} path */
  openToRead(path) {
    const bytes = this.#find(this.#urlOf(path).href);
    if (!bytes) throw { code: "ENOENT" };
    return this.#open.push(bytes) - 1 + FIRST_FILE;
  }

  /** @param {number} file
   * @param {Uint8Array} bytes */
  read(file, bytes) {
    const rest = this.#open[file - FIRST_FILE];
    const piece = rest.subarray(0, bytes.length);
    bytes.set(piece);
    this.#open[file - FIRST_FILE] = rest.subarray(piece.length);
    return piece.length;
  }

  close() {}
  list = () => [];
  readLink = () => null;
  workingFolder = () => "/";
}
