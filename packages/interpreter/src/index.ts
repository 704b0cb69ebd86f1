export {
  type CallOutcome,
  type Failure,
  Interpreter,
  type InterpreterOptions,
  type StartOutcome,
} from "./interpreter.js";
export type { HostFunction } from "./link.js";
export type {
  Exception,
  External,
  FunctionInstance,
  GlobalInstance,
  HeapObject,
  MemoryInstance,
  Reference,
  RuntimeValue,
  TableInstance,
  TagInstance,
} from "./state.js";
export type { Observer } from "./store.js";
