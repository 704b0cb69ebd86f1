// Shrinking is one long synchronous job. On a thread of its own, it leaves the main one free to save and to take signals.
import { parentPort, workerData } from "node:worker_threads";
import { type ReduceCaseOptions, type Reduced, reduceCase, type StoredCase } from "@reknit/fuzz";
import { chooseSubjects, type SubjectFlags } from "./subjects.js";

export interface ReduceTask extends Pick<ReduceCaseOptions, "seconds" | "replay"> {
  readonly stored: StoredCase;
  readonly flags: SubjectFlags;
}

export type ReduceMessage =
  | { readonly kind: "smaller"; readonly text: string }
  | { readonly kind: "done"; readonly reduced: Reduced | undefined };

const send = (message: ReduceMessage): void => parentPort?.postMessage(message);
const { stored, flags, seconds, replay } = workerData as ReduceTask;
const passes = (await chooseSubjects(flags)).map(({ factory }) => factory);
const onProgress = (text: string): void => send({ kind: "smaller", text });
send({ kind: "done", reduced: await reduceCase(stored, { passes, seconds, replay, onProgress }) });
