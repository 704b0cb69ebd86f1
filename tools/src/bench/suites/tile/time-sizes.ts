// The process that the sweep starts, in a folder that holds the builds: `time-sizes.js NEST ENGINE`.
import { readFileSync } from "node:fs";
import type { EngineName } from "@reknit/engines";
import { leastTimes, mapValues } from "../../timing.js";
import { type Nest, readNests, timeNest } from "./nests.js";
import { SIZES, SLOWER } from "./sweep.js";

const ROUNDS = 5;

const [name, engine] = process.argv.slice(2) as [string, EngineName];
const nest = readNests().find((each) => each.name === name) as Nest;
const builds = mapValues({ input: 0, plain: 0, simd: 0, moved: 0 }, (_, file) => readFileSync(file));
const best = (await timeNest(nest, builds, SIZES, engine, ROUNDS)).map(leastTimes);

// Among hundreds of points, some meet a slow spell of the machine. Those get more rounds.
const doubtful = SIZES.filter((_, at) => Math.max(...Object.values(best[at])) > SLOWER * best[at].input);
for (const [position, rounds] of (await timeNest(nest, builds, doubtful, engine, 3 * ROUNDS)).entries()) {
  const at = SIZES.indexOf(doubtful[position]);
  best[at] = mapValues(leastTimes(rounds), (time, build) => Math.min(time, best[at][build]));
}
console.log(JSON.stringify(best.map((times) => mapValues(times, (time) => time / times.input))));
