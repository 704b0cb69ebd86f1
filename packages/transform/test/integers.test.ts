// The algebra, the expander and the guard builder check each other: what they say is turned into code and run.
import { conditions, induction, loops, Polynomial, sweep } from "@reknit/analysis";
import { Interpreter } from "@reknit/interpreter";
import { constantOf, parseModule, verifyFunction } from "@reknit/ir-core";
import { Expander, emitGuard } from "@reknit/transform";
import fc from "fast-check";
import { expect, test } from "vitest";

function build(params: string, results: string, body: string) {
  const module = parseModule(`memory $m 1\nexport "f" func $f\nfunc $f(${params}) -> (${results}) {\n${body}\n}`);
  const fn = module.functions[0].body;
  const values = fn
    .blocks()
    .flatMap((block) => [...block.params, ...block.instructions().flatMap((each) => each.results)]);
  const named = (name: string) => values.find((value) => value.name === name);
  const exit = fn.blocks().find((block) => block.terminator.op.name === "return").terminator;
  const run = (args: bigint[]) => {
    verifyFunction(fn);
    const interpreter = new Interpreter();
    const typed = args.map((arg, index) => constantOf(fn.entry.params[index].type, arg));
    const outcome = interpreter.call(interpreter.instantiate(module).exports.get("f"), typed, 20_000);
    return outcome.kind === "returned" ? outcome.values.map(({ value }) => BigInt(value)) : undefined;
  };
  return { fn, named, exit, run, integers: fn.get(induction) };
}

const edgy = (width: number) =>
  fc
    .oneof(
      fc.bigInt(-9n, 40n),
      fc.tuple(fc.integer({ min: 0, max: width }), fc.bigInt(-5n, 5n)).map(([bit, off]) => (1n << BigInt(bit)) + off),
      fc.integer({ min: 0, max: width }).map((bit) => -(1n << BigInt(bit))),
      fc.constant((1n << BigInt(width - 1)) - 4n),
    )
    .map((value) => BigInt.asIntN(width, value));

const WIDTHS = [32, 64];
const BINARY = ["add", "sub", "mul", "and", "or", "xor", "shl", "shr_u", "shr_s"];
const DIVISIONS = ["div_u", "div_s", "rem_u", "rem_s"];
const RELATIONS = ["ne", "eq", "lt_s", "lt_u", "le_s", "le_u", "gt_s", "gt_u", "ge_s", "ge_u"];

function program(width: number) {
  const type = `i${width}`;
  const step = fc.tuple(
    fc.constantFrom(...BINARY, ...DIVISIONS, "narrow", "extend"),
    fc.nat(3),
    fc.oneof(fc.nat(3), edgy(width)),
  );
  return fc.array(step, { minLength: 1, maxLength: 7 }).map((steps) => {
    const lines = steps.map(([op, left, right], index) => {
      const pick = (back: number) => `%v${Math.max(0, index + 1 - back)}`;
      const result = `%v${index + 2}`;
      if (op === "narrow") return `${result} = ${type}.extend${left % 2 ? 8 : 16}_s ${pick(left)}`;
      if (op === "extend" && width === 64)
        return `%t${index} = i32.wrap_i64 ${pick(0)}\n${result} = i64.extend_i32_${"su"[left % 2]} %t${index}`;
      if (op === "extend")
        return `%t${index} = i64.extend_i32_s ${pick(0)}\n%u${index} = i64.shr_u %t${index}, ${left * 9}\n${result} = i32.wrap_i64 %u${index}`;
      if (DIVISIONS.includes(op)) return `${result} = ${type}.${op} ${pick(left)}, ${(BigInt(right) & 15n) + 1n}`;
      return `${result} = ${type}.${op} ${pick(left)}, ${typeof right === "bigint" ? right : pick(right)}`;
    });
    return { text: lines.join("\n"), last: `v${steps.length + 1}` };
  });
}

const inputs = (width: number, count: number) =>
  fc.array(fc.array(edgy(width), { minLength: count, maxLength: count }), { minLength: 6, maxLength: 6 });

test.each(WIDTHS)("the polynomial of an i%i expands to the same value, under any dominating test", (width) => {
  const type = `i${width}`;
  const tests = fc.tuple(fc.constantFrom(...RELATIONS), fc.nat(2), edgy(width));
  fc.assert(
    fc.property(program(width), tests, inputs(width, 2), ({ text, last }, [relation, subject, limit], cases) => {
      const body = `${text}\n%c = ${type}.${relation} %v${subject}, ${limit}\nbr_if %c, yes, no\nyes:\nreturn %${last}, %${last}\nno:\nunreachable`;
      const { fn, named, exit, run, integers } = build(`%v0: ${type}, %v1: ${type}`, `${type}, ${type}`, body);
      const polynomial = integers.factsAt(exit.block).simplify(integers.of(named(last)));
      fn.setArg(exit, 1, new Expander(fn.before(exit)).expand(polynomial, type));
      for (const results of [...cases, [limit, limit], [limit + 1n, limit - 1n]].map(run))
        expect(results?.[1]).toBe(results?.[0]);
    }),
    { numRuns: 600 },
  );
});

test("different spellings of one number have one polynomial", () => {
  const { named, exit, integers } = build(
    "%n: i32, %j: i32",
    "i32",
    `%not = i32.xor %n, -1
    %neg = i32.sub -1, %n
    %times4 = i32.shl %n, 2
    %or = i32.or %times4, 3
    %add = i32.add %times4, 3
    %down = i32.shr_u %n, 2
    %up = i32.shl %down, 2
    %masked = i32.and %n, -4
    %main = i32.and %n, 0x7ffffffc
    %rest = i32.and %n, 3
    %whole = i32.add %main, %rest
    %odd = i32.or %n, 1
    %next = i32.add %n, 1
    %positive = i32.gt_s %n, 0
    br_if %positive, yes, no
    yes:
    return 0
    no:
    unreachable`,
  );
  const same = (a: string, b: string) => integers.of(named(a)).equals(integers.of(named(b)));
  expect([same("not", "neg"), same("or", "add"), same("up", "masked")]).toEqual([true, true, true]);
  expect([same("odd", "next"), same("whole", "n")]).toEqual([false, false]);
  expect(integers.factsAt(exit.block).simplify(integers.of(named("whole"))).key).toBe(integers.of(named("n")).key);
});

test.each(WIDTHS)(
  "an i%i loop takes as many back edges as its count says, whenever the count claims to hold",
  (width) => {
    const type = `i${width}`;
    let confirmed = 0;
    const step = fc.oneof(fc.constantFrom("1", "-1", "2", "-4", "3", "%s"), edgy(width).map(String));
    const near = fc.tuple(edgy(width), fc.bigInt(-30n, 30n), fc.bigInt(-3n, 6n)).map(([a, gap, s]) => [a, a + gap, s]);
    const cases = fc.array(near, { minLength: 6, maxLength: 6 });
    fc.assert(
      fc.property(
        fc.constantFrom(...RELATIONS),
        step,
        fc.constantFrom("%i", "%next"),
        fc.constantFrom("%b", "%end"),
        fc.boolean(),
        cases,
        (relation, by, tested, limit, stays, list) => {
          const edges = ["loop(%next, %more)", "done"];
          const { fn, exit, run, integers, named } = build(
            `%a: ${type}, %b: ${type}, %s: ${type}`,
            `i32, i32, i32, ${type}, ${type}`,
            `%rows = ${type}.and %b, 7
        %span = ${type}.mul %rows, %s
        %end = ${type}.add %a, %span
        br loop(%a, 0)
        loop(%i: ${type}, %taken: i32):
        %next = ${type}.add %i, ${by}
        %more = i32.add %taken, 1
        %c = ${type}.${relation} ${tested}, ${limit}
        br_if %c, ${stays ? edges : edges.toReversed()}
        done:
        return %taken, 0, 0, %next, %next`,
          );
          const count = integers.exitCount(fn.get(loops).roots[0].exits[0]);
          if (count === undefined) return;
          const final = integers.at(named("next"), exit.block);
          const cursor = fn.before(exit);
          fn.setArg(exit, 1, emitGuard(cursor, count.when));
          fn.setArg(exit, 2, new Expander(cursor).expand(count.backEdges, "i32"));
          fn.setArg(exit, 4, new Expander(cursor).expand(final, type));
          for (const results of list.map(run)) {
            expect(results?.[4]).toBe(results?.[3]);
            if (results?.[1] !== 1n) continue;
            expect(results[2]).toBe(results[0]);
            confirmed++;
          }
        },
      ),
      { numRuns: 500 },
    );
    expect(confirmed).toBeGreaterThan(20);
  },
);

test.each(WIDTHS)(
  "a guard over i%i values never passes a false condition, and passes a true one of modest size",
  (width) => {
    const term = fc.tuple(edgy(32), fc.array(fc.nat(2), { maxLength: 3 }));
    const part = fc.tuple(
      fc.array(term, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("atLeast", "equal"),
      fc.boolean(),
    );
    const types = ["a", "b", "c"].map((name) => `%${name}: i${width}`).join(", ");
    fc.assert(
      fc.property(
        fc.array(part, { minLength: 1, maxLength: 3 }),
        fc.boolean(),
        inputs(width, 3),
        (parts, isAll, cases) => {
          const { fn, exit, run } = build(types, "i32", "return 0");
          const atoms = fn.entry.params.map((param) => Polynomial.value(param));
          const made = parts.map(([terms, relation, negated]) => {
            const sum = terms.reduce(
              (all, [by, factors]) => all.plus(factors.reduce((p, f) => p.times(atoms[f]), Polynomial.from(by))),
              Polynomial.zero,
            );
            return negated ? conditions.not(conditions[relation](sum, 0)) : conditions[relation](sum, 0);
          });
          fn.setArg(exit, 0, emitGuard(fn.before(exit), isAll ? conditions.all(made) : conditions.any(made)));
          for (const args of cases) {
            const truths = parts.map(([terms, relation, negated]) => {
              const sum = terms.reduce((all, [by, factors]) => all + factors.reduce((p, f) => p * args[f], by), 0n);
              return (relation === "equal" ? sum === 0n : sum >= 0n) !== negated;
            });
            const truth = isAll ? truths.every(Boolean) : truths.some(Boolean);
            const [answer] = run(args);
            if (!truth || args.every((arg) => arg > -64n && arg < 64n)) expect(answer).toBe(truth ? 1n : 0n);
          }
        },
      ),
      { numRuns: 300 },
    );
  },
);

test("a pointer that runs on through an inner loop is swept into one bounds check", () => {
  const { fn, named, exit, run, integers } = build(
    "%base: i32, %rows: i32, %cols: i32",
    "i32",
    `br outer(%base, %rows)
    outer(%row: i32, %left: i32):
    br inner(%row, %cols)
    inner(%p: i32, %n: i32):
    %q = i32.add %p, 4
    %m = i32.sub %n, 1
    br_if %m, inner(%q, %m), latch
    latch:
    %fewer = i32.sub %left, 1
    br_if %fewer, outer(%q, %fewer), done
    done:
    return 0`,
  );
  const spans = fn
    .get(loops)
    .outermostFirst()
    .map((loop) => ({ loop, first: Polynomial.zero, last: integers.exitCount(loop.exits[0]).backEdges }));
  const start = integers.of(named("p")).bits(32, false);
  const inBounds = conditions.inBounds({ memory: fn.module.memories[0], start, end: start.plus(4) });
  fn.setArg(exit, 0, emitGuard(fn.before(exit), sweep.always(inBounds, spans)));
  expect([65536n - 48n, 65536n - 47n, -4n].map((base) => run([base, 3n, 4n])[0])).toEqual([1n, 0n, 0n]);
});

test("a chain of 50,000 operations needs no deep recursion", () => {
  const lines = Array.from({ length: 50_000 }, (_, index) => `%v${index + 1} = i32.add %v${index}, 3`);
  const { named, integers } = build("%v0: i32", "i32", `${lines.join("\n")}\nreturn %v50000`);
  expect(integers.of(named("v50000")).minus(integers.of(named("v0"))).constant).toBe(150_000n);
});
