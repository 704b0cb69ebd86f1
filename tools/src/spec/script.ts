import { type Engine, type EngineName, loadEngine, type WasmtimeEngine } from "@reknit/engines";
import { InputError } from "@reknit/ir-core";
import { type Assembled, assembleAll } from "./assemble.js";
import { type Command, type Expectation, type ModuleSource, parseScript } from "./commands.js";
import { type Ending, shortfall } from "./expectations.js";
import { Literals } from "./literals.js";
import type { Rewrite } from "./rewrite.js";
import { Session } from "./session.js";
import { spectestText } from "./spectest.js";
import { lineFinder, TextError } from "./syntax.js";
import type { Tally } from "./tally.js";

/** What all scripts of a run share. */
export interface Bench {
  readonly wasmtime: WasmtimeEngine;
  readonly v8: Engine;
  readonly interpreter: Engine;
  readonly literals: Literals;
  readonly rewrite: Rewrite;
}

export async function createBench(rewrite: Rewrite): Promise<Bench> {
  // Far more than any script needs, so that a miscompiled loop is a failure and not a hang.
  const fuel = 200_000_000;
  const [wasmtime, v8, interpreter] = await Promise.all([
    loadEngine("wasmtime", { fuel, cheapCompile: true, deterministicRelaxedSimd: true }),
    loadEngine("v8", { fuel }),
    loadEngine("interpreter", { fuel }),
  ]);
  return { wasmtime, v8, interpreter, rewrite, literals: new Literals(wasmtime) };
}

/**
 * Runs one script. The rewritten modules run on wasmtime; with legacy exceptions they run on V8, and on wasmtime once
 * converted. The originals run on the interpreter, so a failure there too points at the lifter, not the back end.
 */
export async function runScript(bench: Bench, path: string, source: string, tally: Tally): Promise<void> {
  let commands: Command[];
  try {
    commands = parseScript(source, bench.literals);
  } catch (error) {
    if (!(error instanceof TextError)) throw error;
    tally.fail(`${path}:${lineFinder(source)(error.position).line}`, error.message);
    return;
  }
  const assembled = await assembleAll(commands);
  const isLegacy = commands.some((command) => needsV8(bench.wasmtime, command, assembled));
  const run = new ScriptRun(bench, assembled, isLegacy, tally);
  try {
    for (const command of commands) run.count(command, `${path}:${command.line}`);
  } finally {
    run.dispose();
  }
}

function needsV8(wasmtime: WasmtimeEngine, command: Command, assembled: Assembled): boolean {
  if (command.kind !== "module" && command.kind !== "define") return false;
  try {
    return /legacy.exceptions/.test(wasmtime.validate(assembled(command.module)) ?? "");
  } catch {
    // Text that does not assemble fails when its turn comes.
    return false;
  }
}

type Verdict = { readonly problems: readonly string[] } | { readonly skipped: string } | "no-check";

/** A module as each engine gets it. */
type Versions = Readonly<Record<EngineName, Uint8Array>>;

class ScriptRun {
  readonly #bench: Bench;
  readonly #assembled: Assembled;
  readonly #tally: Tally;
  readonly #isLegacy: boolean;
  readonly #sessions: readonly Session[];
  /** By identifier. The key `undefined` holds the latest. */
  readonly #definitions = new Map<string | undefined, Versions>();

  constructor(bench: Bench, assembled: Assembled, isLegacy: boolean, tally: Tally) {
    this.#bench = bench;
    this.#assembled = assembled;
    this.#tally = tally;
    this.#isLegacy = isLegacy;
    this.#sessions = [bench.wasmtime, bench.interpreter, ...(isLegacy ? [bench.v8] : [])].map(
      (each) => new Session(each, bench.wasmtime.wat2wasm(spectestText(each.name))),
    );
  }

  count(command: Command, place: string): void {
    let verdict: Verdict;
    try {
      verdict = this.#judge(command);
    } catch (error) {
      verdict = { problems: [String(error)] };
    }
    if (verdict === "no-check") return;
    if ("skipped" in verdict) this.#tally.skips.add(verdict.skipped);
    else if (verdict.problems.length > 0) this.#tally.fail(place, verdict.problems.join("; "));
    else this.#tally.passed++;
  }

  dispose(): void {
    for (const session of this.#sessions) session.dispose();
  }

  #judge(command: Command): Verdict {
    switch (command.kind) {
      case "skip":
        return { skipped: command.reason };
      case "register":
        for (const session of this.#sessions) session.register(command.name, command.instance);
        return "no-check";
      case "define": {
        const problem = this.#bench.wasmtime.validate(this.#define(command.id, command.module).wasmtime);
        return { problems: problem ? [problem] : [] };
      }
      case "module":
        if (command.expect.kind === "success") for (const session of this.#sessions) session.forget(command.id);
        return this.#instantiate(command.id, this.#define(command.id, command.module), command.expect);
      case "instance": {
        const versions = this.#definitions.get(command.definition);
        if (!versions) return { problems: [`there is no module ${command.definition ?? "to instantiate"}`] };
        return this.#instantiate(command.id, versions, { kind: "success" });
      }
      case "action":
        return this.#onEachEngine(command.expect, (session) => session.perform(command.action));
      case "refuse":
        return this.#refuse(command);
    }
  }

  #define(id: string | undefined, source: ModuleSource): Versions {
    const original = this.#assembled(source);
    if (source.format === "text") this.#tally.checks.add("that Reknit assembles valid text");
    const { bytes, rewritten, copied } = this.#bench.rewrite(original);
    this.#tally.rewritten += rewritten;
    for (const reason of copied) this.#tally.copied.add(reason);
    const converted = this.#isLegacy ? this.#bench.rewrite(original, "exnref").bytes : bytes;
    const versions = { interpreter: original, v8: bytes, wasmtime: converted };
    this.#definitions.set(id, versions).set(undefined, versions);
    return versions;
  }

  #instantiate(id: string | undefined, versions: Versions, expect: Expectation): Verdict {
    return this.#onEachEngine(expect, (session) => session.instantiate(id, versions[session.engine.name]));
  }

  #onEachEngine(expect: Expectation, act: (session: Session) => Ending | undefined): Verdict {
    const problems = this.#sessions.flatMap((session) => {
      const { name } = session.engine;
      try {
        const ending = act(session);
        this.#tally.checks.add(ending ? `on ${name}` : `not on ${name}, which cannot run the module`);
        const problem = ending && shortfall(expect, ending, name);
        return problem ? [`${name}: ${problem}`] : [];
      } catch (error) {
        return [`${name}: ${error}`];
      }
    });
    return { problems };
  }

  #refuse({ module, why, message }: Command & { kind: "refuse" }): Verdict {
    let bytes: Uint8Array;
    try {
      bytes = this.#assembled(module);
      this.#bench.rewrite(bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#tally.checks.add(`that Reknit refuses a ${module.format} module`);
      return { problems: [] };
    }
    // A proposal's own scripts can be older than the features that have joined the standard since.
    if (this.#bench.wasmtime.validate(bytes) === undefined)
      return { skipped: `"${message}" is no longer ${why}, and wasmtime agrees` };
    return { problems: [`Reknit accepted a module that is ${why}: ${message}`] };
  }
}
