import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, ...globals.node, Phaser: false, PIXI: false },
    },
  },
  // The pages join these into one script.
  { files: ["src/jobs/viewer/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["src/programs/npm/package/cli/*.js"], languageOptions: { sourceType: "commonjs" } },
  // Emscripten defines the names that these use, and tsc checks them.
  {
    files: ["src/programs/npm/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off" },
  },
];
