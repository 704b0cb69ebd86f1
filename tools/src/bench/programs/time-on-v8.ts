// The process that `timeBuildsOnV8` starts, in a folder that holds the builds: `time-on-v8.js ROUNDS`.
import { readFileSync } from "node:fs";
import { timeBuilds } from "./measure.js";

const [input, reknit, peer] = ["input", "reknit", "peer"].map((file) => readFileSync(file));
console.log(JSON.stringify(await timeBuilds("v8", { input, reknit, peer }, Number(process.argv[2]))));
