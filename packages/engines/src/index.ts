export type {
  CompiledModule,
  Engine,
  EngineName,
  EngineOptions,
  Export,
  ExportEntry,
  ExternType,
  FunctionExport,
  GlobalExport,
  HostFunction,
  ImportEntry,
  Imports,
  Instance,
  Limits,
  MemoryExport,
  ModuleInterface,
  Runnable,
  Signature,
  Store,
  StoreOptions,
  TableExport,
  TagExport,
  WasiOptions,
} from "./api.js";
export { type CompareOptions, type Comparison, compareBehaviour, type Invocation } from "./compare/compare.js";
export { type Difference, outputDifference } from "./compare/differences.js";
export { EngineError, type EngineStage } from "./errors.js";
export { type Program, startProgram } from "./host/program.js";
export { type HostCall, instantiateWithStubs, type StubbedInstance } from "./host/stubs.js";
export type { InterpreterEngine } from "./interpreter/engine.js";
export { engineNames, loadEngine } from "./load.js";
export {
  type Exited,
  formatOutcome,
  type Outcome,
  type Threw,
  type TrapKind,
  type Trapped,
  trapClass,
} from "./outcome.js";
export { takeTurns } from "./turns.js";
export {
  type Argument,
  formatValue,
  type NumericValue,
  type ReferenceValue,
  toNumber,
  toValue,
  type Value,
  type ValueType,
} from "./values.js";
export type { CommandResult, WasmtimeEngine } from "./wasmtime/engine.js";
