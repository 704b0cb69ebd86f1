import { instrument, optimize, type Profile, readProfile } from "@reknit/driver";
import chr from "@reknit/pass-chr";
import { compileC, readBeside, wasmOpt } from "../../compilers.js";
import { codeSize, geometricMean, table, times } from "../../figures.js";
import { timeExport } from "../../timing.js";

const KERNELS = ["status", "window", "ranges", "fields", "limits", "selects", "opcodes"];

async function profileOf(wasm: Uint8Array): Promise<Profile> {
  const { bytes } = instrument(wasm);
  const { exports } = await WebAssembly.instantiate(await WebAssembly.compile(new Uint8Array(bytes)));
  for (const name of ["setup", "run"]) (exports[name] as () => void)();
  return readProfile(bytes, exports);
}

async function measure(name: string): Promise<{ speedUps: number[]; sizes: number[] }> {
  const source = ["common.h", `${name}.c`].map((file) => readBeside(import.meta.url, `kernels/${file}`)).join("\n");
  const input = compileC(source);
  const reknit = optimize(input, { passes: [chr], profile: await profileOf(input) }).bytes;
  const modules = { input, reknit, merged: compileC(source, ["-O2", "-DMERGED"]), wasmOpt: wasmOpt(input, ["-O3"]) };
  const best = await timeExport(modules, { name: "run", setup: (instance) => instance.call("setup"), rounds: 15 });
  return {
    speedUps: [best.reknit, best.merged, best.wasmOpt].map((time) => best.input / time),
    sizes: [input, reknit].map(codeSize),
  };
}

export async function kernelTable(progress: (step: string) => void): Promise<string> {
  const results = [];
  for (const name of KERNELS) {
    progress(name);
    results.push({ name, ...(await measure(name)) });
  }
  const all = results.map(({ speedUps }) => speedUps);
  const means = all[0].map((_, column) => `**${times(geometricMean(all.map((row) => row[column])))}**`);
  return table(
    ["Kernel", "Reknit", "Merged in the source", "wasm-opt -O3", "Code bytes", "With Reknit"],
    [
      ...results.map(({ name, speedUps, sizes }) => [name, ...speedUps.map(times), ...sizes]),
      ["**Geometric mean**", ...means, "", ""],
    ],
  );
}
