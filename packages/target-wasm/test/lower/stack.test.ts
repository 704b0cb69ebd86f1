import { expect, test } from "vitest";
import { lowered, run } from "./support.js";

const world = `
  memory $m 1
  export "memory" memory $m
  func $log(i32) -> i32 import "env" "log"
  func $pair(%x: i32) -> (i32, i32) {
    return %x, 3
  }`;

test("a value sinks to its only user, past what it may swap with", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      %a = i32.mul %x, %y
      i32.store 0, %y
      %b = i32.load 0
      %c = i32.sub %b, %a
      return %c
    }`;
  expect(lowered(text, [[2, 3]])).toMatchInlineSnapshot(`
    "returned i32:-3
    const 0, get 1, store, const 0, load, get 0, get 1, mul, sub"
  `);
});

test("a division stays ahead of a call", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      %a = i32.div_s %x, %y
      %b = call $log, %x
      %c = i32.sub %b, %a
      return %c
    }`;
  expect(
    lowered(text, [
      [6, 0],
      [6, 3],
    ]),
  ).toMatchInlineSnapshot(`
    "trapped: divide-by-zero; returned i32:2
    get 0, get 1, div_s, set 1, get 0, call 0, get 1, sub"
  `);
});

test("a division stays ahead of a store", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      %a = i32.div_s %x, %y
      i32.store 0, %x
      %b = i32.load 0
      %c = i32.sub %b, %a
      return %c
    }`;
  expect(
    lowered(text, [
      [6, 0],
      [6, 3],
    ]),
  ).toMatchInlineSnapshot(`
    "trapped: divide-by-zero; returned i32:4
    get 0, get 1, div_s, set 1, const 0, get 0, store, const 0, load, get 1, sub"
  `);
});

test("a load stays ahead of a store", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      %a = i32.load %x
      i32.store %y, 9
      %b = i32.load %y
      %c = i32.sub %b, %a
      return %c
    }`;
  expect(lowered(text, [[0, 0]])).toMatchInlineSnapshot(`
    "returned i32:9
    get 0, load, set 0, get 1, const 9, store, get 1, load, get 0, sub"
  `);
});

test("traps of different kinds keep their order", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      %a = i32.div_u 1, %x
      %b = i32.load %y
      %c = i32.sub %b, %a
      return %c
    }`;
  expect(
    lowered(text, [
      [0, -1],
      [1, -1],
    ]),
  ).toMatchInlineSnapshot(`
    "trapped: divide-by-zero; trapped: memory-out-of-bounds
    const 1, get 0, div_u, set 0, get 1, load, get 0, sub"
  `);
});

test("an unused result is dropped, and computed only if that may trap", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      %a = i32.div_u 1, %x
      %b = i32.mul %x, %x
      %c = call $log, %x
      return %x
    }`;
  expect(lowered(text, [0, 1])).toMatchInlineSnapshot(`
    "trapped: divide-by-zero; returned i32:1
    const 1, get 0, div_u, drop, get 0, call 0, drop, get 0"
  `);
});

test("a load behind a test does not become a select", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      br_if %x, done(7), read
    read:
      %a = i32.load %x
      br done(%a)
    done(%r: i32):
      %s = i32.add %r, 1
      return %s
    }`;
  expect(lowered(text, [-1, 0])).toMatchInlineSnapshot(`
    "returned i32:8; returned i32:1
    get 0, eqz, if (result i32), get 0, load, else, const 7, end, const 1, add"
  `);
});

test("a choice between two ready values is a select", () => {
  const text = `
    func $run(%x: i32, %y: i32) -> i32 {
      br_if %x, a, b
    a:
      br done(%y)
    b:
      br done(5)
    done(%r: i32):
      %s = i32.add %r, 1
      return %s
    }`;
  expect(
    lowered(text, [
      [0, 1],
      [1, 1],
    ]),
  ).toMatchInlineSnapshot(`
    "returned i32:6; returned i32:2
    get 1, const 5, get 0, select, const 1, add"
  `);
});

test("a small constant is repeated, and a long one kept", () => {
  const text = `
    func $run(%x: f64, %y: i32) -> (f64, i32) {
      %k = f64.const 1.5
      %n = i32.const 3
      %a = f64.add %x, %k
      %b = f64.mul %a, %k
      %c = i32.add %y, %n
      %d = i32.mul %c, %n
      return %b, %d
    }`;
  expect(lowered(text, [[0.5, 1]])).toMatchInlineSnapshot(`
    "returned f64:3 i32:12
    get 0, f64.const 0x1.8p+0, tee 0, f64.add, get 0, f64.mul, get 1, const 3, add, const 3, mul"
  `);
});

test("the first of several uses takes a tee", () => {
  const text = `
    func $run(%x: i32) -> i32 {
      %a = i32.add %x, 1
      %b = i32.mul %a, %a
      return %b
    }`;
  expect(lowered(text, [2])).toMatchInlineSnapshot(`
    "returned i32:9
    get 0, const 1, add, tee 0, get 0, mul"
  `);
});

test("operands are swapped where that keeps both on the stack", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      %a = call $log, %x
      %b = call $log, %y
      %c = i32.lt_s %b, %a
      return %c
    }`;
  expect(lowered(text, [[1, 2]])).toMatchInlineSnapshot(`
    "returned i32:0
    get 0, call 0, get 1, call 0, gt_s"
  `);
});

test("several results go straight to one user", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      %a, %b = call $pair, %x
      %c = i32.sub %a, %b
      return %c
    }`;
  expect(lowered(text, [10])).toMatchInlineSnapshot(`
    "returned i32:7
    get 0, call 1, sub"
  `);
});

test("results that are used in the other order go through a local", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      %a, %b = call $pair, %x
      %c = i32.sub %b, %a
      return %c
    }`;
  expect(lowered(text, [10])).toMatchInlineSnapshot(`
    "returned i32:-7
    (local i32), get 0, call 1, set 0, set 1, get 0, get 1, sub"
  `);
});

test("values that are never alive together share a local, a dead parameter's too", () => {
  const text = `
    func $run(%x: i32, %y: i32) -> i32 {
      %a = i32.add %x, 1
      %b = i32.mul %a, %a
      %c = i32.mul %b, %b
      %d = i32.add %c, %b
      %e = i32.mul %d, %c
      return %e
    }`;
  expect(lowered(text, [[1, 99]])).toMatchInlineSnapshot(`
    "returned i32:320
    get 0, const 1, add, tee 0, get 0, mul, tee 0, get 0, mul, tee 1, get 0, add, get 1, mul"
  `);
});

test("a local's first zero is used once, but not again in an outer loop", () => {
  const text = `
    func $run(%x: i32) -> i32 {
      br outer(0)
    outer(%total: i32):
      br inner(0, %total)
    inner(%i: i32, %sum: i32):
      %more = i32.add %sum, %x
      %j = i32.add %i, 1
      %again = i32.lt_u %j, 3
      br_if %again, inner(%j, %more), latch
    latch:
      %low = i32.lt_u %more, 20
      br_if %low, outer(%more), done
    done:
      return %more
    }`;
  expect(lowered(text, [2])).toMatchInlineSnapshot(`
    "returned i32:24
    (local i32 i32), loop, const 0, set 2, loop, get 1, get 0, add, set 1, get 2, const 1, add, tee 2, const 3, lt_u, br_if 0, end, get 1, const 20, lt_u, br_if 0, end, get 1"
  `);
});

test("neither a parameter's local nor minus zero counts as zero", () => {
  const text = `
    func $run(%x: i32, %unused: f32) -> f32 {
      br loop(%x, -0.0)
    loop(%i: i32, %f: f32):
      %g = f32.mul %f, 2
      %j = i32.sub %i, 1
      br_if %j, loop(%j, %g), done
    done:
      return %g
    }`;
  expect(lowered(text, [[2, 5]])).toMatchInlineSnapshot(`
    "returned f32:-0
    f32.const -0x0p+0, set 1, loop, get 1, f32.const 0x1p+1, f32.mul, set 1, get 0, const 1, sub, tee 0, br_if 0, end, get 1"
  `);
});

test("parameters that swap are copied at once", () => {
  const text = `
    func $run(%x: i32, %y: i32) -> i32 {
      br loop(%x, %y, 3)
    loop(%a: i32, %b: i32, %n: i32):
      %m = i32.sub %n, 1
      br_if %m, loop(%b, %a, %m), done
    done:
      %r = i32.sub %a, %b
      return %r
    }`;
  expect(lowered(text, [[5, 1]])).toMatchInlineSnapshot(`
    "returned i32:4
    (local i32), const 3, set 2, loop, get 2, const 1, sub, tee 2, if, get 1, get 0, set 1, set 0, br 1, end, end, get 0, get 1, sub"
  `);
});

test("a reference that cannot be null crosses scopes in a local that can", () => {
  const text = `
    func $take(%f: (ref func)) -> (ref func) {
      return %f
    }
    func $run(%x: i32) -> i32 {
      %own = ref.func $take
      br_if %x, a, b
    a:
      %first = call $take, %own
      br loop(%first, %x)
    b:
      br loop(%own, 1)
    loop(%f: (ref func), %n: i32):
      %g = call $take, %f
      %m = i32.sub %n, 1
      br_if %m, loop(%g, %m), done
    done:
      %h = call $take, %f
      %r = ref.is_null %g
      return %r
    }`;
  expect(run(text, [0, 3], ["exnref"])).toEqual(["returned i32:0", "returned i32:0"]);
});
