import { readFileSync } from "node:fs";

/** The paths, from the project's root, that neither check reports on. */
export const unchecked = readFileSync(new URL("unchecked-scripts.txt", import.meta.url), "utf8")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"));
