import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["page/erdwerk"] },
  js.configs.recommended,
  { files: ["page/**"], languageOptions: { globals: globals.browser } },
  // A test of the page also holds functions that run in it.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
