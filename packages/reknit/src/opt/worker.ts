import { parentPort, workerData } from "node:worker_threads";
import { resolveOptions } from "./flags.js";
import { claim, startOptimization, type WorkerTask } from "./threads.js";

const task = workerData as WorkerTask;
const sourceMap = task.hasCompanion ? { content: "" } : undefined;
const cache = task.cache && new (await import("./entries.js")).Entries(task.cache);
const optimization = startOptimization(task.input, { ...(await resolveOptions(task.flags)), sourceMap, cache });
parentPort?.postMessage(optimization.work((index) => claim(task, index)));
