// The system for the command line, on Node.js. Each thread has its own copy; files are shared.
"use strict";
const fs = require("node:fs");
const os = require("node:os");
const tty = require("node:tty");

// As in base/system/system.h.
const [ABSENT, REGULAR, FOLDER, SPECIAL] = [0, 1, 2, 3];
const [UNIX, MACOS, WINDOWS] = [0, 1, 2];

const isWindows = process.platform === "win32";

/** @type {(error: unknown) => string | undefined} */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/** @template T
 * @param {() => T} act */
function orNull(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

/** @type {(file: {isFile(): boolean, isDirectory(): boolean}) => number} */
const kindOf = (file) => (file.isFile() ? REGULAR : file.isDirectory() ? FOLDER : SPECIAL);

/** @type {(path: string) => boolean} */
const isDevice = (path) => isWindows && /^(nul$|\/\/\.\/)/i.test(path);

/** @type {(path: string) => string} */
const withSlashes = (path) => (isWindows ? path.replaceAll("\\", "/") : path);

/** Some network and cloud drives give every file the same number.
 * @param {string | number} file
 * @param {bigint} number */
function numberOf(file, number) {
  const isOwn = number !== 0n && BigInt.asIntN(64, number) !== -1n;
  const path =
    isOwn || typeof file !== "string" ? null : orNull(() => fs.realpathSync.native(file));
  return path
    ? require("node:crypto").createHash("sha256").update(path).digest().readBigUInt64LE()
    : number;
}

/** @param {string | number} file */
function status(file) {
  const nothing = { kind: ABSENT, isLink: false, size: 0, changed: 0, device: 0n, number: 0n };
  if (typeof file === "string" && isDevice(file)) return { ...nothing, kind: SPECIAL };
  const options = /** @type {const} */ ({ bigint: true, throwIfNoEntry: false });
  const own = orNull(() =>
    typeof file === "string" ? fs.lstatSync(file, options) : fs.fstatSync(file, options),
  );
  const isLink = own?.isSymbolicLink() ?? false;
  const found = isLink ? orNull(() => fs.statSync(String(file), options)) : own;
  if (!found) return { ...nothing, isLink };
  const [size, changed] = [Number(found.size), Number(found.ctimeNs) / 1e9];
  const number = numberOf(file, found.ino);
  return { kind: kindOf(found), isLink, size, changed, device: found.dev, number };
}

/** @param {string} path */
function readLink(path) {
  if (!isWindows) return status(path).isLink ? orNull(() => fs.readlinkSync(path)) : null;
  const target = orNull(() => withSlashes(fs.realpathSync.native(path)));
  return target === path ? null : target;
}

/** Another program may have left a pipe or a terminal in the mode that does not wait.
 * @param {() => number} transfer */
function patiently(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === "EOF") return 0; // how a pipe ends on Windows
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** @type {tty.WriteStream[]} */
const consoles = [];

/** @param {number} file
 * @param {Uint8Array} bytes */
function write(file, bytes) {
  if (!isWindows || !tty.isatty(file)) return patiently(() => fs.writeSync(file, bytes));
  // Plain bytes would be shown in the console's code page, and without colours.
  (consoles[file] ??= new tty.WriteStream(file)).write(Buffer.from(bytes));
  return bytes.length;
}

/** @param {string} path */
function isBusy(path) {
  if (!isWindows) return false;
  const alone = 0x10000000; // libuv's UV_FS_O_EXLOCK, which Node.js passes on but does not name
  try {
    fs.closeSync(fs.openSync(path, fs.constants.O_RDONLY | alone));
    return false;
  } catch (error) {
    return codeOf(error) === "EBUSY";
  }
}

/** @type {import("../../host").Host} */
module.exports = {
  kind: isWindows ? WINDOWS : process.platform === "darwin" ? MACOS : UNIX,
  cpuCount: os.availableParallelism(),
  processId: process.pid,
  status,
  readLink,
  isBusy,
  workingFolder: () => withSlashes(process.cwd()),
  list: (folder) =>
    fs.readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: kindOf(entry) === SPECIAL ? status(`${folder}/${entry.name}`).kind : kindOf(entry),
    })),
  openToRead: (path) => fs.openSync(path, "r"),
  openToWrite: (path) =>
    fs.openSync(isWindows && /^nul$/i.test(path) ? os.devNull : path, fs.constants.O_WRONLY),
  create(path, like) {
    const file = fs.openSync(path, "wx");
    const old = orNull(() => fs.statSync(like, { throwIfNoEntry: false }));
    // Some file systems have no modes.
    if (old && !isWindows) orNull(() => fs.fchmodSync(file, old.mode & 0o777));
    return file;
  },
  read: (file, bytes) => patiently(() => fs.readSync(file, bytes, 0, bytes.length, null)),
  write,
  close: (file) => fs.closeSync(file),
  isTerminal: (file) => tty.isatty(file),
  showsColor: (file) => tty.isatty(file),
  makeFolder: (path) => void fs.mkdirSync(path),
  rename(from, to) {
    try {
      fs.renameSync(from, to);
    } catch (error) {
      throw isBusy(to) ? { code: "EBUSY" } : error;
    }
  },
  remove: (path) => fs.unlinkSync(path),
};
