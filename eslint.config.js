import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["desktop/web/app/*.js", "js/package/*.js", "cli/templates/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["desktop/web/offline.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/*.js"], languageOptions: { globals: globals.node } },
];
