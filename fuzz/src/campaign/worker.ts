// The entry point of a worker process.
import { InputError } from "@reknit/ir-core";
import type { Case } from "../case/case.js";
import { store } from "../check/examine.js";
import { describeError, type Stage } from "../check/fault.js";
import type { Generator } from "../generators/generator.js";
import { generators as builtIn } from "../generators/index.js";
import { seedGenerators } from "../seeds/generator.js";
import type { Job, Report, Setup } from "./protocol.js";
import { Session } from "./session.js";

let session: Session;
let isTracing = false;
let lastReport = 0;

/** A short message is written at once, so it arrives even if this process then dies or hangs. */
function send(report: Report, onSent?: () => void): void {
  lastReport = performance.now();
  process.send?.(report, undefined, undefined, () => onSent?.());
}

function onProbe(probe: Case): void {
  if (!isTracing) return;
  send({ kind: "stored", case: store(probe) });
  send({ kind: "stage", stage: "passes", culprit: probe.pipeline[0].name });
}

async function open(setup: Setup): Promise<Session> {
  const { seed, passes, preload, generators: names, checks, corpus, seedFiles } = setup;
  for (const url of preload) await import(url);
  const modules = await Promise.all(passes.map(({ specifier }) => import(specifier)));
  const subjects = passes.map(({ options }, index) => ({ factory: modules[index].default, options }));
  const written: Generator[] = [...Object.values(builtIn), ...modules.flatMap((module) => module.generators ?? [])];
  const all = [...written, ...(await seedGenerators(seedFiles, { subjects, generators: written, onProbe }))];
  const generators = (names ?? all.map(({ name }) => name)).flatMap((name) => {
    const found = all.filter((it) => it.name === name || (names && it.name.startsWith(`${name}/`)));
    if (found.length > 0) return found;
    if (name === "modules") throw new InputError("the generator modules needs .wasm files in the folder of --corpus");
    throw new InputError(`there is no generator named "${name}"; choose from ${all.map((it) => it.name).join(", ")}`);
  });
  const onStage = (stage: Stage, culprit: string): void => {
    if (isTracing) send({ kind: "stage", stage, culprit });
  };
  return Session.open({ seed, subjects, generators, checks, corpus }, onStage);
}

async function perform(job: Job): Promise<void> {
  isTracing = job.kind === "trace";
  switch (job.kind) {
    case "setup":
      session = await open(job.setup);
      return;
    case "run":
      for (const origin of job.origins) {
        const result = session.run(origin);
        await new Promise<void>((resolve) => send({ kind: "case", ...result }, resolve));
      }
      return;
    case "shrink": {
      const onAttempt = (): void => {
        if (performance.now() - lastReport > 200) send({ kind: "alive" });
      };
      return send({ kind: "shrunk", failing: session.shrink(job.origin, job.failing, onAttempt) });
    }
    case "trace":
      return session.snapshot(job.origin, (stored) => send({ kind: "stored", case: stored }));
  }
}

process.on("message", (job: Job) => {
  perform(job).then(
    () => {
      const { user, system } = process.cpuUsage();
      send({ kind: "done", cpuSeconds: (user + system) / 1e6, residentBytes: process.memoryUsage.rss() });
    },
    (error: unknown) => {
      const isInputError = error instanceof Error && (error.name === "InputError" || error.name === "EngineError");
      send({ kind: "refused", isInputError, message: isInputError ? error.message : describeError(error) });
    },
  );
});
process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group, and the campaign stops its workers itself.
process.on("SIGINT", () => {});
