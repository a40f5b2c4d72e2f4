#!/usr/bin/env node
// Starts the command line. It runs in a worker, so that this thread is free to hear Ctrl-C.
"use strict";
const { readFileSync } = require("node:fs");
const { Worker } = require("node:worker_threads");

/** @typedef {{ENV: Record<string, string>, _os_note_stop(): number}} Program */

/** Lets the program tidy up, and then ends as the signal would have.
 * @param {Program} program
 * @param {NodeJS.Signals} signal */
function stop(program, signal) {
  // On Windows a signal would give the status 1, which means that pictures differ.
  const isWindows = process.platform === "win32";
  const STATUS_CONTROL_C_EXIT = 0xc000013a;
  const kill = () => process.kill(process.pid, isWindows ? "SIGKILL" : signal);
  const end = () => (isWindows ? process.exit(STATUS_CONTROL_C_EXIT) : kill());
  const endIfReady = () => program._os_note_stop() && end();
  endIfReady();
  setInterval(endIfReady, 10);
  // A job that waits for a stalled pipe never sees that it should stop. It shows by using no more
  // CPU than these timers do.
  const leastWork = 30_000; // microseconds in a second
  let before = process.cpuUsage();
  setInterval(() => {
    const { user, system } = process.cpuUsage(before);
    if (user + system < leastWork) kill();
    before = process.cpuUsage();
  }, 1000);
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
  // Only once, so a second Ctrl-C ends the process.
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]))
    process.once(signal, () => stop(program, signal));
}

require(`${__dirname}/arclight.js`)({
  wasmBinary: readFileSync(`${__dirname}/arclight.wasm`),
  preRun: [prepare],
});
