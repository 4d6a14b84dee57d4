import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["src/browser*.js", "example/*.js", "test/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["src/node*.js", "test/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
];
