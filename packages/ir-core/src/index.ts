export { Builder, buildFunction, type Handler } from "./builder/builder.js";
export type { Variable } from "./builder/variables.js";
export { groupBy, sameBytes } from "./collections.js";
export { InputError, type InputPlace, InvariantError, UnsupportedError } from "./errors.js";
export { copyFunction } from "./graph/copy.js";
export type { AccessOptions, Cursor } from "./graph/cursor.js";
export { DominatorTree, dominators } from "./graph/dominator-tree.js";
export { createFunction } from "./graph/editable-function.js";
export type { Func } from "./graph/function.js";
export {
  type Block,
  type Edge,
  type Instruction,
  integerOf,
  type Successor,
  type Use,
  type User,
  type Value,
} from "./graph/nodes.js";
export { reversePostorder } from "./graph/order.js";
export {
  type CallSite,
  type ConstantExpression,
  type ConstantStep,
  type CustomSection,
  type DataHandle,
  DEFAULT_PAGE_SIZE,
  displayName,
  type ElementsHandle,
  type EncodedBody,
  type Entity,
  type Export,
  type ExternalHandle,
  type FunctionHandle,
  type GlobalHandle,
  type ImportName,
  type IndexReference,
  isDebugSection,
  type MemoryHandle,
  mostPages,
  type Outline,
  printable,
  type TableHandle,
  type TagHandle,
} from "./module/entities.js";
export { declaredFeatures, featureOfType, usedFeatures } from "./module/features.js";
export type { Initializer } from "./module/fields.js";
export { type Assumptions, Module } from "./module/module.js";
export {
  atOffset,
  type InlinePath,
  type OffsetMap,
  type Origin,
  type Origins,
  type SourcePosition,
} from "./module/origins.js";
export {
  type AbstractHeapType,
  type AddressType,
  type ArrayType,
  type DefinedType,
  type FieldType,
  type FunctionType,
  type HeapType,
  isRefType,
  type NumberType,
  type RefType,
  refType,
  type Signature,
  type StructType,
  type SubType,
  slotBytes,
  typeName,
  unpacked,
  type ValueType,
} from "./module/types.js";
export {
  type Callee,
  type Cast,
  type Constant,
  constantOf,
  type FieldAccess,
  fieldOf,
  floatValue,
  type HeapImmediate,
  type Immediate,
  type MemoryAccess,
  noImmediate,
  sameImmediate,
} from "./operators/immediates.js";
export type { OperatorCategory, OperatorType, Signedness } from "./operators/meaning.js";
export type { Feature, StateKind, TrapKind } from "./operators/rows.js";
export { castType, signatureOf } from "./operators/signature.js";
export { callOperator, type Operator, type OperatorName, operatorFor, operators } from "./operators/table.js";
export { type Analysis, defineAnalysis } from "./plugin/analysis.js";
export { type Option, type OptionSchema, type OptionValue, type OptionValues, option } from "./plugin/options.js";
export {
  definePass,
  type FunctionContext,
  type Goal,
  type GrowthRequest,
  type ModuleContext,
  overBudget,
  type Pass,
  type PassDefinition,
  type PassFactory,
  type Reason,
  type Remark,
  type RemarkPlace,
} from "./plugin/pass.js";
export { PassError, PassManager, type PipelineOptions, runPasses, type Stage } from "./plugin/pass-manager.js";
export type { PluginFactory } from "./plugin/plugin.js";
export { defineTarget, type EmitContext, type Lowered, type Target, type TargetDefinition } from "./plugin/target.js";
export { parseModule } from "./text/parse-module.js";
export { type PrintOptions, printFunction } from "./text/print-function.js";
export { printModule } from "./text/print-module.js";
export { VerifyError, verifyFunction } from "./verify/function.js";
export { immediateFault } from "./verify/instruction.js";
export { verifyModule } from "./verify/module.js";
