import { loadEngine } from "@reknit/engines";
import { describe, expect, test } from "vitest";
import { columns, project } from "./command-line.ts";

const wasmtime = await loadEngine("wasmtime");

/** `spin` takes time by its argument, and `answer` gives the first of two bytes of data. */
const moduleWith = ({ data = "ab", add = 0, turns = 1 } = {}) =>
  wasmtime.wat2wasm(`(module (memory (export "memory") 1) (data (i32.const 8) "${data}")
    (func (export "answer") (result i32) (i32.add (i32.load8_u (i32.const 8)) (i32.const ${add})))
    (func (export "spin") (param $left i32)
      (local.set $left (i32.mul (local.get $left) (i32.const ${turns})))
      (loop $next (br_if $next (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))))`);

const app = moduleWith();
const load = `const bytes = require("node:fs").readFileSync("app.wasm");
  const { answer, spin } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;`;

describe("profile --command", () => {
  test("counts every instance once, however and wherever it is made, and however its thread ends", () => {
    // Each way has a bit of its own in the sum.
    const work = `
      import { execFileSync, spawn } from "node:child_process";
      import { once } from "node:events";
      import { runInNewContext } from "node:vm";
      import { Worker } from "node:worker_threads";
      const bytes = Buffer.from("${Buffer.from(app).toString("base64")}", "base64");
      const padded = new Uint8Array([9, ...bytes, 9]);
      const response = new Response(bytes, { headers: { "content-type": "application/wasm" } });
      const module = await WebAssembly.compile(Uint8Array.from(bytes).buffer);
      new WebAssembly.Instance(module).exports.spin(1);
      (await WebAssembly.instantiate(new DataView(padded.buffer, 1, bytes.length))).instance.exports.spin(2);
      (await WebAssembly.instantiateStreaming(response)).instance.exports.spin(4);
      runInNewContext("new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.spin(8)", { bytes });
      execFileSync(process.execPath, ["child.cjs", "16"], { env: {} });
      const child = spawn(process.execPath, ["child.cjs", "32", "busy"], { env: {} });
      await once(child.stdout, "data");
      child.kill("SIGKILL");
      const worker = new Worker("./worker.cjs", { workerData: module, env: {}, execArgv: [] });
      await once(worker, "message");
      await worker.terminate();
      const last = await WebAssembly.instantiate(module);
      process.on("exit", () => last.exports.spin(128));
      console.log(last instanceof WebAssembly.Instance, module.constructor === WebAssembly.Module);
      process.exit();`;
    const files = {
      "app.wasm": app,
      "work.mjs": work,
      "child.cjs": `${load} spin(+process.argv[2]); require("node:fs").writeSync(1, "done"); while (process.argv[3]);`,
      "worker.cjs": `const { workerData, parentPort } = require("node:worker_threads");
        new WebAssembly.Instance(workerData).exports.spin(64); parentPort.postMessage("done"); for (;;);`,
    };
    const { reknit, read, list } = project(files);
    expect(reknit("profile", "app.wasm", "--command", "node work.mjs", "-o", "p")).toMatchObject({
      status: 0,
      stdout: "true true\n",
      stderr: "profiled 2 functions, of which 1 ran\n",
    });
    expect(JSON.parse(read("p")).functions[1]).toMatchObject({ calls: 8, loops: [[expect.any(Number), 8, 255]] });
    expect([list(), read("app.wasm")]).toEqual([[...Object.keys(files), "p"].sort(), Buffer.from(app)]);
  });

  test("writes nothing if the command fails or loads another module, nor over its script", () => {
    const work = `${load} spin(1); process.exitCode = 3;`;
    const { reknit, read } = project({ "app.wasm": app, "other.wasm": columns, "work.js": work, p: "old" });
    expect(reknit("profile", "app.wasm", "--command", "node work.js", "-o", "p")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("exited with status 3, so no profile was written"),
    });
    expect(reknit("profile", "other.wasm", "--command", "node work.js", "-o", "p")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(
        `never loaded other.wasm: it compiled only other modules, of ${app.length} bytes`,
      ),
    });
    expect(reknit("profile", "app.wasm", "--command", "node work.js || true", "-o", "./work.js").status).toBe(2);
    expect([`${read("p")}`, `${read("work.js")}`]).toEqual(["old", work]);
  });
});

describe("verify --command", () => {
  const verify = (other, work, ...flags) =>
    project({ "app.wasm": app, "other.wasm": moduleWith(other), "work.js": `${load} ${work}` }).reknit(
      ...["verify", "app.wasm", "other.wasm", "--command", "node work.js", ...flags],
    );
  const print = "console.log(answer());";
  const timed = `${print} console.log("took", process.pid + "ms");`;

  test.each([
    ["output", { add: 1 }, timed, /differ: standard output at line 1.*"97.* in the first, "98/],
    ["exit status", { add: 1 }, "process.exit(answer() - 97)", /status 0 with the first.* status 1/],
    ["data that it never reads", { data: "ac" }, print, /data of memory 0 from byte 9 is 62.* 63/],
    ["a command that varies by itself", { turns: 2 }, "console.log(process.pid)", /not be compared.*--ignore/],
  ])("fails on %s", (_, other, work, message) => {
    expect(verify(other, work)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  test("passes in spite of times, and of what it is told to ignore", () => {
    const work = `${timed} console.log(process.env.LABEL, process.pid);`;
    expect(verify({ turns: 2 }, work, "--env", "LABEL=pid", "--ignore", "^pid \\d+")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/same output but for the times.*\nThe modules behave the same/),
    });
  });
});

test("bench gives the ratio with its spread, and three sizes", () => {
  const { reknit } = project({ "slow.wasm": moduleWith({ turns: 1000 }), "app.wasm": app });
  const { stdout } = reknit("bench", "slow.wasm", "app.wasm", "--invoke", "spin 5000", "--rounds", "16");
  expect(stdout).toMatch(/^time +[\d.]+ ms +[\d.]+ ms +speed [\d.]+x \([\d.]+x to [\d.]+x\)/m);
  expect(stdout).toMatch(new RegExp(`^size +${app.length + 1} B +${app.length} B +-\\d\\.\\d%\ngzip .*\nbrotli `, "m"));
});

test("guards counts each way that a guard goes", () => {
  const { reknit } = project({ "app.wasm": columns });
  const [apart, overlapping] = ["fade 65536 1048576 300 300 0.5", "fade 65536 65540 300 300 0.5"];
  const calls = [apart, overlapping, apart, apart].flatMap((call) => ["--invoke", call]);
  expect(reknit("guards", "app.wasm", "--passes", "loop-interchange", ...calls).stdout).toMatch(
    /^75\.0% +3 +1 +loop-interchange +fade .*\n1 of 1 guards ran, and 0 fell back/m,
  );
});
