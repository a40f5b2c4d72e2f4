// usage: pack.mjs FOLDER
// Packs the PNGs there with free-tex-packer-core, and prints the seconds that took and the area.
import { readdirSync, readFileSync } from "node:fs";
import packer from "free-tex-packer-core";

const folder = process.argv[2];
const images = readdirSync(folder).map((path) => ({
  path,
  contents: readFileSync(`${folder}/${path}`),
}));
// Its padding goes on every side of a frame, so 1 leaves the 2 pixels between frames that ours does.
const options = {
  width: 4096,
  height: 4096,
  padding: 1,
  allowRotation: false,
  detectIdentical: true,
  allowTrim: true,
  packer: process.argv[3],
};
const start = performance.now();
const outputs = await packer.packAsync(images, options);
const seconds = (performance.now() - start) / 1000;
const pages = outputs.filter(({ name }) => name.endsWith(".png"));
console.log(
  seconds,
  pages.reduce((sum, { buffer }) => sum + buffer.readUInt32BE(16) * buffer.readUInt32BE(20), 0),
);
