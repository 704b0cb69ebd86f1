// Runs the user's own command, with a module swapped in wherever Node compiles it. `hook/` is the other side.
import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Module, printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { readBytes } from "../files/read-input.js";
import { writing } from "../files/system-error.js";
import type { RunFlags } from "../running/prepare.js";
import type SessionType from "./hook/session.cjs";

const requireHook = createRequire(new URL("./hook/", import.meta.url));
const Session: typeof SessionType = requireHook("./session.cjs");
const hookedEnvironment: typeof import("./hook/environment.cjs") = requireHook("./environment.cjs");
const requestSaves: typeof import("./hook/requests.cjs") = requireHook("./requests.cjs");

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface Binary {
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface Replacement extends Binary, Pick<SessionType.Plan, "exports" | "counters"> {}

/** Takes the binary's own module. */
export function replacementOf({ path, bytes }: Binary, { exports }: Module): Replacement {
  return { path, bytes, exports: exports.map(({ name }) => name) };
}

export interface CommandRun {
  /** As in "the command exited with status 0". */
  readonly ending: string;
  readonly hasFailed: boolean;
  /** Whether it failed with an exception that nothing caught. */
  readonly hasCrashed: boolean;
  /** Both are empty if they were shown. */
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  readonly milliseconds: number;
  readonly events: ReadonlySet<SessionType.Event>;
}

export interface SavedCounters {
  /** The counters of each instance that ran. */
  readonly instances: Iterable<Float64Array>;
  readonly isEmpty: boolean;
  /** How many threads ended with no chance to save theirs. */
  readonly unsaved: number;
}

/** Gives `use` the command of `--command`, which is expected to load one of `targets`. */
export async function withCommand<Result>(
  flags: RunFlags,
  targets: readonly Binary[],
  use: (command: UserCommand) => Promise<Result>,
): Promise<Result> {
  const stdin = flags.stdin === undefined ? undefined : await readBytes(flags.stdin);
  const folder = writing(tmpdir(), () => resolve(mkdtempSync(join(tmpdir(), "reknit-"))));
  const command = new UserCommand(flags, targets, new Session(folder));
  const cleanUp = (): void => {
    for (const signal of SIGNALS) process.off(signal, stop);
    // A process that outlives the command may still be writing there.
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const stop = (signal: NodeJS.Signals): void => {
    command.child?.kill(signal);
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    command.store("stdin", stdin ?? "");
    return await use(command);
  } finally {
    cleanUp();
  }
}

export class UserCommand {
  child: ChildProcess | undefined;
  readonly #files = new Map<Uint8Array, string>();

  constructor(
    private readonly flags: RunFlags,
    private readonly targets: readonly Binary[],
    private readonly session: SessionType,
  ) {}

  /** With `shownOn`, the command writes its standard output to that descriptor, and its errors to ours. */
  async run(replacement: Replacement, shownOn?: number): Promise<CommandRun> {
    const { session } = this;
    this.store("plan", JSON.stringify(this.#planFor(replacement)));
    // New files, since a process of the last run may still hold the old ones. A pipe would make us wait for it.
    for (const name of ["events", "stdout", "stderr"]) session.remove(name);
    const streams = ["stdin", "stdout", "stderr"].map((name, at) => openSync(session.pathOf(name), at ? "a" : "r"));
    const stdio: StdioOptions = shownOn === undefined ? streams : [streams[0], shownOn, "inherit"];
    const given = { ...process.env, ...Object.fromEntries(this.flags.env ?? []), [Session.VARIABLE]: session.folder };
    const env = hookedEnvironment(given, session.folder);
    const before = performance.now();
    this.child = spawn(this.flags.command as string, { shell: true, stdio, env });
    const [status, signal] = await once(this.child, "exit");
    const milliseconds = performance.now() - before;
    for (const stream of streams) closeSync(stream);
    const events = new Set(`${session.read("events") ?? ""}`.split("\n") as SessionType.Event[]);
    const [stdout, stderr] = ["stdout", "stderr"].map((name) => readFileSync(session.pathOf(name)));
    const ending = signal === null ? `exited with status ${status}` : `was killed by ${signal}`;
    const hasFailed = status !== 0;
    return { ending, hasFailed, hasCrashed: hasFailed && events.has("threw"), stdout, stderr, milliseconds, events };
  }

  /** Fails unless the module was swapped in and used. */
  checkLoaded(run: CommandRun): void {
    const { events } = run;
    if (events.has("compiled") && events.has("instantiated")) return;
    const [{ path, bytes }] = this.targets;
    const failure = run.hasFailed ? `. It ${describeFailure(run)}` : "";
    throw new Failure(2, `the command never loaded ${path}: ${whyNotLoaded(events, bytes.length)}${failure}`);
  }

  /** After a run with counters. */
  readCounters(counterCount: number): SavedCounters {
    const { session } = this;
    // A service may outlive the script that started it.
    requestSaves(session, () => true);
    const names = session.list();
    const threads = new Set(names.flatMap((name) => /^(\d+-\d+)(?:\.live|-\d+\.counts)$/.exec(name)?.[1] ?? []));
    const stored = names.flatMap((name) => (name.endsWith(".counts") && session.read(name)) || []);
    function* expand(): Iterable<Float64Array> {
      for (const bytes of stored) {
        const [pairs, counters] = [new Float64Array(new Uint8Array(bytes).buffer), new Float64Array(counterCount)];
        for (let at = 0; at < pairs.length; at += 2) counters[pairs[at]] = pairs[at + 1];
        yield counters;
      }
    }
    return {
      instances: expand(),
      isEmpty: stored.length === 0,
      unsaved: [...threads].filter((thread) => !session.has(`${thread}.saved`)).length,
    };
  }

  store(name: string, content: Uint8Array | string): void {
    const path = this.session.pathOf(name);
    writing(path, () => writeFileSync(path, content));
  }

  #planFor({ bytes, exports, counters }: Replacement): SessionType.Plan {
    const targets = this.targets.map((target) => ({ file: this.#fileFor(target.bytes), size: target.bytes.length }));
    return { targets, replacement: this.#fileFor(bytes), exports, counters };
  }

  #fileFor(bytes: Uint8Array): string {
    const name = this.#files.get(bytes) ?? `${this.#files.size}.wasm`;
    if (!this.#files.has(bytes)) this.store(name, bytes);
    this.#files.set(bytes, name);
    return name;
  }
}

function whyNotLoaded(events: CommandRun["events"], size: number): string {
  if (events.has("compiled")) return "it compiled the module, but made no instance of it";
  if (!events.has("started")) return "it started no Node process, or replaced NODE_OPTIONS";
  const sizes = [...events].flatMap((event) => /^other (\d+)$/.exec(event)?.[1] ?? []).slice(0, 5);
  if (sizes.length === 0) return "it compiled no WebAssembly";
  return `it compiled only other modules, of ${sizes.join(", ")} bytes, and this one has ${size}. Name the very file that it loads`;
}

/** How a run ended, with the last lines of what it had to say. */
export function describeFailure({ ending, stdout, stderr }: CommandRun): string {
  const text = (stderr.length > 0 ? stderr : stdout).subarray(-100_000).toString().trimEnd();
  const lines = text.split(/\r?\n/).slice(-20);
  return text === "" ? ending : `${ending}:\n${lines.map((line) => `  ${printable(line.slice(0, 200))}`).join("\n")}`;
}
