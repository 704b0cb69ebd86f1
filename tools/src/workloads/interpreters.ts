import type * as QuickJs from "quickjs-emscripten-core";
import type * as Wasmoon from "wasmoon";
import { prose, serverLog, textNamed } from "./inputs.js";
import { defineWorkload, importFresh, requireFresh } from "./workload.js";

export const quickJs = defineWorkload({
  name: "QuickJS",
  language: "C",
  jobs: {
    training: "Finds routes through a maze, and counts words",
    timing: "Runs an order book, and evaluates a spreadsheet's formulas",
  },
  file: "@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm",
  async open(_, input) {
    const core = await importFresh<typeof QuickJs>("quickjs-emscripten-core/dist/index.mjs");
    const build = await importFresh<{ default: QuickJs.QuickJSSyncVariant }>(
      "@jitl/quickjs-wasmfile-release-sync/dist/index.mjs",
    );
    const engine = await core.newQuickJSWASMModuleFromVariant(build.default);
    const script = textNamed(input === "training" ? "routes.js" : "orders.js");
    return {
      async run() {
        const context = engine.newContext();
        const exports = context.unwrapResult(context.evalCode(script, "job.js", { type: "module" }));
        const report = context.getProp(exports, "report");
        const text = context.getString(report);
        for (const each of [report, exports, context]) each.dispose();
        return Buffer.from(text);
      },
    };
  },
});

export const lua = defineWorkload({
  name: "Lua",
  language: "C",
  jobs: {
    training: "Builds a Huffman code and a concordance for prose",
    timing: "Decodes a server's log from JSON, and simulates its queue with coroutines",
  },
  file: "wasmoon/dist/glue.wasm",
  async open(_, input) {
    const factory = new (requireFresh<typeof Wasmoon>("wasmoon/dist/index.js").LuaFactory)();
    await factory.getLuaModule();
    const [script, text] =
      input === "training" ? [textNamed("words.lua"), prose(20000)] : [textNamed("queue.lua"), serverLog(1600)];
    return {
      async run() {
        const engine = await factory.createEngine();
        engine.global.set("input", text);
        const report: string = engine.doStringSync(script);
        engine.global.close();
        return Buffer.from(report);
      },
    };
  },
});
