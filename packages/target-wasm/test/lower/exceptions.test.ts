import { parseModule } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import { expect, test } from "vitest";
import { lowered, run } from "./support.js";

/** `$f` throws `$a` for 1 and `$b` for 2, and returns anything else. */
const world = `
  tag $a(i32)
  tag $b(i32)
  export "a" tag $a
  export "b" tag $b
  func $f(%x: i32) -> i32 {
    br_table %x, fine, a, b, fine
  a:
    throw $a, 10
  b:
    throw $b, 20
  fine:
    return %x
  }`;
const pairs = [0, 1, 2].flatMap((x) => [0, 1, 2].map((y) => [x, y]));
const legacyFirst = ["legacy", "exnref"];

test("all four kinds of catch get a typed block that nothing falls into", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $f, %x to next catch $a (%p) plain(%p) catch_all (%e) again(%e)
    next:
      call $f, %y to done catch $b (%q, %g) both(%q, %g) catch_all any
    plain(%v: i32):
      return %v
    again(%h: exnref):
      throw_ref %h
    both(%w: i32, %i: exnref):
      %k = call $f, %w
      throw_ref %i
    any:
      return -1
    done:
      return 0
    }`;
  expect(lowered(text, pairs)).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:-1; threw 'b'(i32:20); returned i32:10; returned i32:10; returned i32:10; threw 'b'(i32:20); threw 'b'(i32:20); threw 'b'(i32:20)
    (local exnref), block (result exnref), block (result i32), try_table, (catch 0 0), (catch_all_ref 1), get 0, call 0, drop, end, block, block (result i32 exnref), try_table (result i32), (catch_ref 1 0), (catch_all 1), get 1, call 0, drop, const 0, end, return, end, set 2, call 0, drop, get 2, throw_ref, end, const -1, return, end, return, end, throw_ref"
  `);
});

test("neighbouring calls share a try, which needs no block and no branch", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $f, %x to next catch $a (%p) failed(%p)
    next:
      call $f, %y to (%r) done(%r) catch $a (%q) failed(%q)
    failed(%v: i32):
      %w = i32.add %v, 1
      br done(%w)
    done(%s: i32):
      return %s
    }`;
  expect(lowered(text, pairs, legacyFirst)).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:11; threw 'b'(i32:20); returned i32:11; returned i32:11; returned i32:11; threw 'b'(i32:20); threw 'b'(i32:20); threw 'b'(i32:20)
    try (result i32), get 0, call 0, drop, get 1, call 0, catch 0, const 1, add, end"
  `);
});

test("calls without a handler leave the function from inside a try", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $f, %x to next catch_all failed
    next:
      %u = call $f, %y
      %v = call $f, %u
      call $f, 2 to done catch_all failed
    failed:
      return -1
    done:
      return 0
    }`;
  expect(lowered(text, pairs, legacyFirst)).toMatchInlineSnapshot(`
    "returned i32:-1; threw 'a'(i32:10); threw 'b'(i32:20); returned i32:-1; returned i32:-1; returned i32:-1; returned i32:-1; returned i32:-1; returned i32:-1
    try (result i32), get 0, call 0, drop, try, get 1, call 0, call 0, drop, delegate 1, const 2, call 0, drop, const 0, catch_all, const -1, end"
  `);
});

test("a call between another handler's calls reaches its own", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $f, 0 to one catch_all second
    one:
      call $f, %x to two catch_all first
    two:
      call $f, %y to three catch_all second
    three:
      call $f, 1 to done catch_all first
    first:
      return -1
    second:
      return -2
    done:
      return 0
    }`;
  expect(lowered(text, pairs, legacyFirst)).toMatchInlineSnapshot(`
    "returned i32:-1; returned i32:-2; returned i32:-2; returned i32:-1; returned i32:-1; returned i32:-1; returned i32:-1; returned i32:-1; returned i32:-1
    try (result i32), try, const 0, call 0, drop, try, get 0, call 0, drop, delegate 1, get 1, call 0, drop, catch_all, const -2, return, end, const 1, call 0, drop, const 0, catch_all, const -1, end"
  `);
});

test("a tag that is not caught skips the try around it, while that handler's calls do not", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $f, 0 to one catch_all outer
    one:
      call $f, %x to two catch $a inner
    inner:
      call $f, %y to two catch_all outer
    two:
      call $f, %y to done catch_all outer
    outer:
      return -1
    done:
      return 0
    }`;
  expect(lowered(text, pairs, legacyFirst)).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:-1; returned i32:-1; returned i32:0; returned i32:-1; returned i32:-1; threw 'b'(i32:20); threw 'b'(i32:20); threw 'b'(i32:20)
    try (result i32), const 0, call 0, drop, try, try, get 0, call 0, drop, catch 0, drop, try, get 1, call 0, drop, delegate 2, end, delegate 1, get 1, call 0, drop, const 0, catch_all, const -1, end"
  `);
});

test("a rethrow inside an inner handler throws the outer one's exception", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $f, %x to done catch_all (%e) outer(%e)
    outer(%first: exnref):
      call $f, %y to done catch_all inner
    inner:
      throw_ref %first
    done:
      return 0
    }`;
  expect(lowered(text, pairs, legacyFirst)).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:0; returned i32:0; returned i32:0; threw 'a'(i32:10); threw 'a'(i32:10); returned i32:0; threw 'b'(i32:20); threw 'b'(i32:20)
    try, get 0, call 0, drop, catch_all, try, get 1, call 0, drop, catch_all, rethrow 1, end, end, const 0"
  `);
});

test("a handler in a loop may hold a loop, and stays in one piece", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      br loop(%x)
    loop(%n: i32):
      call $f, %n to latch catch $a (%p, %e) spin(%p, %e)
    spin(%k: i32, %h: exnref):
      %j = i32.sub %k, 1
      br_if %j, spin(%j, %h), decide
    latch:
      %m = i32.sub %n, 1
      br_if %n, loop(%m), done
    decide:
      br_if %y, again, latch
    again:
      throw_ref %h
    done:
      return 0
    }`;
  expect(
    lowered(
      text,
      [
        [1, 0],
        [1, 1],
        [3, 0],
      ],
      legacyFirst,
    ),
  ).toMatchInlineSnapshot(`
    "returned i32:0; threw 'a'(i32:10); threw 'b'(i32:20)
    (local i32), loop, try, get 0, tee 2, call 0, drop, catch 0, set 0, loop, get 0, const 1, sub, tee 0, br_if 0, end, get 1, eqz, br_if 0, rethrow 0, end, get 2, const 1, sub, set 0, get 2, br_if 0, end, const 0"
  `);
});

test("what a handler reads keeps its local until the last call", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      %keep = i32.add %x, 100
      call $f, %x to next catch_all failed
    next:
      %t = i32.mul %y, 1
      %u = i32.and %t, %t
      call $f, %u to done catch_all failed
    failed:
      return %keep
    done:
      return 0
    }`;
  expect(lowered(text, pairs)).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:100; returned i32:100; returned i32:101; returned i32:101; returned i32:101; returned i32:102; returned i32:102; returned i32:102
    (local i32), block, try_table (result i32), (catch_all 0), get 0, const 100, add, set 2, get 0, call 0, drop, get 1, const 1, mul, tee 0, get 0, and, call 0, drop, const 0, end, return, end, get 2"
  `);
});

test("a handler gets the value that its own call passes", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $f, %x to (%r) next(%r) catch_all failed(0)
    next(%s: i32):
      %t = i32.add %s, 7
      call $f, %y to last catch_all failed(%t)
    last:
      call $f, 1 to done catch_all failed(0)
    failed(%v: i32):
      return %v
    done:
      return 0
    }`;
  expect(lowered(text, pairs)).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:7; returned i32:7; returned i32:0; returned i32:0; returned i32:0; returned i32:0; returned i32:0; returned i32:0
    (local i32), block, try_table (result i32), (catch_all 0), get 0, call 0, const 7, add, set 2, get 1, call 0, drop, const 1, const 0, set 2, call 0, drop, const 0, end, return, end, get 2"
  `);
});

test("a cycle may be entered through a handler", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $f, %x to body(%y) catch $a (%p) handler(%y)
    body(%n: i32):
      call $f, %n to done catch $a (%q) handler(%n)
    handler(%k: i32):
      %m = i32.add %k, 2
      br body(%m)
    done:
      return %n
    }`;
  expect(lowered(text, pairs)).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:3; threw 'b'(i32:20); threw 'b'(i32:20); returned i32:3; returned i32:4; threw 'b'(i32:20); threw 'b'(i32:20); threw 'b'(i32:20)
    block, block (result i32), try_table, (catch 0 0), get 0, call 0, drop, end, br 1, end, drop, get 1, const 2, add, set 1, end, loop (result i32), block (result i32), try_table (result i32), (catch 0 0), get 1, call 0, drop, get 1, end, return, end, drop, get 1, const 2, add, set 1, br 0, end"
  `);
});

test("a coroutine resumes among calls with handlers", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      br_table %x, one(%y), two(%y), handler(%y)
    one(%i: i32):
      call $f, %i to (%r) two(%r) catch $a (%p) handler(%i)
    two(%j: i32):
      %k = i32.add %j, 1
      call $f, %k to (%s) test(%s) catch $b (%q) handler(%q) catch_all one(%k)
    handler(%h: i32):
      %g = i32.add %h, 1
      br_if %x, two(%g), one(%g)
    test(%t: i32):
      %low = i32.lt_u %t, 6
      br_if %low, one(%t), done
    done:
      return %t
    }`;
  expect(lowered(text, pairs)).toMatchInlineSnapshot(`
    "threw 'b'(i32:20); threw 'b'(i32:20); threw 'b'(i32:20); returned i32:6; returned i32:22; returned i32:6; returned i32:22; returned i32:6; returned i32:6
    (local i32), block, block, block, block, get 0, br_table 2 1 0, end, const 2, set 2, br 2, end, const 1, set 2, br 1, end, const 0, set 2, end, loop (result i32), block, block, block (result i32), try_table, (catch 0 0), block, block, get 2, br_table 0 1 4, end, get 1, call 0, set 1, end, end, block (result i32), block, try_table (result i32), (catch 1 1), (catch_all 0), get 1, const 1, add, tee 1, call 0, tee 1, const 6, lt_u, end, br_if 4, get 1, return, end, br 3, end, set 1, br 1, end, drop, end, get 1, const 1, add, set 1, get 0, const 1, set 2, br_if 1, end, const 0, set 2, br 0, end"
  `);
});

test("a rethrow of either of two exceptions is copied for the legacy encoding", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $f, %x to next catch $a (%p, %e) clean(%e)
    next:
      call $f, %y to done catch_all (%g) clean(%g)
    clean(%h: exnref):
      %u = call $f, 7
      throw_ref %h
    done:
      return 0
    }`;
  expect(lowered(text, pairs, legacyFirst)).toMatchInlineSnapshot(`
    "returned i32:0; threw 'a'(i32:10); threw 'b'(i32:20); threw 'a'(i32:10); threw 'a'(i32:10); threw 'a'(i32:10); threw 'b'(i32:20); threw 'b'(i32:20); threw 'b'(i32:20)
    try, get 0, call 0, drop, catch 0, drop, const 7, call 0, drop, rethrow 0, end, try (result i32), get 1, call 0, drop, const 0, catch_all, const 7, call 0, drop, rethrow 0, end"
  `);
});

test("an exception that is kept as data needs exnref", () => {
  const text = `${world}
    global $saved mut exnref = ref.null exn
    func $run(%x: i32) -> i32 {
      call $f, %x to done catch_all (%e) keep(%e)
    keep(%h: exnref):
      global.set $saved, %h
      return 1
    done:
      return 0
    }`;
  expect(run(text, [0, 1], ["exnref"])).toEqual(["returned i32:0", "returned i32:1"]);
  expect(() => wasmTarget({ exceptions: "legacy" }).emit(parseModule(text))).toThrow(/legacy .* cannot express/);
});

test("a block without a terminator is refused", () => {
  const module = parseModule("func $run() {\n return\n}");
  const [{ body }] = module.functions;
  body.remove(body.entry.terminator);
  expect(() => wasmTarget().emit(module)).toThrow(/terminator/);
});
