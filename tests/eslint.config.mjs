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
  { files: ["src/web/*.js"], languageOptions: { sourceType: "script" } },
];
