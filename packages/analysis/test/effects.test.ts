import { Effects, effectsIn } from "@reknit/analysis";
import { type Instruction, parseModule } from "@reknit/ir-core";
import { describe, expect, test } from "vitest";

const declarations = `
memory $a 1
memory $b 1
memory $i 1 import "env" "i"
memory $j 1 import "env" "j"
memory $shared 1 1 shared
global $g mut i32 = i32.const 0
global $h mut i32 = i32.const 0
global $fixed i32 = i32.const 0
global $u mut i32 import "env" "u"
global $v mut i32 import "env" "v"
table $t 1 funcref
tag $e()
func $host() import "env" "host"
func $pure(%x: i32) -> i32 {
  %y = i32.add %x, 1
  return %y
}
func $setsG() {
  %y = call $pure, 1
  global.set $g, %y
  return
}
func $spins(%x: i32) {
entry:
  br loop
loop:
  br_if %x, loop, done
done:
  return
}
func $ping() {
  call $pong
  return
}
func $pong() {
  return_call $ping
}
func $throws() {
  throw $e
}
func $aborts() {
  call $host
  unreachable
}
func $panics() {
  call $aborts
  return
}
func $recovers() {
entry:
  call $throws to done catch_all done
done:
  return
}
`;

function read(lines: string[], trapsNeverHappen = false) {
  const body = lines.map((line) => `  ${line}\n`).join("");
  const module = parseModule(`${declarations}func $f(%p: i32, %q: i32, %r: f32) {\n${body}  return\n}`);
  module.assumptions = { ...module.assumptions, trapsNeverHappen };
  const fn = module.lift(module.functions[module.functions.length - 1]);
  const code: Instruction[] = fn.entry.instructions().filter(({ op }) => !op.name.endsWith(".const"));
  const named = (name: string) => module.functions.filter((handle) => handle.name === name)[0];
  return { module, oracle: effectsIn(module), code, named };
}

describe("swapping", () => {
  const load = (memory: string, address = "%p") => `%x = i32.load memory=$${memory} ${address}`;
  const store = (memory: string, address = "%p") => `i32.store memory=$${memory} ${address}, %q`;

  test.each([
    [load("a"), load("b"), true, true],
    [load("a"), store("a"), false, false],
    [load("a"), store("b"), false, true],
    [load("a", "65532"), store("b"), true, true],
    [load("a", "65533"), store("b"), false, true],
    [load("a", "offset=4 -4"), store("b"), false, true],
    [load("i", "0"), store("j", "0"), false, false],
    [load("i", "0"), store("a", "0"), true, true],
    [load("a"), "%x = i32.div_u %p, %q", false, true],
    [load("a"), "%x = i32.div_s %p, 3", true, true],
    [load("a"), "%x = i32.div_s %p, -1", false, true],
    [load("a"), "%x = i32.rem_s %p, -1", true, true],
    [load("a"), "%x = i32.rem_u %p, 0", false, true],
    [load("a"), "%x = memory.grow $a, %p", false, false],
    ["%x = memory.size $a", store("a"), true, true],
    ["%x = memory.size $a", "%x = memory.grow $a, %p", false, false],
    [load("b", "0"), "memory.copy $a, $b, %p, %p, %q", true, true],
    [load("a", "0"), "memory.copy $a, $b, %p, %p, %q", false, false],
    ["%x = i32.div_u %p, %q", "%x = i32.rem_s %q, %p", true, true],
    ["%x = i32.div_s %p, %q", "%x = i32.div_s %q, %p", false, true],
    ["%x = i32.trunc_f32_s %r", "global.set $g, %p", false, true],
    ["%x = global.get $g", "global.set $h, %p", true, true],
    ["%x = global.get $g", "global.set $g, %p", false, false],
    ["global.set $g, %q", "global.set $g, %p", false, false],
    ["%x = global.get $u", "global.set $v, %p", false, false],
    ["%x = global.get $fixed", "call $host", true, true],
    ["%x = global.get $g", "call $host", false, false],
    ["%x = global.get $g", "call $setsG", false, false],
    ["%x = global.get $h", "call $setsG", true, true],
    ["%x = table.size $t", "call_indirect $t (), %p", false, false],
    [store("a"), "%x = call $pure, %p", true, true],
    ["global.set $g, %p", "call $spins, %p", false, false],
    [load("a"), "call $spins, %p", false, false],
    [load("a"), "call $throws", false, false],
    ["call $throws", "call $throws", false, false],
    [load("shared", "0"), "atomic.fence", false, false],
    [load("shared", "0"), "%x = i32.atomic.load memory=$shared %p", false, false],
    [load("shared"), load("shared", "%q"), true, true],
    [load("a", "0"), "atomic.fence", true, true],
  ])("%s and %s", (first, second, exact, withoutTraps) => {
    for (const [assumed, expected] of [
      [false, exact],
      [true, withoutTraps],
    ]) {
      const { oracle, code } = read([first, second.replace("%x", "%y")], assumed);
      expect([oracle.maySwap(code[0], code[1]), oracle.maySwap(code[1], code[0])]).toEqual([expected, expected]);
    }
  });
});

test.each([
  ["%x = i32.add %p, %q", true, true],
  ["%x = global.get $g", true, true],
  ["%x = i32.load 8", true, true],
  ["%x = call $pure, %p", true, true],
  ["%x = i32.load %p", false, true],
  ["%x = i32.div_u %p, %q", false, true],
  ["i32.store 8, %p", false, false],
  ["call $spins, %p", false, false],
  ["call $ping", false, false],
  ["call $throws", false, false],
  ["%x = i32.atomic.load memory=$shared 0", false, false],
])("dropping and speculating %s", (line, harmless, droppableWithoutTraps) => {
  const exact = read([line]);
  const loose = read([line], true);
  expect([exact.oracle.mayDrop(exact.code[0]), exact.oracle.maySpeculate(exact.code[0])]).toEqual([harmless, harmless]);
  expect(loose.oracle.mayDrop(loose.code[0])).toBe(droppableWithoutTraps);
  expect(loose.oracle.maySpeculate(loose.code[0])).toBe(harmless);
});

test("opaque calls do anything", () => {
  const { module, code } = read(["%x = call $pure, %p"]);
  expect(effectsIn(module, "opaque").of(code[0])).toBe(Effects.anything);
});

test("a function never returns if it cannot, or must first wait for one that cannot", () => {
  const { module, oracle } = read([]);
  const names = module.functions.filter((handle) => oracle.neverReturns(handle)).map(({ name }) => name);
  expect(names).toEqual(["throws", "aborts", "panics"]);
});

test("a summary follows a new body", () => {
  const { module, oracle, named } = read([]);
  expect(oracle.ofCallee(named("setsG")).mayTrap).toBe(false);
  const fn = module.lift(named("pure"));
  fn.before(fn.entry.terminator).load("i32.load", fn.entry.params[0]);
  module.setBody(fn.handle, fn);
  expect(oracle.ofCallee(named("setsG")).trapKinds()).toEqual(["memory-out-of-bounds"]);
});

test("summaries of a deep call chain do not depend on the order of the questions", () => {
  const depth = 3000;
  const chain = Array.from({ length: depth }, (_, index) => `func $f${index}() {\n call $f${index + 1}\n return\n}\n`);
  const answers = (reversed: boolean) => {
    const module = parseModule(`${chain.join("")}func $f${depth}() {\n return\n}`);
    for (const handle of reversed ? module.functions.toReversed() : []) effectsIn(module).ofCallee(handle);
    return module.functions.map((handle) => effectsIn(module).ofCallee(handle).isPure);
  };
  const forwards = answers(false);
  expect(answers(true)).toEqual(forwards);
  expect([forwards[0], forwards[depth - 10]]).toEqual([false, true]);
});

test("effects say which memory and global they touch", () => {
  const { module, oracle, code } = read(["%x = i32.load memory=$b %p", "%y = global.get $h", "%z = memory.grow $a, 1"]);
  const [load, get, grow] = code.map((instruction) => oracle.of(instruction));
  const names = (handles, holds) => handles.filter(holds).map(({ name }) => name);
  expect(names(module.memories, (memory) => load.readsMemory(memory))).toEqual(["b"]);
  expect(names(module.globals, (global) => get.readsGlobal(global))).toEqual(["h"]);
  expect(names(module.memories, (memory) => grow.growsMemory(memory))).toEqual(["a"]);
});
