// The files beside a module that hold its debug information: a source map, and DWARF that was split off. A URL is
// never fetched. It only says what the file is called.
import { existsSync, fstatSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { type DebugOptions, inspectDebugInfo } from "@reknit/debug-info";
import type { OptimizeResult } from "@reknit/driver";
import { Failure } from "../failure.js";
import { checkOutputs, type PlannedOutput } from "../files/check-outputs.js";
import { destinationOf, isSameFile } from "../files/destination.js";
import { hasScheme, moveSources } from "../files/move-sources.js";
import { type Input, readBytes } from "../files/read-input.js";
import type { Output } from "../files/write-output.js";
import type { OptFlags, ResolvedOptions } from "./flags.js";

interface Companion {
  readonly kind: "a source map" | "a file of DWARF";
  /** Absent if the URL itself holds the content. */
  readonly path: string | undefined;
  readonly content: Uint8Array;
  /** Absent if the output is a stream, which has nothing beside it. */
  readonly output: { readonly path: string; readonly url: string } | undefined;
}

const INLINE = /^data:[^,]*;base64,/;

export class DebugFiles {
  private constructor(
    private readonly input: Input,
    private readonly output: string,
    private readonly sourceMap: Companion | undefined,
    private readonly dwarf: Companion | undefined,
    private readonly isStripped: boolean,
  ) {}

  static async find(input: Input, flags: OptFlags, options: ResolvedOptions): Promise<DebugFiles> {
    const links = input.format === "wasm" ? inspectDebugInfo(input.bytes) : undefined;
    const isFile = destinationOf(flags.output).kind === "file";
    const read = async (
      kind: Companion["kind"],
      named: string | undefined,
      url: string | undefined,
      suffix: string,
    ): Promise<Companion | undefined> => {
      const path = named ?? (url === undefined || input.path === "-" ? undefined : locate(url, input.path));
      const inline = url !== undefined && INLINE.test(url) ? Buffer.from(url.replace(INLINE, ""), "base64") : undefined;
      const content = path === undefined ? inline : await readBytes(path);
      if (content === undefined) return undefined;
      // Where the files are served from stays the same.
      const folder =
        inline === undefined && url !== undefined && (hasScheme(url) || url[0] === "/")
          ? url.replace(/[?#].*/s, "").replace(/[^/]*$/, "")
          : "";
      const output = { path: flags.output + suffix, url: folder + encodeURIComponent(basename(flags.output) + suffix) };
      return { kind, path, content, output: isFile ? output : undefined };
    };
    const sourceMap = await read("a source map", flags.sourceMap, links?.sourceMapUrl, ".map");
    const dwarf = await read("a file of DWARF", flags.externalDebugInfo, links?.externalUrl, ".debug.wasm");
    const files = new DebugFiles(input, flags.output, sourceMap, dwarf, options.stripDebug === true);
    const [homeless] = files.#homeless;
    if (homeless !== undefined && (options.keepDebug || flags.sourceMap || flags.externalDebugInfo)) {
      throw new Failure(2, `cannot write ${homeless.kind} beside ${flags.output}, which is not a file; give -o a file`);
    }
    return files;
  }

  get options(): DebugOptions {
    const [map, dwarf] = [this.sourceMap, this.dwarf].map((each) =>
      each?.output || this.isStripped ? each : undefined,
    );
    return {
      sourceMap: map && { content: new TextDecoder().decode(map.content), url: map.output?.url },
      externalDebugInfo: dwarf && { content: dwarf.content, url: dwarf.output?.url },
    };
  }

  get warnings(): string[] {
    return this.#homeless.map(({ kind }) => `cannot write ${kind} beside ${this.output}, which is not a file`);
  }

  /** An input's companions may be replaced only along with the input, which would otherwise be left without. */
  static check(all: readonly DebugFiles[], inputPaths: readonly string[], others: readonly PlannedOutput[]): void {
    const found = all.flatMap((files) => [files.sourceMap, files.dwarf].flatMap((it) => (it ? { ...it, files } : [])));
    if (found.length === 0) return;
    checkOutputs([...inputPaths, ...found.map(({ path }) => path)], others);
    for (const { dwarf, output } of all) {
      if (dwarf?.path !== undefined && isSamePath(dwarf.path, output)) {
        throw new Failure(2, `cannot write ${output}: that would replace the input's DWARF`);
      }
    }
    const kept = found.flatMap(({ files, path }) => (files.#isInPlace ? [] : path));
    const planned = found.map(({ files, kind, output }) => ({
      kind,
      path: files.isStripped ? undefined : output?.path,
    }));
    checkOutputs([...inputPaths, ...kept], [...others, ...planned]);
  }

  /** Refuses to put a module that has lost its DWARF in the place of the only one that has it. */
  outputsOf({ sourceMap, externalDebugInfo, debugLosses }: OptimizeResult): Output[] {
    const loss = debugLosses.find(({ part }) => part === "DWARF");
    if (loss !== undefined && this.#isInPlace) {
      const remedy = "give -o another file, or use --strip-debug";
      throw new Failure(2, `will not replace ${this.input.path} (${loss.message}); ${remedy}`);
    }
    const outputs: Output[] = [];
    const [map, dwarf] = [this.sourceMap, this.dwarf];
    if (sourceMap !== undefined && map?.output !== undefined) {
      const { path } = map.output;
      outputs.push({ path, content: moveSources(sourceMap, dirname(map.path ?? this.input.path), dirname(path)) });
    }
    if (externalDebugInfo !== undefined && dwarf?.output !== undefined) {
      outputs.push({ path: dwarf.output.path, content: externalDebugInfo });
    }
    return outputs;
  }

  get #homeless(): Companion[] {
    return [this.sourceMap, this.dwarf].flatMap((each) =>
      each === undefined || each.output || this.isStripped ? [] : each,
    );
  }

  get #isInPlace(): boolean {
    return isSamePath(this.input.path, this.output);
  }
}

function isSamePath(input: string, output: string): boolean {
  const stats = input === "-" ? fstatSync(0, { bigint: true }) : statSync(input, { bigint: true });
  return stats.isFile() && isSameFile(stats, destinationOf(output).stats);
}

/** The file that a URL names: by its path from the module, or else by its last part, beside the module. */
function locate(url: string, module: string): string | undefined {
  if (INLINE.test(url)) return undefined;
  const paths = [url, unescapeUrl(url.replace(/[?#].*/s, ""))];
  const candidates = [
    ...(hasScheme(url) ? [] : paths.filter((path) => !isAbsolute(path))),
    ...paths.map((path) => basename(path)),
  ];
  return candidates
    .map((path) => join(dirname(module), path))
    .find((path) => existsSync(path) && statSync(path).isFile());
}
