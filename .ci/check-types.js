// `tsc --checkJs`, less its reports on the unchecked scripts. Its own `exclude` does not hold for an imported file.
import { spawnSync } from "node:child_process";
import { unchecked } from "./unchecked.js";

const command = ["node_modules/typescript/bin/tsc", "--checkJs", "--pretty", "false"];
const { stdout, stderr, status } = spawnSync(process.execPath, command, { encoding: "utf8", maxBuffer: Infinity });
const reports = stdout.split(/^(?=\S)/m).filter(Boolean); // a report's later lines are indented
const faults = reports.filter((report) => !unchecked.some((path) => report.startsWith(`${path}(`)));
// A syntax error anywhere stops tsc before it checks any types, so that one counts even in an unchecked script.
const syntax = reports.filter((report) => /error TS1\d{3}:/.test(report));

process.stderr.write([...new Set([...faults, ...syntax]), stderr].join(""));
process.exitCode = faults.length || syntax.length || stderr || (status !== 0 && !reports.length) ? 1 : 0;
