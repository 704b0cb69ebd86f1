import { parentPort, workerData } from "node:worker_threads";
import { resolveOptions } from "./flags.js";
import { claimFrom, startOptimization, type WorkerTask } from "./threads.js";

const { input, flags, nextFunction } = workerData as WorkerTask;
const optimization = startOptimization(input, await resolveOptions(flags));
parentPort?.postMessage(optimization.work(claimFrom(nextFunction)));
