import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { callGraphOf } from "@reknit/analysis";
import { DebugInfo } from "@reknit/debug-info";
import type { OptimizeResult } from "@reknit/driver";
import {
  type Func,
  type FunctionContext,
  type FunctionHandle,
  type Goal,
  groupBy,
  type Module,
  type Pass,
  type Remark,
} from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { type Input, modulesOf } from "../files/read-input.js";
import type { Basis, FunctionReport, Stage } from "./data.js";
import { type Observation, Observations, unobserved } from "./observations.js";
import { picture } from "./picture.js";

export type ObservedRemark = Remark & Observation;

export interface RecordedFunction
  extends Pick<FunctionReport, "coreModule" | "index" | "bytesBefore" | "bytesAfter" | "stages"> {
  readonly symbol: string | undefined;
  /** What its work and its remarks' are measured in. Absent if it was not measured. */
  readonly basis: Basis | undefined;
  readonly work: number;
  readonly remarks: readonly ObservedRemark[];
}

/** Keeps a picture of each function before the first pass that changes it and after each, and listens to the passes. */
export class Recorder {
  private readonly modules: readonly ModuleRecorder[];
  /** By handle, since a pass is not told which core module it is in. */
  private readonly observed = new Map<FunctionHandle, Observations>();

  constructor(input: Input) {
    this.modules = modulesOf(input).map((module) => new ModuleRecorder(module, this.observed));
  }

  of(coreModule = 0): ModuleRecorder {
    return this.modules[coreModule];
  }

  /** The context to give the pass at this position of the pipeline. */
  watch(position: number, pass: Pass, fn: Func, context: FunctionContext, goal: Goal | undefined): FunctionContext {
    const observations = this.observed.get(fn.handle) ?? new Observations(fn, goal === "size");
    this.observed.set(fn.handle, observations);
    return observations.listen(position, pass, fn, context);
  }

  /** `isWasm` is false if another target wrote the output. */
  functions(result: OptimizeResult, isWasm: boolean): RecordedFunction[] {
    if (result.coreModules === undefined) return this.of().functions(result, result.remarks, isWasm);
    return result.coreModules.flatMap((own, coreModule) => {
      const placed = result.remarks.filter((remark) => remark.coreModule === coreModule);
      return this.of(coreModule)
        .functions(own, placed, isWasm)
        .map((entry) => ({ ...entry, coreModule }));
    });
  }
}

class ModuleRecorder {
  private latest: Module;
  /** By function index. `position` is that of the pass in the pipeline, and -1 for the input. */
  private readonly stages = new Map<number, { position: number; stage: Stage }[]>();
  private readonly debugInfo: DebugInfo | undefined;

  /** `original` is a module of our own, since module passes replace the bodies of the one being optimized. */
  constructor(
    private readonly original: Module,
    private readonly observed: ReadonlyMap<FunctionHandle, Observations>,
  ) {
    this.latest = original;
    this.debugInfo = DebugInfo.of(original);
  }

  /** A function may be optimized again, and then its later pictures no longer hold. */
  record(position: number, pass: Pass, fn: Func, changed: boolean, shown: readonly (() => string)[]): void {
    const { index } = fn.handle;
    const before = this.original.functions[index];
    const stages = (this.stages.get(index) ?? []).filter((each) => each.position < position);
    this.stages.set(index, stages);
    this.latest = fn.module;
    if (!changed) return;
    if (stages.length === 0 && before !== undefined)
      stages.push({ position: -1, stage: picture("input", this.original.lift(before)) });
    stages.push({ position, stage: { ...picture(`after ${pass.name}`, fn), notes: shown.map((text) => text()) } });
  }

  /** `placed` are the result's remarks, with offsets that count from the start of the file. */
  functions(result: OptimizeResult, placed: readonly Remark[], isWasm: boolean): RecordedFunction[] {
    const defined = (module: Module): FunctionHandle[] =>
      module.functions.filter((handle) => handle.import === undefined);
    const written = isWasm ? defined(readModule(result.bytes)) : [];
    const exportNames = new Map(this.latest.exports.map(({ name, entity }) => [entity, name]));
    const rewritten = new Set(result.rewritten);
    const [own, inFile] = [result.remarks, placed].map((all) => groupBy(all, (remark) => remark.functionIndex));
    return defined(this.latest).map((handle, position) => {
      const { index } = handle;
      const recorded = rewritten.has(index) ? (this.stages.get(index) ?? []) : [];
      const stages = recorded.some(({ position }) => position >= 0) ? recorded.map(({ stage }) => stage) : undefined;
      return {
        index,
        symbol: handle.name ?? exportNames.get(handle),
        bytesBefore: sizeOf(this.original.functions[index]),
        bytesAfter: sizeOf(written[position]),
        stages: stages && gzipSync(JSON.stringify(stages)).toString("base64"),
        ...this.measure(handle, own.get(index) ?? [], inFile.get(index) ?? []),
      };
    });
  }

  private measure(
    handle: FunctionHandle,
    remarks: readonly Remark[],
    placed: readonly Remark[],
  ): Pick<RecordedFunction, "basis" | "work" | "remarks"> {
    const observations = this.observed.get(handle) ?? this.observeUnvisited(handle);
    const basis = observations?.basis ?? (handle.body?.entryCount === 0 ? "profile" : undefined);
    const before = this.original.functions[handle.index];
    // A guess is for one call.
    const weight = basis === "guess" && before !== undefined ? callGraphOf(this.original).weight(before) : 1;
    const each = observations?.of(remarks) ?? remarks.map((remark) => unobserved(remark, 0));
    return {
      basis,
      work: weight * (observations?.work ?? 0),
      remarks: placed.map((remark, position) => ({
        ...remark,
        ...each[position],
        message: this.withLines(remark.message),
        work: weight * each[position].work,
      })),
    };
  }

  /** What no pass looked at still has its share of the run. */
  private observeUnvisited(handle: FunctionHandle): Observations | undefined {
    const fn = handle.body?.entryCount ? this.latest.read(handle) : undefined;
    return fn && new Observations(fn, false);
  }

  /** A message may point at the operation that is to blame. */
  private withLines(message: string): string {
    return message.replace(/(?<= at )0x[\da-f]+\b/g, (offset) => {
      const source = this.debugInfo?.positionAt(Number(offset));
      return source === undefined ? offset : `${basename(source.file)}:${source.line}`;
    });
  }
}

function sizeOf(handle: FunctionHandle | undefined): number | undefined {
  return handle?.body?.kind === "encoded" ? handle.body.bytes.length : undefined;
}
