import { testPass } from "@reknit/fuzz";
import simplify from "@reknit/pass-simplify";
import { expect, test } from "vitest";

/** `%a` and `%b` are one struct if `%x` is 1, and `%b` is null if it is 0. */
const program = (body) => `
type open struct (mut i32, i32, mut i8)
type sub=0 struct (mut i32, i32, mut i8, mut i32)
export "run" func $run
func $run(%x: i32) -> i32 {
  %a = struct.new type=1, 1, %x, 3, 4
  %other = struct.new_default type=0
  %null = ref.null none
  %one = i32.add 0, 1
  %same = i32.eq %x, %one
  %either = select_typed (ref 0), %a, %other, %same
  %b = select_typed (ref null 0), %either, %null, %x
  ${body.split(" | ").join("\n")}
}`;

const read = (name, struct, field = 0, type = 0) => `%${name} = struct.get type=${type} field=${field}, %${struct}`;
const write = (struct, value, field = 0, type = 0) => `struct.set type=${type} field=${field}, %${struct}, ${value}`;
const sum = "%sum = i32.add %p, %q | return %sum";

test.each([
  ["a field is read once", `${read("p", "b")} | ${read("q", "b")} | ${sum}`, "struct.get", 1],
  [
    "a write through another type of the same struct is seen",
    `${read("p", "b")} | ${write("a", 9, 0, 1)} | ${read("q", "b")} | ${sum}`,
    "struct.get",
    2,
  ],
  [
    "a write of another field is passed",
    `${read("p", "b")} | ${write("a", 9, 3, 1)} | ${read("q", "b")} | ${sum}`,
    "struct.get",
    1,
  ],
  [
    "an immutable field outlasts any write",
    `${read("p", "b", 1)} | ${write("a", 9, 2)} | ${read("q", "b", 1)} | ${sum}`,
    "struct.get",
    1,
  ],
  ["a new struct's immutable field is known", `${read("p", "a", 1)} | return %p`, "struct.get", 0],
  [
    "a packed field loses its high bits",
    `${write("a", 300, 2)} | %p = struct.get_u type=0 field=2, %a | return %p`,
    "struct.get",
    1,
  ],
  ["an unused read keeps its null check", `${read("p", "b")} | ${read("q", "a")} | return 0`, "struct.get", 1],
  ["an overwritten write goes", `${write("a", 7)} | ${write("a", 8)} | ${read("p", "b")} | return %p`, "struct.set", 1],
  [
    "like allocations stay apart",
    "%c = struct.new_default type=0 | %p = ref.eq %c, %other | return %p",
    "struct.new_default",
    2,
  ],
  ["unused allocations go", "return 0", "struct.new", 0],
  [
    "a cast to a supertype goes",
    `%c = ref.cast 0, %a | %d = ref.cast 1, %b | ${read("p", "c")} | return %p`,
    "ref.cast",
    1,
  ],
  [
    "types decide tests",
    "%p = ref.test i31, %b | %q = ref.test_null i31, %b | %r = ref.test 1, %other | %s = i32.add %p, %q | %t = i32.add %s, %r | return %t",
    "ref.test",
    1,
  ],
])("%s", async (_, body, operator, left) => {
  const calls = [0, 1, 2].map((x) => ({ name: "run", args: [x] }));
  const { rir } = await testPass(simplify({ minGain: 0 }), {
    rir: program(body),
    calls,
    checks: ["wasmtime"],
  });
  expect(rir.split(operator).length - 1).toBe(left);
});

test("an unused array that is too large still traps", async () => {
  const rir = program("%huge = array.new_default type=2, -1 | return 0").replace("export", "type array mut i8\nexport");
  const calls = [{ name: "run", args: [1] }];
  const { outcomes } = await testPass(simplify({ minGain: 0 }), { rir, calls, checks: ["wasmtime"] });
  expect(outcomes).toMatchObject([{ trap: "allocation-too-large" }]);
});
