import { testPass } from "@reknit/fuzz";
import reroll from "@reknit/pass-loop-reroll";

export const END = 65536;

export const each = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("\n");

/** A module whose `run` takes two pointers and a count. In the body, `|` ends a line too. */
export const program = (body, memory = "1 100") => `
memory $memory ${memory}
func $log(i32) import "env" "log"
export "memory" memory $memory
export "run" func $run
func $run(%a: i32, %b: i32, %n: i32) -> i32 {
entry:
${body.replaceAll("|", "\n")}
}`;

/**
 * One copy of a body, in which `%i` is the index, `%p` and `%q` point to its word of each array, `%s` is the running
 * value and `%t#` the next one, if there is one. `#` makes a name the copy's own.
 */
function copyOf(body, id, index, offset, running) {
  const text = `%i# = i32.add ${index}, ${offset} | %o# = i32.shl %i#, 2 | %p# = i32.add %a, %o# | %q# = i32.add %b, %o#
    ${(typeof body === "string" ? body : body(offset)).replace(/%[ipq]\b(?!#)/g, "$&#").replace(/%s\b(?!#)/g, running)}`;
  return { text: text.replaceAll("#", id), running: text.includes("%t#") ? `%t${id}` : running };
}

/** Copies one after another, and the running value after them. */
export function copiesOf(body, count, name, index = "0", first = "1") {
  let running = first;
  const text = each(count, (offset) => {
    const copy = copyOf(body, `${name}${offset}`, index, offset, running);
    ({ running } = copy);
    return copy.text;
  });
  return { text, running };
}

export function straight(body, count) {
  const { text, running } = copiesOf(body, count, "_", "0", "%n");
  return `${text} | return ${running}`;
}

/** The block `name(index, running)`, which runs `trips` iterations, `copies` at a time, and goes on to `next`. */
export function piece(name, body, copies, trips, next) {
  const { text, running } = copiesOf(body, copies, name, `%${name}_i`, `%${name}_s`);
  return `${name}(%${name}_from: i32, %${name}_first: i32):
    br_if ${trips}, ${name}_loop(%${name}_from, %${name}_first, ${trips}), ${next}(%${name}_from, %${name}_first)
  ${name}_loop(%${name}_i: i32, %${name}_s: i32, %${name}_left: i32):
    ${text}
    %${name}_j = i32.add %${name}_i, ${copies} | %${name}_less = i32.sub %${name}_left, ${copies}
    br_if %${name}_less, ${name}_loop(%${name}_j, ${running}, %${name}_less), ${next}(%${name}_j, ${running})`;
}

/** The pieces, of which the first is `one`, for a positive `%n`. `%rest` and `%whole` divide it by four. */
export const forPositive = (pieces, result = "%total") => `
  %rest = i32.and %n, 3 | %whole = i32.and %n, 0x7ffffffc | %positive = i32.gt_s %n, 0
  br_if %positive, one(0, 1), done(0, 1)
  ${pieces.join("\n")}
done(%index: i32, %total: i32):
  return ${result}`;

/** Four copies and a remainder loop, as clang unrolls. */
export const unrolled = (body, result, remainder = body) =>
  forPositive([piece("one", body, 4, "%whole", "two"), piece("two", remainder, 1, "%rest", "done")], result);

/** Every remainder, with arrays apart, overlapping, running off the memory's end, and wrapping around to its start. */
export const usualCalls = [
  ...[-1, 0, 1, 2, 3, 4, 5, 8, 11].map((n) => [1024, 2048, n]),
  ...[-4, 0, 4, 9].map((gap) => [1024 + gap, 1024, 10]),
  ...[2, 4, 12, 22, 36].flatMap((room) => [
    [END - room, 1024, 10],
    [1024, END - room, 10],
  ]),
  ...[-4, -12].flatMap((below) => [
    [below, 1024, 10],
    [1024, below, 10],
  ]),
];

/** Runs the pass, executes before and after, and gives the remarks' codes and the number of each operator. */
export async function check(body, { args = usualCalls, options = {}, memory, ...rest } = {}) {
  const calls = args.map((list) => ({ name: "run", args: list }));
  const test = { rir: program(body, memory), calls, fill: "random", checks: ["wasmtime"], ...rest };
  const { rir, remarks, outcomes } = await testPass(reroll(options), test);
  const count = (operator) => rir.split(new RegExp(`\\s${operator}\\s`)).length - 1;
  return { codes: remarks.map(({ code }) => code), count, outcomes };
}
