// Faults that this pass has had.
import { expect, test } from "vitest";
import { A, AT, B, COLUMNS, check, compileCases, END, ROWS } from "./harness.js";

const [bothArms, watched, conditional, reread, emptyMiddle, zeros, factors] = await compileCases([
  {
    code: `${COLUMNS} {
      let sum = 0;
      ${ROWS} sum += get(a, ${AT});
      if (sum > 0) { ${ROWS} set(a, ${AT}, 7); sum = 0; } else set(b, j, 99);
      set(b, j + 500, sum);
    }`,
  },
  {
    code: `${COLUMNS} ${ROWS} { let old = load<i32>(${A + 8}); set(a, ${AT}, 7); s += i32(load<i32>(${A + 8}) != old); }`,
  },
  { code: `${COLUMNS} if (get(b, j) > 0) ${ROWS} set(a, ${AT}, i)` },
  { code: `${COLUMNS} { let x = get(b, j); ${ROWS} set(a, ${AT}, x + i); }` },
  { code: `${COLUMNS} for (let k = 0; k < b >> 12; k++) ${ROWS} s += get(a, i * 16 + j + k)` },
  {
    code: `let m: f32 = -1; memory.fill(a, 0xbf, 1024); setFloat(a, 1, 0); setFloat(a, cols, -0.0);
      ${COLUMNS} ${ROWS} { let x = getFloat(a, ${AT}); m = select(x, m, x > m); }
      s = reinterpret<i32>(m)`,
  },
  {
    code: `for (let i = 1; i < cols; i++) {
      for (let j = 1; j < i; j++) {
        let x = get(a, ${AT}), k = 0;
        do set(a, ${AT}, (x -= get(a, i * cols + k) * get(a, k * cols + j))); while (++k < j);
        set(a, ${AT}, x ^ get(a, j * cols + j));
      }
      for (let j = i; j < cols; j++)
        for (let k = 0; k < i; k++) set(a, ${AT}, get(a, ${AT}) - get(a, i * cols + k) * get(a, k * cols + j));
    }`,
  },
]);

/** A nest over constant rows, with text for the inner body and for what follows the inner loop. */
const nest = ({ declarations = "", inside, after = "", last = "" }) => `
memory $memory 1
export "memory" memory $memory
export "run" func $run
${declarations}
func $run(%a: i32, %b: i32, %rows: i32, %cols: i32) {
  br column(0)
column(%j: i32):
  %x = i32.shl %j, 2
  br row(0, 0)
row(%i: i32, %sum: i32):
  %y = i32.shl %i, 8
  %at = i32.add %x, %y
  %word = i32.load %at
  %more = i32.add %sum, %word
  ${inside}
  %below = i32.add %i, 1
  %down = i32.lt_s %below, %rows
  br_if %down, row(%below, %more), next
next:
  ${after}
  %right = i32.add %j, 1
  %across = i32.lt_s %right, %cols
  br_if %across, column(%right), done
done:
  ${last}
  return
}`;

test.each([0, 16])("an arm that overwrites the tested value does not start the other, with strip=%i", async (strip) => {
  const options = { force: true, strip };
  for (const fill of ["random", "small"])
    expect((await check({ ...bothArms, options, fill, args: [[A, B, 9, 21]] })).guards.fast).toBe(true);
});

test("two loads that were merged still have to miss the stores once they are dead", async () => {
  expect((await check({ ...watched, args: [[B, 0, 9, 7]] })).guards).toEqual({ fast: true, fallback: false });
  const { guards, outcomes } = await check({ ...watched, args: [[A, 0, 9, 7]] });
  expect(guards).toEqual({ fast: false, fallback: true });
  expect(outcomes[0].values).toEqual([{ type: "i32", value: 1 }]);
});

test("a test that skips whole columns is not repeated for each element", async () => {
  expect((await check({ ...conditional, fires: false })).codes).toEqual(["conditional-loop"]);
  expect((await check({ ...conditional, options: { force: true } })).guards.fast).toBe(true);
});

test("a value that is read once from a shared memory is not read again", async () => {
  const { codes } = await check({ ...reread, edit: (rir) => rir.replace(/^(memory \S+ 1).*/m, "$1 1 shared") });
  expect(codes).toContain("strips");
  expect(codes).not.toContain("reloaded");
});

test("a sum can wait where one lane of a vector will be stored", async () => {
  const after = "%lanes = i32x4.splat %more\n v128.store32_lane offset=30000 lane=3 %x, %lanes";
  const { codes } = await check({ rir: nest({ inside: "", after }), args: [[A, B, 9, 7]] });
  expect(codes).toContain("accumulator-in-memory");
});

test("a reference that cannot be null is not kept in a new local", async () => {
  const rir = nest({
    declarations: 'global $chosen mut funcref = ref.null func\nfunc $other() {\n return\n}\nexport "other" func $other',
    inside: `i32.store %at, 7
      %first = ref.func $run
      %second = ref.func $other
      %choice = select_typed (ref func), %first, %second, %word`,
    last: "global.set $chosen, %choice",
  });
  expect((await check({ rir, args: [[A, B, 9, 7]], fires: false })).codes).toEqual(["no-place-for-value"]);
});

test("a block that leads only to calls is not taken for the loop's end", async () => {
  const rir = `
memory $memory 1
func $log(i32) import "env" "log"
export "memory" memory $memory
export "run" func $run
func $run(%limit: i32, %flag: i32, %rows: i32, %cols: i32) {
  br column(0)
column(%j: i32):
  %isLast = i32.ge_s %j, %cols
  br_if %isLast, rare, second
second:
  %isOver = i32.ge_s %j, %limit
  br_if %isOver, rare, row(0)
row(%i: i32):
  %y = i32.shl %i, 8
  %at = i32.add %y, %j
  i32.store8 %at, 7
  %below = i32.add %i, 1
  %down = i32.lt_s %below, %rows
  br_if %down, row(%below), next
rare:
  br_if %flag, one, two
one:
  call $log, 1
  br logged
two:
  call $log, 2
  br logged
logged:
  %isDone = i32.ge_s %j, 40
  br_if %isDone, done, next
next:
  %right = i32.add %j, 1
  br column(%right)
done:
  return
}`;
  expect((await check({ rir, args: [[30, 1, 20, 20]], fires: false })).codes).toEqual(["call"]);
});

test("a value that only a ruled-out exit passes on is not fetched", async () => {
  const rir = `
memory $memory 1
export "memory" memory $memory
export "run" func $run
func $run(%count: i32, %b: i32, %rows: i32, %cols: i32) {
  br column(0)
column(%j: i32):
  %x = i32.shl %j, 2
  %isEntered = i32.gt_s %count, %j
  br_if %isEntered, scan(0), other
scan(%i: i32):
  %y = i32.shl %i, 8
  %at = i32.add %x, %y
  %word = i32.load %at
  %isFar = i32.gt_s %i, 1000
  br_if %isFar, join(%word), copy
copy:
  i32.store offset=8192 %at, %word
  %below = i32.add %i, 1
  %down = i32.lt_s %below, %count
  br_if %down, scan(%below), other
other:
  %own = i32.load offset=20000 %x
  br_if %own, join(%own), join(9)
join(%chosen: i32):
  i32.store offset=21000 %x, %chosen
  br fill(0)
fill(%k: i32):
  %row = i32.shl %k, 8
  %to = i32.add %x, %row
  i32.store offset=30000 %to, %j
  %further = i32.add %k, 1
  %more = i32.lt_s %further, %rows
  br_if %more, fill(%further), next
next:
  %right = i32.add %j, 1
  %across = i32.lt_s %right, %cols
  br_if %across, column(%right), done
done:
  return
}`;
  const { codes, guards } = await check({ rir, args: [-100, 0, 9].map((count) => [count, 0, 20, 20]) });
  expect(codes).not.toContain("reloaded");
  expect(guards.fast).toBe(true);
});

/** An inner loop that sets one byte of each row, and ends at `next`. */
const FILL = `
row(%i: i32):
  %y = i32.shl %i, 8
  %x = i32.add %a, %j
  %at = i32.add %y, %x
  i32.store8 %at, %i
  %below = i32.add %i, 1
  %down = i32.lt_s %below, %rows
  br_if %down, row(%below), next`;

const withFatalCall = (body) => `
memory $memory 1
func $log(i32) import "env" "log"
export "memory" memory $memory
export "run" func $run
func $dieIf(%isFatal: i32) {
  br_if %isFatal, die, live
die:
  unreachable
live:
  return
}
func $run(%a: i32, %flag: i32, %rows: i32, %cols: i32) {
${body}
done:
  return
}`;

test("a loop that inlining leaves without a way back does not start twice", async () => {
  const rir = withFatalCall(`
  br pass(0)
pass(%k: i32):
  %runs = i32.load8_u %k
  %oneMore = i32.add %runs, 1
  i32.store8 %k, %oneMore
  br column(0)
column(%j: i32):
  br row(0)
${FILL}
next:
  %right = i32.add %j, 1
  %across = i32.lt_s %right, %cols
  br_if %across, column(%right), last
last:
  br_if %flag, done, fatal
fatal:
  call $dieIf, 1
  %later = i32.add %k, 1
  br pass(%later)`);
  const { codes, guards } = await check({
    rir,
    options: { force: true },
    args: [A, END - 300].map((a) => [a, 1, 9, 7]),
  });
  expect(codes).toContain("irregular-flow");
  expect(guards.fast).toBe(true);
});

test("a detour that inlining leaves behind the nest is still taken", async () => {
  const rir = withFatalCall(`
  br column(0)
column(%j: i32):
  %isLast = i32.ge_s %j, %cols
  br_if %isLast, rare, second
second:
  %isOver = i32.ge_s %j, 1000
  br_if %isOver, rare, row(0)
${FILL}
rare:
  br_if %flag, log, logged
log:
  call $log, 1
  br logged
logged:
  br_if %rows, done, fatal
fatal:
  call $dieIf, 1
  br next
next:
  %right = i32.add %j, 1
  br column(%right)`);
  // The call of the host is compared too.
  const { codes, guards } = await check({ rir, args: [[A, 1, 9, 7]] });
  expect(codes).toContain("between-calls");
  expect(guards.fast).toBe(true);
});

test.each([
  ["a store that is left out", "i32.store 100, %p", "i32.load8_u 100", "", true],
  [
    "a place that is now a variable",
    "%old = i32.load 101\n %new = i32.add %old, %p\n i32.store 101, %new",
    "i32.load 100",
    "i32.store8 100, 0",
    false,
  ],
])("the first test of a nest does not read past %s", async (_, write, read, later, fires) => {
  const rir = `
memory $memory 1
export "memory" memory $memory
export "run" func $run
func $run(%a: i32, %p: i32, %rows: i32, %cols: i32) -> i32 {
  br column(0, 0, 1)
column(%j: i32, %kept: i32, %isFirst: i32):
  ${write}
  %seen = ${read}
  %first = select %seen, %kept, %isFirst
  %isLast = i32.ge_s %j, %cols
  br_if %isLast, done, row(0)
${FILL}
next:
  ${later}
  %right = i32.add %j, 1
  br column(%right, %first, 0)
done:
  return %first
}`;
  const { codes, guards } = await check({ rir, args: [[A, 7, 20, 20]], fires });
  expect(codes).toContain(fires ? "stores-sunk" : "dependence");
  expect(guards.fast).toBe(fires);
});

test("a loop that moves outward is skipped if one that was around it is empty", async () => {
  const args = [
    [A, 0, 500, 300],
    [A, 2 << 12, 9, 7],
  ];
  expect((await check({ ...emptyMiddle, args, fuel: 20_000 })).guards.fast).toBe(true);
});

test("a pure call that the original skips is not made ahead of the nest", async () => {
  const tree = Array.from(
    { length: 20 },
    (_, depth) => `func $tree${depth}(%x: i32) -> i32 {
  %left = ${depth === 0 ? "i32.add %x, 1" : `call $tree${depth - 1}, %x`}
  %right = ${depth === 0 ? "i32.mul %left, 3" : `call $tree${depth - 1}, %left`}
  return %right
}`,
  );
  const inside = `%isRare = i32.eq %word, 99
  br_if %isRare, rare, usual(%i)
rare:
  %slow = call $tree19, %b
  br usual(%slow)
usual(%value: i32):
  i32.store %at, %value`;
  const rir = nest({ declarations: tree.join("\n"), inside });
  expect((await check({ rir, args: [[A, B, 9, 7]], fuel: 5000 })).guards.fast).toBe(true);
});

test("the size of a shared memory is an atomic, and stays in its place", async () => {
  const rir = nest({ inside: "%pages = memory.size\n i32.store %at, %pages" });
  const args = [[A, B, 9, 7]];
  await check({ rir, args });
  const shared = rir.replace("$memory 1", "$memory 1 1 shared");
  expect((await check({ rir: shared, args, fires: false })).codes).toEqual(["side-effect"]);
});

test("a maximum by comparison keeps its order where it might meet both zeros", async () => {
  const { codes, outcomes } = await check({ ...zeros, args: [[A, B, 9, 7]], fires: false });
  expect(codes).toEqual(["carried-value"]);
  expect(outcomes[0].values).toEqual([{ type: "i32", value: -(2 ** 31) }]);
});

test("a loop that keeps its order keeps its sum in a local, while its neighbour is reordered", async () => {
  const { codes, guards, rir } = await check({ ...factors, args: [[A, B, 0, 12]] });
  expect(codes).toContain("interchanged");
  // Each inner loop of the original stores.
  const innerLoops = rir.match(/^(\w+)\(.*:\n(?: {2}.*\n)*? {2}br_if \S+ \1\(/gm);
  expect(innerLoops.filter((loop) => loop.includes("i32.mul") && !loop.includes("store"))).toHaveLength(1);
  expect(guards.fast).toBe(true);
});

test("a nest whose work is all dead is left alone", async () => {
  const { codes } = await check({
    rir: nest({ inside: "" }),
    options: { force: true },
    args: [[A, B, 9, 7]],
    fires: false,
  });
  expect(codes).toEqual(["not-profitable"]);
});
