// usage: validate.mjs SCHEMA SCENE...
// Prints whether ajv, in its strictest mode, accepts each scene.
import { readFileSync } from "node:fs";
import Ajv from "ajv";

const [schema, ...scenes] = process.argv
  .slice(2)
  .map((path) => JSON.parse(readFileSync(path, "utf8").replace(/(^|\s)\/\/.*/g, "")));
const validate = new Ajv({ strict: true }).compile(schema);
console.log(JSON.stringify(scenes.map((scene) => validate(scene))));
