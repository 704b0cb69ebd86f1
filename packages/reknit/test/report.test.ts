import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { columns, fromRoot, project } from "./command-line.ts";

/** What the page is given. The release tests look at the page itself. */
function reportOf({ reknit, read }, ...args) {
  const { status, stderr } = reknit("opt", ...args, "-o", "out.wasm", "--report", "report.html");
  expect(status, stderr).toBe(0);
  const data = JSON.parse(/id="data">(.*?)<\/script>/.exec(read("report.html"))[1]);
  return { ...data, stderr, rowsIn: (section) => data.rows.filter((row) => row.section === section) };
}

test("all that a pass says of one nest is one row, and watching changes nothing", () => {
  const folder = project({ "in.wasm": columns });
  const { rowsIn, basis } = reportOf(folder, "in.wasm", "--passes", "loop-interchange");
  folder.reknit("opt", "in.wasm", "--passes", "loop-interchange", "-o", "plain.wasm", "--remarks", "remarks.json");
  expect(folder.read("out.wasm").equals(folder.read("plain.wasm"))).toBe(true);

  const applied = JSON.parse(folder.read("remarks.json")).remarks.filter(({ kind }) => kind === "applied");
  const rows = rowsIn("changes");
  expect(rows.length).toBe(new Set(applied.map(({ offset }) => offset)).size);
  expect(rows.length).toBeLessThan(applied.length);
  const said = rows.flatMap(({ findings }) => findings.flatMap(({ text, details }) => [text, ...details]));
  expect(said.sort()).toEqual(applied.map(({ message }) => message).sort());
  expect(basis).toBe("guess");
});

test("rows have source lines, and know the user's own files", () => {
  const input = readFileSync(fromRoot("packages/debug-info/test/compiled/dwarf-5.wasm"));
  const { rowsIn } = reportOf(project({ "in.wasm": input, "sum.c": "" }), "in.wasm");
  expect(rowsIn("changes")).toContainEqual(expect.objectContaining({ places: ["sum.c:10"], isLocal: true }));
});

const counting = (name, calls, [first, second]) => `func $"${name}"(%n: i32) !count(${calls}) {
entry:
  br first(%n)
first(%i: i32):
  %left = i32.sub %i, 1
  br_if %left, first(%left), second(%n) !weights(${first}, ${calls})
second(%j: i32):
  %rest = i32.sub %j, 1
  br_if %rest, second(%rest), done !weights(${second}, ${calls})
done:
  return
}
`;

const refuser = `import { loops } from "@reknit/analysis";
import { definePass } from "@reknit/ir-core";
const reasons = { first: "it is odd; make it even", second: "it is past the budget (--max-growth)" };
function runFunction(fn, context) {
  for (const loop of context.get(loops).roots) {
    context.missed(loop, reasons[loop.header.name]);
    context.missed(loop, "nothing fits a [u8; 4]");
  }
}
export default definePass({ name: "refuser", apiVersion: 1, description: "", runFunction });`;

test("refusals come by their loop's share of the profile, and only advice on code that ran leads", () => {
  const text = [
    counting("unused", 0, [0, 0]),
    counting("_ZN3app4warm17h0123456789abcdefE", 1, [2000, 1000]),
    counting("_ZN3app3hotEi", 1, [100, 6900]),
  ].join("");
  const folder = project({ "in.rir": text, "refuser.mjs": refuser });
  const report = reportOf(folder, "in.rir", "--passes", "refuser", "--plugin", "refuser.mjs", "--print-remarks");
  const nameOf = ({ functionKey }) => report.functions.find(({ key }) => key === functionKey).name;
  expect(report.basis).toBe("profile");
  expect(report.rowsIn("advice").map((row) => [nameOf(row), row.heat, row.findings[0].advice, row.flags])).toEqual([
    ["app::hot(int)", expect.closeTo(0.69), undefined, ["--max-growth"]],
    ["app::warm", expect.closeTo(0.2), "make it even", []],
    ["app::warm", expect.closeTo(0.1), undefined, ["--max-growth"]],
    ["app::hot(int)", expect.closeTo(0.01), "make it even", []],
  ]);
  expect(report.rowsIn("refusals").map((row) => [nameOf(row), row.heat, row.count])).toEqual([
    ["app::hot(int)", expect.closeTo(0.69), 2],
    ["app::warm", expect.closeTo(0.2), 2],
    ...Array(2).fill(["unused", 0, 1]),
  ]);
  expect(report.functions[0].otherNames).toEqual(["_ZN3app3hotEi"]);
  expect(report.stderr).toContain("app::warm: refuser missed: it is odd");
});
