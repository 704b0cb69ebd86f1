// The process that `timeOnNode` starts, in a folder that holds the builds: `time-workload.js WORKLOAD ROUNDS BUILD…`.
import { readFileSync, writeFileSync } from "node:fs";
import { workloadNamed } from "../workloads/index.js";
import { timeWorkload } from "./published.js";

const [name, rounds, ...files] = process.argv.slice(2);
const builds = Object.fromEntries(files.map((file) => [file, readFileSync(file)]));
// A package may print what it likes, so the answer goes to a file.
writeFileSync("ratios.json", JSON.stringify(await timeWorkload<string>(workloadNamed(name), builds, Number(rounds))));
