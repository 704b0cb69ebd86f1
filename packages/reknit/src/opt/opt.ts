import { printable } from "@reknit/ir-core";
import { checkOutputs, type PlannedOutput } from "../files/check-outputs.js";
import { readInput } from "../files/read-input.js";
import { intoFolder, writeOutputs } from "../files/write-output.js";
import { DebugFiles } from "./debug-files.js";
import { type CommandFlags, type ResolvedOptions, resolveOptions } from "./flags.js";
import { type Job, type Outcome, perform } from "./job.js";
import { planRoutes, type Route, refuseCrossing } from "./routes.js";

/** Writes nothing unless every input succeeds. */
export async function opt(paths: readonly string[], flags: CommandFlags): Promise<void> {
  const routes = planRoutes(paths, flags);
  const options = await resolveOptions(flags);
  const cache =
    flags.cache === undefined ? undefined : new (await import("./cache.js")).Cache(flags.cache, options.passes);
  const inputPaths = [...paths, ...(flags.profile ?? [])];
  const work = async (): Promise<void> => {
    const outcomes: Outcome[] = [];
    for (const job of await prepareJobs(routes, inputPaths, flags, options)) {
      const title = routes.length === 1 ? undefined : printable(job.input.path);
      outcomes.push(await perform(job, { options, cache, inputPaths, title }));
    }
    writeOutputs(outcomes.flatMap(({ outputs }) => outputs));
    for (const outcome of outcomes) outcome.announce();
  };
  await (flags.outDir === undefined ? work() : intoFolder(flags.outDir, work));
}

async function prepareJobs(
  routes: readonly Route[],
  inputPaths: readonly string[],
  shared: CommandFlags,
  options: ResolvedOptions,
): Promise<Job[]> {
  const planned: PlannedOutput[] = [
    ...routes.map(({ output }) => ({ path: output, kind: "a binary module" as const })),
    { path: shared.remarks, kind: "remarks" },
    { path: shared.report, kind: "a report" },
  ];
  checkOutputs(inputPaths, planned);
  const jobs: Job[] = [];
  for (const route of routes) {
    const [input, flags] = [await readInput(route.input), { ...shared, output: route.output }];
    jobs.push({ input, flags, debugFiles: await DebugFiles.find(input, flags, options) });
  }
  refuseCrossing(routes);
  DebugFiles.check(
    jobs.map(({ debugFiles }) => debugFiles),
    inputPaths,
    planned,
  );
  return jobs;
}
