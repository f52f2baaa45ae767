import js from "@eslint/js";
import globals from "globals";

// Paths start from the repository's root, where scripts/check-book runs the linter.
export default [
  js.configs.recommended,
  {
    files: ["ledger-tools/**/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, MiniSearch: "readonly" } },
  },
  {
    files: ["scripts/book/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
