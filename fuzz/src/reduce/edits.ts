// The ways to make a function smaller. None has to keep its meaning, or even its validity: each result is checked.
import { type Block, createFunction, type Func, type Instruction, type Module, type Value } from "@reknit/ir-core";
import {
  calleeOf,
  foldConstants,
  inlineCall,
  numberValues,
  removeDeadCode,
  removeRedundantParams,
  simplifyControlFlow,
  takeEdge,
} from "@reknit/transform";
import { bodiesOf, instructionsOf } from "../walk.js";

/** Lists the edits of one kind that a module allows. Any run of them can be made together. */
export type EditKind = (module: Module) => (() => void)[];

const perFunction =
  (list: (fn: Func) => (() => void)[]): EditKind =>
  (module) =>
    bodiesOf(module).flatMap(list);

/** Later instructions come first, since removing them frees earlier ones. */
const perInstruction = (applies: (it: Instruction) => boolean, edit: (fn: Func, it: Instruction) => void): EditKind =>
  perFunction((fn) =>
    instructionsOf(fn)
      .reverse()
      .filter(applies)
      .map((instruction) => () => instruction.isRemoved || edit(fn, instruction)),
  );

export const isConstant = ({ op }: Instruction): boolean => op.category === "constant";

function leave(fn: Func, block: Block): void {
  const cursor = fn.atEnd(block);
  cursor.return(fn.handle.type.results.map((type) => cursor.zero(type)));
}

const emptyFunctions = perFunction((fn) => {
  if (instructionsOf(fn).every((instruction) => isConstant(instruction) || instruction.op.name === "return")) return [];
  const edit = (): void => {
    const empty = createFunction(fn.module, fn.handle);
    leave(empty, empty.entry);
    fn.module.setBody(fn.handle, empty);
  };
  return [edit];
});

const forgetProfile = perFunction((fn) => [
  () => {
    fn.entryCount = undefined;
    for (const instruction of instructionsOf(fn)) fn.setWeights(instruction, undefined);
  },
]);

const alwaysTake = (way: number): EditKind =>
  perInstruction(
    ({ op, edges }) => (op.name === "br_if" || op.name === "br_table") && way < edges.length,
    (fn, branch) => takeEdge(fn, branch.edges[way]),
  );

const takeLaterCases = perFunction((fn) =>
  fn
    .blocks()
    .flatMap(({ terminator }) => (terminator.op.name === "br_table" ? terminator.edges.slice(2) : []))
    .map((edge) => () => edge.instruction.isRemoved || takeEdge(fn, edge)),
);

const returnEarly = perInstruction(
  ({ isTerminator, op }) => isTerminator && op.name !== "return",
  (fn, terminator) => {
    fn.remove(terminator);
    leave(fn, terminator.block);
  },
);

const dropHandler = (fromEnd: boolean): EditKind =>
  perInstruction(
    ({ edges }) => edges.some((edge) => edge.isHandler),
    (fn, { block, op, args, imm, edges }) => {
      const dropped = fromEnd ? edges.at(-1) : edges.find((edge) => edge.isHandler);
      const kept = edges
        .filter((edge) => edge !== dropped)
        .map((edge) => ({
          target: edge.target,
          tag: edge.tag,
          args: (outputs: readonly Value[]) =>
            edge.args.map((arg) => (arg.definition === edge ? outputs[arg.index] : arg)),
        }));
      fn.remove(block.terminator);
      const cursor = fn.atEnd(block);
      if (op.calls && kept.length === 1) cursor.br(kept[0].target, kept[0].args(cursor.emit(op, args, imm).results));
      else cursor.emit(op, args, imm, kept);
    },
  );

type StandIn = (fn: Func, value: Value, at: Instruction) => Value | undefined;

const number =
  (amount: number): StandIn =>
  (fn, { type }, at) =>
    type === "v128" || typeof type !== "string" ? fn.before(at).zero(type) : fn.before(at)[type](amount);

const operand =
  (position: number): StandIn =>
  (_fn, value, { args }) =>
    args.filter(({ type }) => type === value.type)[position];

const parameter =
  (position: number): StandIn =>
  ({ entry }, value) =>
    entry.params.filter(({ type }) => type === value.type).at(position);

const removeInstructions = (standIn: StandIn, withResults = true): EditKind =>
  perInstruction(
    (instruction) =>
      !instruction.isTerminator && !isConstant(instruction) && instruction.results.length > 0 === withResults,
    (fn, instruction) => {
      const replacements = instruction.results.map((result) => standIn(fn, result, instruction));
      if (replacements.includes(undefined)) return;
      for (const result of instruction.results) fn.replaceAllUses(result, replacements[result.index] as Value);
      fn.remove(instruction);
    },
  );

const removeParams = (standIn: (fn: Func, param: Value) => Value | undefined): EditKind =>
  perFunction((fn) =>
    fn
      .blocks()
      .slice(1)
      .flatMap((block) => block.params)
      .map((param) => () => {
        const replacement = standIn(fn, param);
        if (replacement === undefined || replacement === param) return;
        fn.replaceAllUses(param, replacement);
        fn.removeParams(param.block, (other) => other === param);
      }),
  );

const inlineCalls = perInstruction(
  ({ op, imm }) => op.calls && imm.kind === "function" && imm.import === undefined,
  (fn, call) => {
    const callee = calleeOf(fn, call);
    if (callee === undefined) return;
    inlineCall(fn, call, callee);
    simplifyControlFlow(fn);
  },
);

const tidy = (...cleanUps: ((fn: Func) => unknown)[]): EditKind =>
  perFunction((fn) => [
    () => {
      for (const cleanUp of cleanUps) cleanUp(fn);
    },
  ]);

/** The coarsest first. */
export const editKinds: readonly EditKind[] = [
  emptyFunctions,
  forgetProfile,
  returnEarly,
  alwaysTake(0),
  alwaysTake(1),
  takeLaterCases,
  removeInstructions(number(0), false),
  dropHandler(true),
  dropHandler(false),
  tidy(removeRedundantParams, removeDeadCode),
  tidy(simplifyControlFlow),
  ...[number(0), operand(0), operand(1), number(1), number(3), parameter(0), parameter(-1)].map((standIn) =>
    removeInstructions(standIn),
  ),
  ...[0, 1].map((edge) => removeParams((_fn, param) => param.block.incoming[edge]?.args[param.index])),
  removeParams((fn, param) => number(0)(fn, param, param.block.first as Instruction)),
  inlineCalls,
  tidy(foldConstants),
  tidy(numberValues),
];

/** Removes what an edit has left with no purpose, without reshaping what remains. */
export function sweep(fn: Func): void {
  fn.removeUnreachableBlocks();
  for (const instruction of instructionsOf(fn).reverse()) {
    if (instruction.op.pure && instruction.results.every(({ useCount }) => useCount === 0)) fn.remove(instruction);
  }
}
