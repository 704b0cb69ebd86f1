import { gzipSync } from "node:zlib";
import type { OptimizeResult } from "@reknit/driver";
import {
  displayName,
  type Edge,
  type Func,
  type FunctionHandle,
  type Module,
  type Pass,
  printFunction,
} from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { type Input, modulesOf } from "../files/read-input.js";
import type { FunctionReport, Stage } from "./data.js";

/** Keeps a picture of each function before the first pass that changes it, and after each. */
export class Recorder {
  private readonly modules: readonly ModuleRecorder[];

  constructor(input: Input) {
    this.modules = modulesOf(input).map((module) => new ModuleRecorder(module));
  }

  of(coreModule = 0): ModuleRecorder {
    return this.modules[coreModule];
  }

  /** `isWasm` is false if another target wrote the output. */
  functions(result: OptimizeResult, isWasm: boolean): FunctionReport[] {
    if (result.coreModules === undefined) return this.of().functions(result, isWasm);
    return result.coreModules.flatMap((own, coreModule) =>
      this.of(coreModule)
        .functions(own, isWasm)
        .map((entry) => ({ ...entry, coreModule })),
    );
  }
}

class ModuleRecorder {
  private latest: Module;
  /** By function index. `position` is that of the pass in the pipeline, and -1 for the input. */
  private readonly stages = new Map<number, { position: number; stage: Stage }[]>();

  /** `original` is a module of our own, since module passes replace the bodies of the one being optimized. */
  constructor(private readonly original: Module) {
    this.latest = original;
  }

  /** A function may be optimized again, and then its later pictures no longer hold. */
  record(position: number, pass: Pass, fn: Func, changed: boolean, shown: readonly (() => string)[]): void {
    const { index } = fn.handle;
    const before = this.original.functions[index];
    const stages = (this.stages.get(index) ?? []).filter((each) => each.position < position);
    this.stages.set(index, stages);
    if (!changed) return;
    if (stages.length === 0 && before !== undefined)
      stages.push({ position: -1, stage: picture("input", this.original.lift(before)) });
    stages.push({ position, stage: { ...picture(`after ${pass.name}`, fn), notes: shown.map((text) => text()) } });
    this.latest = fn.module;
  }

  functions(result: OptimizeResult, isWasm: boolean): FunctionReport[] {
    const defined = (module: Module): FunctionHandle[] =>
      module.functions.filter((handle) => handle.import === undefined);
    const written = isWasm ? defined(readModule(result.bytes)) : [];
    const exportNames = new Map(this.latest.exports.map(({ name, entity }) => [entity, name]));
    const rewritten = new Set(result.rewritten);
    return defined(this.latest).map((handle, position) => {
      const recorded = rewritten.has(handle.index) ? (this.stages.get(handle.index) ?? []) : [];
      const stages = recorded.some(({ position }) => position >= 0) ? recorded.map(({ stage }) => stage) : undefined;
      return {
        index: handle.index,
        name: displayName({ ...handle, name: handle.name ?? exportNames.get(handle) }),
        bytesBefore: sizeOf(this.original.functions[handle.index]),
        bytesAfter: sizeOf(written[position]),
        stages: stages && gzipSync(JSON.stringify(stages)).toString("base64"),
      };
    });
  }
}

function sizeOf(handle: FunctionHandle | undefined): number | undefined {
  return handle?.body?.kind === "encoded" ? handle.body.bytes.length : undefined;
}

function picture(title: string, fn: Func): Stage {
  // Only the header, the labels and the closing brace start at the margin.
  const [header, ...texts] = printFunction(fn, { ids: true }).split(/\n(?=\S)/);
  const blocks = fn.blocks();
  const positions = new Map(blocks.map((block, position) => [block, position]));
  return {
    title,
    header,
    blocks: blocks.map((block, position) => ({
      label: texts[position].split(/[(:]/, 1)[0],
      text: texts[position],
      edges: block.outgoing.map((edge) => ({
        to: positions.get(edge.target) as number,
        caption: captionOf(edge),
        isHandler: edge.isHandler,
      })),
    })),
  };
}

function captionOf({ instruction, index, isHandler }: Edge): string {
  if (instruction.isGuard) return index === 0 ? "fast" : "fallback";
  if (isHandler) return "catch";
  return instruction.op.name === "br_if" ? (index === 0 ? "yes" : "no") : "";
}
