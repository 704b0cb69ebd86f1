import { loadEngine } from "@reknit/engines";
import { expect, it, onTestFinished } from "vitest";
import { hiddenPrefix } from "../src/expose/source.ts";
import { addWriteBarrier } from "../src/expose/write-barrier.ts";

const wasmtime = await loadEngine("wasmtime", { cheapCompile: true });

function start(text) {
  const instance = wasmtime.instantiate(addWriteBarrier(wasmtime.wat2wasm(`(module ${text})`)));
  onTestFinished(() => instance.dispose());
  return { instance, read: (name) => instance.global(hiddenPrefix + name).get().value };
}

const widths = ["i32:", "i32:8", "i32:16", "i64:", "i64:8", "i64:16", "i64:32"].map((text) => text.split(":"));
const vector = "(v128.const i64x2 -1 -1)";

/** Each writes something other than zero near the end of the memory `$m`. */
function writes(address) {
  const [unaligned, aligned] = [13, 16].map((at) => `$m offset=65472 (${address}.const ${at})`);
  const to = `(${address}.const 65477)`;
  const rmw = (type, bits, name) => `${type}.atomic.rmw${bits}.${name}${bits && "_u"} ${aligned}`;
  return [
    ...widths.flatMap(([type, bits]) => [
      `(${type}.store${bits} ${unaligned} (${type}.const -1))`,
      `(${type}.atomic.store${bits} ${aligned} (${type}.const -1))`,
      ...["add", "sub", "or", "xor", "xchg"].map((name) => `(drop (${rmw(type, bits, name)} (${type}.const -1)))`),
      `(i64.store ${aligned} (i64.const -1)) (drop (${rmw(type, bits, "and")} (${type}.const 1)))`,
      `(drop (${rmw(type, bits, "cmpxchg")} (${type}.const 0) (${type}.const -1)))`,
    ]),
    ...["f32", "f64"].map((type) => `(${type}.store ${unaligned} (${type}.const -1.1))`),
    `(v128.store ${unaligned} ${vector})`,
    ...[8, 16, 32, 64].map((bits) => `(v128.store${bits}_lane $m offset=65472 1 (${address}.const 15) ${vector})`),
    `(memory.fill $m ${to} (i32.const 7) (${address}.const 59))`,
    `(memory.init $m $text ${to} (i32.const 1) (i32.const 20))`,
    `(memory.copy $m $private ${to} (i32.const 0) (i32.const 20))`,
    `(i64.store ${aligned} (i64.const -1)) (memory.copy $m $m ${to} (${address}.const 65488) (${address}.const 8))`,
  ];
}

it.each(["i32", "i64"])("every write to a memory with %s addresses is hashed, by its effect alone", (address) => {
  const all = writes(address);
  const { instance, read } =
    start(`(memory $private (data "not seen by the host")) (memory $m (export "m") ${address} 1)
    (data $text "the quick brown fox jumps") ${all.map((code, at) => `(func (export "${at}") ${code})`).join(" ")}
    (func (export "private") (i32.store $private (i32.const 32) (i32.const 1)))
    (func (export "clear") (param ${address}) (i32.store8 $m (local.get 0) (i32.const 0)))`);
  instance.call("private");
  for (const [at, code] of all.entries()) {
    expect(instance.call(`${at}`).kind).toBe("returned");
    expect(read("writes"), code).not.toBe(0n);
    for (let byte = 65472; byte < 65536; byte++) instance.call("clear", [byte]);
    expect(read("writes"), code).toBe(0n);
  }
});

it("every write to a table is counted, among instructions with all kinds of immediate", () => {
  const [zero, none] = ["(i32.const 0)", "(ref.null func)"];
  const { instance, read } = start(`(rec (type $s (struct (field i8))) (type $a (array (mut i32)))) (tag $e (param i32))
    (table 1 funcref) (elem $items func $f) (func $f (export "f") (local (ref null $s))
      (drop (block (result i32) (try_table (catch $e 0) (throw $e (i32.const 0x36))) ${zero}))
      (drop (block (result (ref $s)) (br_on_cast 0 anyref (ref $s) (struct.new $s ${zero})) unreachable))
      (drop (array.new_fixed $a 1 (select (result i32) ${zero} ${zero} ${zero})))
      (block (br_table 0 0 ${zero})) (drop (f64.const 0x1.6262626262626p+0)) (drop (v128.const i64x2 0x26 0x3626))
      (table.set ${zero} ${none}) (drop (table.grow ${none} ${zero})) (table.fill ${zero} ${none} ${zero})
      (table.copy ${zero} ${zero} ${zero}) (table.init $items ${zero} ${zero} ${zero}))`);
  expect([instance.call("f").kind, read("table-writes")]).toEqual(["returned", 5n]);
});
