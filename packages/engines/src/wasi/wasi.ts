// WASI preview 1 as host functions. Neither wasmtime's nor Node's own can run on another engine, or repeat a run.
import type { HostFunction, ImportEntry, Instance, MemoryExport, WasiOptions } from "../api.js";
import { EngineError } from "../errors.js";
import { quote, toNumber, type Value } from "../values.js";
import { type CallName, type Calls, Errno, errno, GuestMemory, parameters, wasiModule } from "./abi.js";
import { DescriptorTable, inputStream, outputStream } from "./descriptors.js";
import { fileCalls } from "./file-calls.js";
import { type CopiedEntry, Copy } from "./files/copy.js";
import type { Folder } from "./files/entries.js";
import { hostFolder } from "./files/host.js";
import { pathCalls } from "./path-calls.js";
import { pollCall } from "./poll.js";
import { checkClock, realSystem, repeatableSystem, wallClock } from "./system.js";

/** The world of one program. */
export class Wasi {
  /** Whether the program has written anything, which start-up code does not. */
  hasWritten = false;
  /** Its copies of the folders that it was given, by its own names for them. Only a repeatable program has any. */
  readonly copies = new Map<string, CopiedEntry>();
  /** Closes the files that the program has left open. */
  readonly close: () => void;
  readonly #calls: Calls<Exclude<CallName, "proc_exit">>;

  constructor(options: WasiOptions) {
    const { args = ["main.wasm"], env = {}, stdin = new Uint8Array(), stdout, stderr, repeatable } = options;
    const system = repeatable ? repeatableSystem() : realSystem;
    const open = new DescriptorTable([inputStream(stdin), outputStream(stdout, 1), outputStream(stderr, 2)]);
    const copy = new Copy(() => system.now(wallClock));
    for (const [name, path] of Object.entries(options.folders ?? {})) {
      const original = hostFolder(path);
      if (repeatable) this.copies.set(name, copy.of(original));
      open.add({ folder: (this.copies.get(name) as Folder | undefined) ?? original, preopenName: name });
    }
    this.close = () => open.closeAll();
    const [argv, environ] = [args, Object.entries(env).map((pair) => pair.join("="))].map(stringList);
    this.#calls = {
      ...fileCalls(open, system, () => {
        this.hasWritten = true;
      }),
      ...pathCalls(open, system),
      ...pollCall(open, system),
      args_get: argv.get,
      args_sizes_get: argv.sizes,
      environ_get: environ.get,
      environ_sizes_get: environ.sizes,
      clock_res_get(memory, clock, result): void {
        checkClock(clock);
        memory.writeU64(result, system.resolution);
      },
      clock_time_get: (memory, clock, _precision, result) => memory.writeU64(result, system.now(checkClock(clock))),
      random_get(memory, address, length): void {
        memory.check(address, length);
        const chunk = 1 << 20;
        for (let at = 0; at < length; at += chunk) {
          memory.write(address + at, system.random(Math.min(chunk, length - at)));
        }
      },
      proc_raise(): void {
        throw new Errno(errno.notsup);
      },
      sched_yield(): void {},
    };
  }

  /** The function for an import, if it is one of WASI's. `instances` gives those that may export its memory. */
  find(entry: ImportEntry, instances: () => readonly (Instance | undefined)[]): HostFunction | undefined {
    if (entry.module !== wasiModule || entry.kind !== "function" || !Object.hasOwn(parameters, entry.name)) return;
    const name = entry.name as CallName;
    const params = [...parameters[name]].map((letter) => (letter === "i" ? "i32" : "i64")).join(" ");
    const results = name === "proc_exit" ? "" : "i32";
    if (entry.signature.params.join(" ") !== params || entry.signature.results.join(" ") !== results) {
      throw new EngineError("link", `WASI's ${quote(name)} takes (${params}) and returns (${results})`);
    }
    if (name === "proc_exit") return ([status]) => ({ kind: "exited", status: Number(toNumber(status)) });
    const call = this.#calls[name] as (memory: GuestMemory, ...args: (number | bigint)[]) => void;
    let memory: MemoryExport | undefined;
    return (args) => {
      memory ??= findMemory(instances());
      try {
        call(new GuestMemory(memory), ...args.map(unsigned));
        return [0];
      } catch (error) {
        if (error instanceof Errno) return [error.code];
        throw error;
      }
    };
  }
}

function unsigned(value: Value): number | bigint {
  const number = toNumber(value);
  return typeof number === "number" ? number >>> 0 : BigInt.asUintN(64, number);
}

function findMemory(instances: readonly (Instance | undefined)[]): MemoryExport {
  const candidates = instances.flatMap((instance) =>
    instance ? [instance.exports.get("memory"), ...instance.exports.values()] : [],
  );
  const memory = candidates.find((item) => item?.kind === "memory");
  if (!memory) throw new EngineError("use", "the module calls WASI, but exports no memory");
  return memory;
}

/** The two calls by which a program reads its arguments or its environment. */
function stringList(texts: readonly string[]): Record<"get" | "sizes", Calls<"args_get">["args_get"]> {
  if (texts.some((text) => text.includes("\0"))) {
    throw new EngineError("use", "a WASI argument or variable cannot hold a NUL character");
  }
  const strings = texts.map((text) => Buffer.from(`${text}\0`));
  const all = Buffer.concat(strings);
  return {
    sizes(memory, count, size): void {
      memory.writeU32(count, strings.length);
      memory.writeU32(size, all.length);
    },
    get(memory, pointers, buffer): void {
      memory.write(buffer, all);
      let address = buffer;
      for (const [at, string] of strings.entries()) {
        memory.writeU32(pointers + 4 * at, address);
        address += string.length;
      }
    },
  };
}
