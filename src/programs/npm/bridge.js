// The functions that base/system/system.h and base/system/wasm/host.h leave to JavaScript. They only carry
// arguments to the host and back. Emscripten copies each as text, so they can share nothing but
// what their `__deps` name.

/** @type {Record<string, string[] | ((...numbers: number[]) => unknown)>} */
const FUNCTIONS = {
  os_kind: function () {
    return Module.host.kind;
  },
  os_cpu_count: function () {
    return Module.host.cpuCount;
  },
  os_process_id: function () {
    return Module.host.processId;
  },
  os_date: function () {
    return Date.now() / 1000;
  },
  os_steady_time: function () {
    return (performance.timeOrigin + performance.now()) / 1000;
  },
  host_status: function (path, file, result) {
    const status = Module.host.status(path ? UTF8ToString(path) : file);
    if (!status) return;
    /** @type {(whole: bigint) => number[]} */
    const halves = (whole) =>
      [whole >> BigInt(32), whole].map((half) => Number(BigInt.asUintN(32, half)));
    const numbers = [status.kind, Number(status.isLink), status.size, status.changed];
    HEAPF64.set(numbers.concat(halves(status.device), halves(status.number)), result / 8);
  },
  os_read_link__deps: ["$givePath"],
  os_read_link: function (path, target) {
    const text = Module.host.readLink(UTF8ToString(path));
    return text === null ? 0 : givePath(text, target);
  },
  os_working_folder__deps: ["$attempt", "$givePath"],
  os_working_folder: function (folder) {
    return attempt(0, () => givePath(Module.host.workingFolder(), folder));
  },
  host_list__deps: ["$attempt", "malloc"],
  host_list: function (folder) {
    return attempt(0, () => {
      const entries = Module.host.list(UTF8ToString(folder));
      const text = entries.map((entry) => entry.kind + entry.name + "\0").join("");
      const size = lengthBytesUTF8(text) + 1;
      const address = _malloc(size);
      if (address) stringToUTF8(text, address, size);
      return address;
    });
  },
  os_open_to_read__deps: ["$attempt"],
  os_open_to_read: function (path) {
    return attempt(-1, () => Module.host.openToRead(UTF8ToString(path)));
  },
  os_open_to_write__deps: ["$attempt"],
  os_open_to_write: function (path) {
    return attempt(-1, () => Module.host.openToWrite(UTF8ToString(path)));
  },
  os_create__deps: ["$attempt"],
  os_create: function (path, like) {
    return attempt(-1, () => Module.host.create(UTF8ToString(path), UTF8ToString(like)));
  },
  host_read__deps: ["$attempt"],
  host_read: function (file, bytes, size) {
    return attempt(-1, () => Module.host.read(file, HEAPU8.subarray(bytes, bytes + size)));
  },
  host_write__deps: ["$attempt"],
  host_write: function (file, bytes, size) {
    return attempt(-1, () => Module.host.write(file, HEAPU8.subarray(bytes, bytes + size)));
  },
  os_close__deps: ["$attempt"],
  os_close: function (file) {
    return attempt(0, () => Module.host.close(file));
  },
  os_is_terminal: function (file) {
    return Module.host.isTerminal(file);
  },
  os_shows_color: function (file) {
    return Module.host.showsColor(file);
  },
  os_make_folder__deps: ["$attempt"],
  os_make_folder: function (path) {
    return attempt(0, () => Module.host.makeFolder(UTF8ToString(path)));
  },
  os_rename__deps: ["$attempt"],
  os_rename: function (from, to) {
    return attempt(0, () => Module.host.rename(UTF8ToString(from), UTF8ToString(to)));
  },
  os_remove__deps: ["$attempt"],
  os_remove: function (path) {
    return attempt(0, () => Module.host.remove(UTF8ToString(path)));
  },
  os_is_busy: function (path) {
    return Module.host.isBusy(UTF8ToString(path));
  },
};

const HELPERS = {
  $attempt__deps: ["$ERRNO_CODES", "$setErrNo"],
  /** Gives the result, or 1 if there is none. @type {typeof attempt} */
  $attempt: function (failure, act) {
    try {
      const result = act();
      return result === undefined ? 1 : result;
    } catch (error) {
      const code = /** @type {{code?: string}} */ (error).code;
      if (!code) throw error;
      setErrNo(ERRNO_CODES[code] || ERRNO_CODES.EIO);
      return failure;
    }
  },
  /** @type {typeof givePath} */
  $givePath: function (text, address) {
    const PATH_SIZE = 4096; // as in base/system/system.h
    stringToUTF8(text, address, PATH_SIZE);
    return Number(lengthBytesUTF8(text) < PATH_SIZE);
  },
};

mergeInto(LibraryManager.library, FUNCTIONS);
mergeInto(LibraryManager.library, HELPERS);
