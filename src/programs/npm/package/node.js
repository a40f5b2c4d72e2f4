// The API on Node.js, where a scene may also be a file.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { loadWith, readByFetch } from "./api.js";

/** @type {import("./index.d.ts").Reader} */
async function read(url) {
  if (url.protocol !== "file:") return readByFetch(url);
  return readFile(url).catch((error) => {
    if (["ENOENT", "ENOTDIR", "EISDIR", "ERR_INVALID_FILE_URL_PATH"].includes(error.code))
      return null;
    throw error;
  });
}

/** @type {(text: string) => boolean} */
const isUrl = (text) => /^(https?|file):/.test(text);

/** @type {typeof import("./index.d.ts").load} */
export async function load(scene, options = {}) {
  const given = String(options.base ?? ".");
  const base = isUrl(given) ? new URL(given) : pathToFileURL(`${resolve(given)}/`);
  if (typeof scene !== "string") return loadWith(read, scene, base, options);
  const isPath = !isUrl(scene) && base.protocol === "file:";
  const url = isPath
    ? pathToFileURL(resolve(fileURLToPath(new URL(".", base)), scene))
    : new URL(scene, base);
  return loadWith(read, url, base, options);
}
