import js from "@eslint/js";
import globals from "globals";
import { unchecked } from "./.ci/unchecked.js";

export default [
  { ignores: [".venv/", "dist/", ...unchecked] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["src/**"], languageOptions: { globals: globals.node } },
];
