// All the debug information of one module, and what becomes of each part of it in the output.
import { sha256 } from "@noble/hashes/sha2.js";
import {
  InputError,
  isDebugSection,
  type Module,
  type OffsetMap,
  printable,
  type SourcePosition,
  sameBytes,
} from "@reknit/ir-core";
import { decodeText, encodeText } from "./bytes.js";
import { Bodies, CodeMap } from "./code-map.js";
import { Dwarf } from "./dwarf/dwarf.js";
import { remarkPosition } from "./dwarf/position.js";
import { isKnownSection, rewriteDwarf } from "./dwarf/rewrite.js";
import { Sections } from "./dwarf/units.js";
import {
  blobOf,
  CODE,
  codeOffsetIn,
  customSection,
  readBlob,
  readSections,
  type Section,
  sizeOf,
  writeSections,
} from "./sections.js";
import { SourceMap } from "./source-map.js";

/** A file beside a module. */
export interface Companion<Content> {
  /** The input's. */
  readonly content?: Content;
  /** Where the output says that its own is. The default is the input's URL. */
  readonly url?: string;
}

export interface DebugOptions {
  /** Drops DWARF and the links to a source map and to external DWARF. */
  readonly stripDebug?: boolean;
  /** Fails where some debug information cannot be carried over, rather than drop that with a warning. */
  readonly keepDebug?: boolean;
  readonly sourceMap?: Companion<string>;
  /** The file that the `external_debug_info` section names. */
  readonly externalDebugInfo?: Companion<Uint8Array>;
}

/** Debug information that could not be carried over. */
export interface DebugLoss {
  readonly part: "DWARF" | "source map" | "external DWARF";
  /** Says what was dropped and why. */
  readonly message: string;
}

export interface DebugOutput {
  readonly bytes: Uint8Array;
  /** As JSON. */
  readonly sourceMap?: string;
  /** The output with the DWARF that was in the external file. */
  readonly externalDebugInfo?: Uint8Array;
  readonly debugLosses: readonly DebugLoss[];
}

type Named = Pick<Section, "name" | "bytes">;

const [SOURCE_MAP, EXTERNAL, BUILD_ID] = ["sourceMappingURL", "external_debug_info", "build_id"];
const isDwarf = ({ name }: Named): boolean => name.startsWith(".debug_");
const find = (sections: readonly Named[], name: string): Named | undefined =>
  sections.find((each) => each.name === name);

/** The result of `read`, or the fault in its input. */
function attempt<Result>(read: () => Result): Result | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function urlIn(sections: readonly Named[], name: string): string | undefined {
  const section = find(sections, name);
  const url = section && attempt(() => decodeText(readBlob(section)));
  return url instanceof InputError ? undefined : url;
}

/** The URLs of a module's companions, and the bytes that its debug sections take. Undefined if it is no module. */
export function inspectDebugInfo(file: Uint8Array):
  | {
      readonly sourceMapUrl: string | undefined;
      readonly externalUrl: string | undefined;
      readonly size: number;
    }
  | undefined {
  const all = attempt(() => readSections(file));
  if (all instanceof InputError) return undefined;
  const sections = all.filter(isDebugSection);
  const [sourceMapUrl, externalUrl] = [urlIn(sections, SOURCE_MAP), urlIn(sections, EXTERNAL)];
  return { sourceMapUrl, externalUrl, size: sizeOf(sections) };
}

interface Parts {
  readonly bodies: Bodies;
  readonly dwarf: Dwarf | InputError | undefined;
  readonly external: Dwarf | InputError | undefined;
  readonly sourceMap: SourceMap | InputError | undefined;
}

export class DebugInfo {
  readonly #sections: readonly Named[];
  readonly #globalCount: number;
  #parts: Parts | undefined;

  private constructor(
    private readonly module: Module,
    private readonly options: DebugOptions,
  ) {
    this.#sections = module.customSections.filter(isDebugSection);
    this.#globalCount = module.globals.length;
  }

  /** Call it before any pass runs: it has the module track origins. Undefined if there is no debug information. */
  static of(module: Module, options: DebugOptions = {}): DebugInfo | undefined {
    if (options.stripDebug && options.keepDebug) throw new InputError("stripDebug cannot be used with keepDebug");
    const info = new DebugInfo(module, options);
    const hasCompanion = (options.sourceMap?.content ?? options.externalDebugInfo?.content) !== undefined;
    const hasLines = hasCompanion || info.#sections.some(isDwarf);
    if (hasLines && !options.stripDebug) module.origins.isTracked = true;
    return hasLines || info.#sections.length > 0 || module.origins.hasPositions ? info : undefined;
  }

  /** Where a point of the input is in the source. */
  positionAt(point: number): SourcePosition | undefined {
    const { dwarf, external, sourceMap } = this.#read();
    let position = this.module.origins.positionOf(point);
    for (const each of [dwarf, external]) {
      const address = point - (this.module.inputCode?.offset ?? 0);
      const found = each instanceof Dwarf ? attempt(() => remarkPosition(each, address)) : undefined;
      if (!(found instanceof InputError)) position ??= found;
    }
    return position ?? (sourceMap instanceof SourceMap ? sourceMap.positionAt(point) : undefined);
  }

  /**
   * Updates the debug sections that `output` still has from the input. `maps` come from the target, and are absent if
   * the output is the input. Call it once.
   */
  carry(output: Uint8Array, maps?: readonly OffsetMap[]): DebugOutput {
    const { module, options } = this;
    const written = readSections(output);
    const code = written.find(({ id }) => id === CODE)?.bytes;
    const isSameCode =
      code === undefined || (module.inputCode !== undefined && sameBytes(code, module.inputCode.bytes));
    const isCurrent = isSameCode && !this.#globalsMoved;
    let sections = isSameCode ? written : written.map((section) => renewBuildId(section, written));
    if (options.stripDebug) {
      sections = sections.filter((section) => !isDebugSection(section) || section.name === BUILD_ID);
      return {
        bytes: sections.length === written.length && isSameCode ? output : writeSections(sections),
        debugLosses: [],
      };
    }
    const map = new CodeMap(
      this.#read().bodies,
      new Bodies(code),
      isSameCode ? undefined : maps,
      module.inputCode?.offset ?? 0,
    );
    const debugLosses: DebugLoss[] = [];
    const lose = (part: DebugLoss["part"], reason: string, subject = `the ${part}`): void => {
      const remedy = "turn off --keep-debug (keepDebug) to go on without";
      if (options.keepDebug) throw new InputError(`cannot carry over ${subject}: ${reason}; ${remedy}`);
      debugLosses.push({ part, message: `dropped ${subject}: ${reason}` });
    };
    const rewrite = (part: DebugLoss["part"], dwarf: Dwarf | InputError): Section[] | undefined => {
      const result = dwarf instanceof InputError ? dwarf : attempt(() => this.#rewrite(dwarf, map, isCurrent));
      if (result instanceof InputError) return void lose(part, result.message);
      for (const name of isCurrent ? [] : (dwarf as Dwarf).sections.byName.keys()) {
        if (!isKnownSection(name)) lose(part, "Reknit does not know its format", `the section "${printable(name)}"`);
      }
      return result;
    };
    /** Points the output to a companion, or else takes out its link if that has gone stale. */
    const link = (name: string, url: string | undefined, isCarried: boolean): void => {
      if (isCarried && (url === undefined || url === urlIn(sections, name))) return;
      const links = isCarried ? [customSection(name, blobOf(encodeText(url as string)))] : [];
      sections = replace(sections, (section) => section.name === name, links);
    };

    const { dwarf, external, sourceMap } = this.#read();
    if (dwarf !== undefined && !isCurrent) sections = replace(sections, isDwarf, rewrite("DWARF", dwarf) ?? []);
    let externalSections: Section[] | undefined;
    if (external instanceof Dwarf || (external !== undefined && !isCurrent)) {
      externalSections = rewrite("external DWARF", external);
      link(EXTERNAL, options.externalDebugInfo?.url, externalSections !== undefined);
    }
    if (sourceMap instanceof SourceMap) link(SOURCE_MAP, options.sourceMap?.url, true);
    // A source map counts from the start of the file, so it goes stale even when untouched code only moves.
    else if (sourceMap !== undefined && !(isSameCode && codeOffsetIn(sections) === map.inputOffset)) {
      lose("source map", sourceMap.message);
      link(SOURCE_MAP, undefined, false);
    }
    const isSame = sections.length === written.length && sections.every((section, at) => section === written[at]);
    const lowered = new CodeMap(map.input, map.output, maps, map.inputOffset);
    return {
      bytes: isSame ? output : writeSections(sections),
      sourceMap:
        sourceMap instanceof SourceMap ? sourceMap.rewrite(lowered, codeOffsetIn(sections), module.origins) : undefined,
      externalDebugInfo:
        externalSections &&
        writeSections(replace(sections, (each) => isDwarf(each) || each.name === EXTERNAL, externalSections)),
      debugLosses,
    };
  }

  /** An imported global goes before those that the input defines. */
  get #globalsMoved(): boolean {
    return this.module.globals.slice(this.#globalCount).some((global) => global.import !== undefined);
  }

  #rewrite(dwarf: Dwarf, map: CodeMap, isCurrent: boolean): Section[] {
    const names = this.module.functions
      .filter((handle) => handle.import === undefined)
      .map(({ name, index }) => name ?? `wasm-function[${index}]`);
    const sections = isCurrent
      ? dwarf.sections.byName
      : rewriteDwarf(dwarf, { map, names, globalsMoved: this.#globalsMoved });
    return [...sections].map(([name, bytes]) => customSection(name, bytes));
  }

  /** Each thread has a `DebugInfo`, and only the one that finishes needs this. */
  #read(): Parts {
    if (this.#parts !== undefined) return this.#parts;
    const { inputCode, origins } = this.module;
    const bodies = new Bodies(inputCode?.bytes);
    const readDwarf = (all: readonly Named[]): Dwarf => {
      const sections = all.filter(isDwarf);
      const twice = sections.find((section) => find(sections, section.name) !== section);
      if (twice !== undefined) throw new InputError(`there are two sections named "${printable(twice.name)}"`);
      if (inputCode === undefined) throw new InputError("the code that it describes was not read from a binary");
      return new Dwarf(new Sections(new Map(sections.map(({ name, bytes }) => [name, bytes]))), bodies);
    };
    const missing = (name: string): InputError | undefined => {
      const url = urlIn(this.#sections, name);
      if (url !== undefined) return new InputError(`cannot find "${printable(url)}", which the ${name} section names`);
      return find(this.#sections, name) && new InputError(`the ${name} section is malformed`);
    };
    const [text, file] = [this.options.sourceMap?.content, this.options.externalDebugInfo?.content];
    const codeEnd = inputCode === undefined ? Infinity : inputCode.offset + inputCode.bytes.length;
    this.#parts = {
      bodies,
      dwarf: this.#sections.some(isDwarf) ? attempt(() => readDwarf(this.#sections)) : undefined,
      external: file === undefined ? missing(EXTERNAL) : attempt(() => readDwarf(this.#readExternal(file))),
      sourceMap:
        text === undefined
          ? (missing(SOURCE_MAP) ?? (origins.hasPositions ? SourceMap.empty() : undefined))
          : attempt(() => SourceMap.parse(text, codeEnd)),
    };
    return this.#parts;
  }

  #readExternal(file: Uint8Array): Section[] {
    const sections = readSections(file);
    const pairs = [
      ["code", sections.find(({ id }) => id === CODE), this.module.inputCode],
      [BUILD_ID, find(sections, BUILD_ID), find(this.#sections, BUILD_ID)],
    ] as const;
    for (const [what, theirs, ours] of pairs) {
      if (theirs && ours && !sameBytes(theirs.bytes, ours.bytes))
        throw new InputError(`its ${what} is that of another build`);
    }
    return sections;
  }
}

/** Puts sections in the place of the first that `isOld` accepts, or last, and takes out all of those. */
function replace(
  sections: readonly Section[],
  isOld: (section: Section) => boolean,
  added: readonly Section[],
): Section[] {
  const first = sections.findIndex(isOld);
  return sections.filter((section) => !isOld(section)).toSpliced(first < 0 ? sections.length : first, 0, ...added);
}

/** A hash of the old id and the standard sections, as long as the old id, so that a stripped output has the same. */
function renewBuildId(section: Section, all: readonly Section[]): Section {
  if (section.name !== BUILD_ID) return section;
  const hash = sha256.create().update(section.bytes);
  for (const { id, whole } of all) if (id !== 0) hash.update(whole);
  const [digest, old] = [hash.digest(), attempt(() => readBlob(section))];
  const length = old instanceof InputError || old.length === 0 ? 16 : old.length;
  return customSection(BUILD_ID, blobOf(Uint8Array.from({ length }, (_, at) => digest[at % digest.length])));
}
