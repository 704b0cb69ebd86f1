import { emptyBlockType, op, valueTypeCodes } from "../binary/codes.js";
import { emptyModule, encodeName, extendModule, sized } from "../binary/extend-module.js";

const { i32, externref } = valueTypeCodes;
const [array, string] = [
  [0x63, 0],
  [0x64, externref],
];
const arrayOp = { getUnsigned: [0xfb, 13, 0], set: [0xfb, 14, 0], length: [0xfb, 15] };
const get = (local: number): number[] => [op.localGet, local];

/** Runs `body` while the local `index` counts up to the local `end`. */
function countUp(index: number, end: number, body: readonly number[]): number[] {
  return [
    [op.block, emptyBlockType, op.loop, emptyBlockType, ...get(index), ...get(end), op.i32GeU, op.brIf, 1, ...body],
    [...get(index), op.i32Const, 1, op.i32Add, op.localSet, index, op.br, 0, op.end, op.end],
  ].flat();
}

/** The two string builtins that reach into a GC array, which a host function cannot. They hand over a unit at a time. */
export function charCodeArrayModule(): Uint8Array {
  const imports = ["push", "finish", "length", "charCodeAt", "fail"];
  const [push, finish, length, charCodeAt, fail] = imports.map((_, index) => [op.call, index]);
  const orFail = [op.if, emptyBlockType, ...fail, op.end];
  const widened = (code: readonly number[]): number[] => [...code, op.i64ExtendU];
  // (array, start, end)
  const from = [
    [0, ...get(2), ...get(0), ...arrayOp.length, op.i32GtU, ...get(1), ...get(2), op.i32GtU, op.i32Or, ...orFail],
    countUp(1, 2, [...get(0), ...get(1), ...arrayOp.getUnsigned, ...push]),
    [...finish, op.end],
  ];
  // (string, array, start), then the length and an index
  const into = [
    [1, 2, i32, ...widened([...get(0), ...length, op.localTee, 3]), ...widened(get(2)), op.i64Add],
    [...widened([...get(1), ...arrayOp.length]), op.i64GtU, ...orFail],
    countUp(4, 3, [...get(1), ...get(2), ...get(4), op.i32Add, ...get(0), ...get(4), ...charCodeAt, ...arrayOp.set]),
    [...get(3), op.end],
  ];
  return extendModule(emptyModule, {
    type: [
      [0x5e, 0x77, 1],
      [0x60, 1, i32, 0],
      [0x60, 0, 1, ...string],
      [0x60, 1, externref, 1, i32],
      [0x60, 2, externref, i32, 1, i32],
      [0x60, 0, 0],
      [0x60, 3, ...array, i32, i32, 1, ...string],
      [0x60, 3, externref, ...array, i32, 1, i32],
    ],
    import: imports.map((name, index) => [0, ...encodeName(name), 0, index + 1]),
    function: [[6], [7]],
    export: ["fromCharCodeArray", "intoCharCodeArray"].map((name, at) => [...encodeName(name), 0, imports.length + at]),
    code: [from, into].map((lines) => sized(lines.flat())),
  });
}
