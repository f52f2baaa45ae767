// Prints MiniSearch as the site carries it: the package's browser build, under its licence.

import { readFileSync } from "node:fs";

/** @param {string} file */
const read = (file) => readFileSync(new URL(`node_modules/minisearch/${file}`, import.meta.url), "utf8");

const { version } = JSON.parse(read("package.json"));
const code = read("dist/umd/index.js").replace(/^\/\/# sourceMappingURL=.*\n?/m, "");
process.stdout.write(`/*! MiniSearch ${version}, under the MIT licence.\n\n${read("LICENSE.txt").trim()}\n*/\n${code}`);
