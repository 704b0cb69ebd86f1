import type { Argument } from "@reknit/engines";
import type { Goal, Module, OptionValue } from "@reknit/ir-core";

/**
 * What memories hold before each call: zeros, random bytes, words from 0 to 15, floats whose sums round, or small whole
 * floats, whose sums are exact.
 */
export type MemoryFill = "zero" | "random" | "small" | "f32" | "f64" | "whole-f32" | "whole-f64";

/** 32-bit words to put in the first memory. */
export interface MemoryWrite {
  readonly address: number;
  readonly words: readonly number[];
}

/** One call of an exported function. */
export interface Call {
  readonly name: string;
  readonly args?: readonly Argument[];
  /** Made before the call, after the fill. */
  readonly writes?: readonly MemoryWrite[];
  /** Values that exported globals get before the call, by name. */
  readonly globals?: Readonly<Record<string, number>>;
}

/** A module and how to run it. The calls are made in order on one instance, and its imports are traced stubs. */
export interface Program {
  readonly module: Module;
  readonly calls: readonly Call[];
  /** Without one, memories start as the module says and carry over from call to call. */
  readonly fill?: MemoryFill;
  /** The passes that it is meant for, with their options, in place of its generator's `aims`. */
  readonly aims?: Readonly<Record<string, PassOptions>>;
  /** What the passes may assume. Of a generator's program, about half the cases say so. */
  readonly assume?: Partial<Module["assumptions"]>;
}

/** Values for some of a pass's options. */
export type PassOptions = Readonly<Record<string, OptionValue>>;

export interface PipelineStep {
  readonly name: string;
  readonly options: PassOptions;
}

/** The checks that only run the bytes of what the passes made. */
export const binaryChecks = ["wasmtime", "wasmtime-optimized", "v8", "relift"] as const;

/**
 * How the result of the passes is checked, besides by the interpreter: as bytes on an engine, with Cranelift's optimizer
 * on, as bytes that are lifted again and interpreted, beside another thread, or as the driver makes it from a binary.
 */
export const allChecks = [...binaryChecks, "threads", "driver"] as const;

export type CheckName = (typeof allChecks)[number];

/** A program and what to do to it. Checking a case changes its module, so each check needs a fresh one. */
export interface Case extends Program {
  readonly pipeline: readonly PipelineStep[];
  readonly goal?: Goal;
  /** Whether passes may bring in SIMD, as under `--simd`. */
  readonly simd?: boolean;
  readonly checks: readonly CheckName[];
  /** The instructions that the original may run in each call. */
  readonly fuel: number;
}

/** A case as plain data, with its module in the text form. */
export interface StoredCase extends Omit<Case, "module"> {
  readonly rir: string;
}
