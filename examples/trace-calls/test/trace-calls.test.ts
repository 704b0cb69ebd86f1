import { optimize } from "@reknit/driver";
import { loadEngine, toNumber } from "@reknit/engines";
import { expect, test } from "vitest";
import traceCalls from "../dist/index.js";

const wasmtime = await loadEngine("wasmtime");

test("every call is reported by its index in the input, and results stay the same", () => {
  const input = wasmtime.wat2wasm(`(module
    (import "env" "offset" (func $offset (result i32)))
    (table funcref (elem $double))
    (func $double (param i32) (result i32) (i32.shl (local.get 0) (i32.const 1)))
    (func (export "main") (param i32) (result i32)
      (i32.add (call $offset) (call_indirect (param i32) (result i32) (call $double (local.get 0)) (i32.const 0)))))`);
  const { bytes, remarks } = optimize(input, { passes: [traceCalls({ module: "spy" })] });
  expect(remarks.map(({ code }) => code)).toEqual(["traced", "traced"]);

  const entered = [];
  const enter = ([index]) => {
    entered.push(toNumber(index));
    return [];
  };
  const instance = wasmtime.instantiate(bytes, { env: { offset: () => [100] }, spy: { enter } });
  expect(instance.call("main", [5]).values.map(toNumber)).toEqual([120]);
  expect(entered).toEqual([2, 1, 1]);
  instance.dispose();
});
