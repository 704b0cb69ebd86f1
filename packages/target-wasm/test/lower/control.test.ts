import { expect, test } from "vitest";
import { lowered } from "./support.js";

const world = `func $log(i32) import "env" "log"`;

test("a triangle is an if, and falling through needs no scope", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      br_if %x, then, done
    then:
      call $log, 1
      br next
    next:
      call $log, 2
      br done
    done:
      return %x
    }`;
  expect(lowered(text, [0, 1])).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:1
    get 0, if, const 1, call 0, const 2, call 0, end, get 0"
  `);
});

test("a diamond hands its value on as the result of an if", () => {
  const text = `
    func $run(%x: i32) -> i32 {
      br_if %x, a, b
    a:
      %p = i32.mul %x, 3
      br done(%p)
    b:
      %q = i32.sub %x, 3
      br done(%q)
    done(%r: i32):
      %s = i32.add %r, 1
      return %s
    }`;
  expect(lowered(text, [0, 2])).toMatchInlineSnapshot(`
    "returned i32:-2; returned i32:7
    get 0, if (result i32), get 0, const 3, mul, else, get 0, const 3, sub, end, const 1, add"
  `);
});

test("the last scope has the function's results", () => {
  const text = `
    func $run(%x: i32) -> (i32, i64) {
      br_if %x, a, b
    a:
      return %x, 1
    b:
      return 2, 3
    }`;
  expect(lowered(text, [0, 7])).toMatchInlineSnapshot(`
    "returned i32:2 i64:3; returned i32:7 i64:1
    get 0, if (result i32 i64), get 0, i64.const 1, else, const 2, i64.const 3, end"
  `);
});

test("a block opens as late as it can, and never inside an expression", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      call $log, 0
      %a = i32.mul %x, %y
      %c = i32.gt_s %a, 5
      br_if %c, done, second
    second:
      br_if %y, done, work
    work:
      call $log, %a
      br done
    done:
      return %a
    }`;
  expect(
    lowered(text, [
      [3, 3],
      [1, 1],
      [1, 0],
    ]),
  ).toMatchInlineSnapshot(`
    "returned i32:9; returned i32:1; returned i32:0
    const 0, call 0, get 0, get 1, mul, tee 0, const 5, le_s, if, get 1, br_if 0, get 0, call 0, end, get 0"
  `);
});

test("a loop has two latches, and a break leaves two loops", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      br outer(%x)
    outer(%a: i32):
      br inner(%a)
    inner(%b: i32):
      %c = i32.add %b, 1
      %big = i32.gt_u %c, 9
      br_if %big, done, odd
    odd:
      %bit = i32.and %c, 1
      br_if %bit, inner(%c), even
    even:
      call $log, %c
      %two = i32.and %c, 2
      br_if %two, inner(%c), last
    last:
      call $log, 0
      br outer(%c)
    done:
      return %c
    }`;
  expect(lowered(text, [0, 20])).toMatchInlineSnapshot(`
    "returned i32:10; returned i32:21
    loop, get 0, const 1, add, tee 0, const 9, le_u, if, get 0, const 1, and, br_if 1, get 0, call 0, get 0, const 2, and, br_if 1, const 0, call 0, br 1, end, end, get 0"
  `);
});

test("an endless loop in a function with a result is valid", () => {
  const text = `
    func $run(%x: i32) -> i32 {
      br loop(%x)
    loop(%n: i32):
      %q = i32.div_u 1, %n
      %m = i32.sub %n, 1
      br loop(%m)
    }`;
  expect(lowered(text, [3])).toMatchInlineSnapshot(`
    "trapped: divide-by-zero
    loop (result i32), const 1, get 0, div_u, drop, get 0, const 1, sub, set 0, br 0, end"
  `);
});

test("a loop that starts the function keeps its entry", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      br loop(%x)
    loop(%n: i32):
      call $log, %n
      %m = i32.sub %n, 1
      br_if %m, loop(%m), done
    done:
      return 1
    }`;
  expect(lowered(text, [3])).toMatchInlineSnapshot(`
    "returned i32:1
    loop, get 0, call 0, get 0, const 1, sub, tee 0, br_if 0, end, const 1"
  `);
});

test("a block from outside a loop does not interrupt it", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      br_if %x, loop(%x), outside
    loop(%n: i32):
      %m = i32.sub %n, 1
      br_if %m, latch, done
    outside:
      call $log, 1
      br done
    latch:
      call $log, 2
      br loop(%m)
    done:
      call $log, 3
      return 0
    }`;
  expect(lowered(text, [0, 3])).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:0
    block, get 0, if, loop, get 0, const 1, sub, tee 0, eqz, br_if 2, const 2, call 0, br 0, end, end, const 1, call 0, end, const 3, call 0, const 0"
  `);
});

test("a table's targets may take different values", () => {
  const text = `
    func $run(%x: i32, %y: i32) -> i32 {
      br_table %x, one(%y), none, two(%y, 4), one(9)
    one(%a: i32):
      return %a
    none:
      return -1
    two(%b: i32, %c: i32):
      %d = i32.sub %b, %c
      return %d
    }`;
  expect(
    lowered(text, [
      [0, 6],
      [1, 6],
      [2, 6],
      [3, 6],
      [99, 6],
    ]),
  ).toMatchInlineSnapshot(`
    "returned i32:6; returned i32:-1; returned i32:2; returned i32:9; returned i32:9
    block, block, block, block, get 0, br_table 1 2 3 0, end, const 9, set 1, end, get 1, return, end, const -1, return, end, get 1, const 4, sub"
  `);
});

test("a table with one target still computes its value before its index", () => {
  const text = `
    func $run(%x: i32, %y: i32) -> i32 {
      %v = i32.div_u 8, %x
      %f = f32.convert_i32_s %y
      %i = i32.trunc_f32_u %f
      br_table %i, done(%v), done(%v)
    done(%r: i32):
      return %r
    }`;
  expect(
    lowered(text, [
      [0, -5],
      [2, -5],
      [2, 1],
    ]),
  ).toMatchInlineSnapshot(`
    "trapped: divide-by-zero; trapped: integer-overflow; returned i32:4
    const 8, get 0, div_u, set 0, get 1, f32.convert_i32_s, trunc_f32_u, drop, get 0"
  `);
});

test("the likely way comes first", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      br_if %x, rare, usual !weights(1, 99)
    rare:
      call $log, 1
      return 1
    usual:
      call $log, 2
      return 2
    }`;
  expect(lowered(text, [0, 1])).toMatchInlineSnapshot(`
    "returned i32:2; returned i32:1
    get 0, eqz, if (result i32), const 2, call 0, const 2, else, const 1, call 0, const 1, end"
  `);
});

test("a small second entry of a cycle is copied", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      br_if %x, a(%y), b(%y)
    a(%n: i32):
      call $log, 1
      br b(%n)
    b(%k: i32):
      %m = i32.sub %k, 1
      br_if %m, a(%m), done
    done:
      return 0
    }`;
  expect(
    lowered(text, [
      [0, 2],
      [1, 2],
    ]),
  ).toMatchInlineSnapshot(`
    "returned i32:0; returned i32:0
    get 0, if, const 1, call 0, end, loop, get 1, const 1, sub, tee 1, if, const 1, call 0, br 1, end, end, const 0"
  `);
});

test("an unreachable block is no entry of a cycle", () => {
  const text = `${world}
    func $run(%x: i32) -> i32 {
      br a(%x)
    dead:
      br b(1)
    a(%n: i32):
      call $log, 1
      br b(%n)
    b(%k: i32):
      %m = i32.sub %k, 1
      br_if %m, a(%m), done
    done:
      return 0
    }`;
  expect(lowered(text, [2])).toMatchInlineSnapshot(`
    "returned i32:0
    loop, const 1, call 0, get 0, const 1, sub, tee 0, br_if 0, end, const 0"
  `);
});

/** Blocks that each log too much to be copied, and go on to two others of their group or, when time is up, leave. */
function tangle(name, size, exit) {
  return Array.from({ length: size }, (_, at) => {
    const to = (step) => `${name}${(at + step) % size}(%${name}m${at})`;
    return `${name}${at}(%${name}n${at}: i32):
      ${`call $log, ${1000 + at}\n`.repeat(6)}
      %${name}m${at} = i32.sub %${name}n${at}, 1
      %${name}k${at} = i32.rem_u %${name}m${at}, 5
      br_table %${name}k${at}, ${exit}(%${name}m${at}), ${to(1)}, ${to(size - 1)}, ${to(1)}`;
  }).join("\n");
}

test("a dispatcher has a case for each true entry, and no code is copied", () => {
  const work = (mark) => `call $log, ${mark}\n`.repeat(6);
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      br_table %x, a(%y), b(%y), c(%y)
    a(%i: i32):
      ${work(1001)} br inside
    inside:
      ${work(1002)} br_if %x, b(%i), c(%i)
    b(%j: i32):
      ${work(1003)} br c(%j)
    c(%k: i32):
      ${work(1004)} %m = i32.sub %k, 1
      br_if %m, a(%m), done
    done:
      return 0
    }`;
  const code = lowered(
    text,
    [0, 1, 2].map((entry) => [entry, 3]),
  );
  expect(code.match(/call 0/g)).toHaveLength(24);
  expect(code.match(/loop/g)).toHaveLength(1);
  expect(code.match(/br_table( \d+)+/g).map((table) => table.split(" ").length - 1)).toEqual([3, 3]);
});

test("irreducible cycles may follow one another inside a loop", () => {
  const text = `${world}
    func $run(%x: i32, %y: i32) -> i32 {
      br top(%y)
    top(%n: i32):
      br_table %x, p0(%n), p1(%n), p2(%n)
    ${tangle("p", 4, "middle")}
    middle(%k: i32):
      br_table %x, q2(%k), q0(%k)
    ${tangle("q", 3, "latch")}
    latch(%m: i32):
      %more = i32.gt_s %m, 20
      br_if %more, top(%m), done
    done:
      return %m
    }`;
  const code = lowered(
    text,
    [0, 1, 2].map((entry) => [entry, 54]),
  );
  expect(code).toMatch(/^returned i32:15;/);
  expect(code.match(/call 0/g)).toHaveLength(42);
});
