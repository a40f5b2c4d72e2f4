// The API in a browser or a web worker.
import { loadWith, readByFetch } from "./api.js";

/** @type {typeof import("./index.d.ts").load} */
export function load(scene, options = {}) {
  const base = new URL(options.base ?? "", globalThis.document?.baseURI ?? location.href);
  const place = typeof scene === "string" ? new URL(scene, base) : scene;
  return loadWith(readByFetch, place, base, options);
}
