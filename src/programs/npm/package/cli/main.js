#!/usr/bin/env node
// Starts the command line. It runs in a worker, so that this thread is free to hear Ctrl-C.
"use strict";
const { readFileSync } = require("node:fs");
const { Worker } = require("node:worker_threads");

/** @typedef {{ENV: Record<string, string>, _os_note_stop(milliseconds: number): number}} Program */

/** Lets the program tidy up, and then ends as the signal would have.
 * @param {Program} program
 * @param {NodeJS.Signals} signal */
function stop(program, signal) {
  const [since, usageBefore] = [performance.now(), process.cpuUsage()];
  const endIfReady = () => {
    const waited = performance.now() - since;
    if (!program._os_note_stop(waited)) return;
    process.removeAllListeners(signal);
    if (process.platform !== "win32") return process.kill(process.pid, signal);
    // On Windows a signal gives the status 1, which means that pictures differ. But exit() waits
    // for a thread that writes to a stalled pipe, which shows by using next to no CPU.
    const STATUS_CONTROL_C_EXIT = 0xc000013a;
    const { user, system } = process.cpuUsage(usageBefore);
    const isStalled = waited > 100 && (user + system) / 1000 < waited / 10;
    return isStalled ? process.kill(process.pid, "SIGKILL") : process.exit(STATUS_CONTROL_C_EXIT);
  };
  endIfReady();
  setInterval(endIfReady, 10);
}

/** @param {Program} program */
function prepare(program) {
  for (const name of ["TERM", "NO_COLOR"]) program.ENV[name] = process.env[name] ?? "";
  // Threads close each other's files, and write to the standard streams without Node.js.
  const options = { trackUnmanagedFds: false, stdout: true, stderr: true };
  Object.assign(globalThis, {
    Worker: class extends Worker {
      /** @param {string} script */
      constructor(script) {
        super(script, options);
      }
    },
  });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]))
    process.on(signal, () => stop(program, signal));
}

require(`${__dirname}/arclight.js`)({
  wasmBinary: readFileSync(`${__dirname}/arclight.wasm`),
  preRun: [prepare],
});
