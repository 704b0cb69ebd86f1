import { InvariantError, UnsupportedError } from "../errors.js";
import { copyFunction } from "../graph/copy.js";
import type { Func } from "../graph/function.js";
import type { Cast } from "../operators/immediates.js";
import type { Feature } from "../operators/rows.js";
import {
  type CustomSection,
  type DataHandle,
  DEFAULT_PAGE_SIZE,
  displayName,
  type ElementsHandle,
  type EncodedBody,
  type Entity,
  type Export,
  type ExternalHandle,
  type FunctionHandle,
  type GlobalHandle,
  type ImportName,
  type MemoryHandle,
  type TableHandle,
  type TagHandle,
} from "./entities.js";
import { usedFeatures } from "./features.js";
import {
  type DataFields,
  type ElementsFields,
  FieldReader,
  type GlobalFields,
  type MemoryFields,
  type TableFields,
} from "./fields.js";
import { Origins } from "./origins.js";
import { groupKey, isSubtype, topOf } from "./subtyping.js";
import type { DefinedType, FunctionType, HeapType, Signature, SubType, ValueType } from "./types.js";

/** What passes may take for granted beyond WebAssembly's own rules. */
export interface Assumptions {
  /** No operation traps, so one that could may be moved or dropped. */
  readonly trapsNeverHappen: boolean;
  /** Float operations may be reassociated. */
  readonly fastMath: boolean;
  /** A 32-bit memory never grows into its very last page, so its size in bytes fits in 32 bits. */
  readonly lastPageUnused: boolean;
}

interface CallableFields {
  /** A plain signature is looked up in the module's types, and added if it is new. */
  readonly type: Signature | FunctionType;
  readonly name?: string;
  readonly import?: ImportName;
}

const listNames = {
  function: "functions",
  table: "tables",
  memory: "memories",
  global: "globals",
  tag: "tags",
  elements: "elements",
  data: "data",
} as const;

/** How much code `read` keeps lifted. IR takes some 200 times as much memory. */
const MAX_KEPT_BYTES = 128 * 1024;

/** Everything outside function bodies. Entities are only ever added, so handles and their indices stay valid. */
export class Module {
  readonly types: readonly DefinedType[] = [];
  readonly functions: readonly FunctionHandle[] = [];
  readonly tables: readonly TableHandle[] = [];
  readonly memories: readonly MemoryHandle[] = [];
  readonly globals: readonly GlobalHandle[] = [];
  readonly tags: readonly TagHandle[] = [];
  readonly elements: readonly ElementsHandle[] = [];
  readonly data: readonly DataHandle[] = [];
  /** The imported entities, in the order of the import section. */
  readonly imports: readonly ExternalHandle[] = [];
  exports: Export[] = [];
  start: FunctionHandle | undefined;
  customSections: CustomSection[] = [];
  /** The encoding of exceptions that the input's code uses, which a target keeps by default. */
  exceptionEncoding: "legacy" | "exnref" | undefined;
  /** Whether the binary that it was read from has a data count section, which its encoded bodies may need. */
  hasDataCount: boolean | undefined;
  /** The contents of the code section of the binary that it was read from, and where they start in that. */
  inputCode: { readonly bytes: Uint8Array; readonly offset: number } | undefined;
  /** What its instructions' offsets stand for. */
  readonly origins: Origins = new Origins();
  /** The features that the code of the binary that it was read from uses. */
  readonly encodedFeatures = new Set<Feature>();
  assumptions: Assumptions = { trapsNeverHappen: false, fastMath: false, lastPageUnused: false };
  /** All the calls and branches that a profile counted in it, to two digits, as a scale for one function's counts. */
  profileTotal: number | undefined;
  #revision = 0;
  #allowed: ReadonlySet<Feature> | undefined;
  readonly #groupStarts = new Map<string, number>();
  /** The least recently read come first. */
  readonly #kept = new Map<EncodedBody, Func | undefined>();
  #keptBytes = 0;

  /**
   * Changes when an entity is added or a body replaced, and after each module pass. Facts about several functions hold
   * while it stands.
   */
  get revision(): number {
    return this.#revision;
  }

  /**
   * For when its exports, segments or assumptions may have been edited, which it cannot see.
   * @internal
   */
  forgetFacts(): void {
    this.#revision++;
  }

  /** Whether passes may bring in a feature: the input uses it already, or the user allowed it. */
  allows(feature: Feature): boolean {
    this.#allowed ??= usedFeatures(this);
    return this.#allowed.has(feature);
  }

  /** Fixes what `allows` answers from now on: the features that the module uses now, and these. */
  allow(features: readonly Feature[]): void {
    this.#allowed = new Set([...usedFeatures(this), ...features]);
  }

  /** The list that holds the entities of one kind. */
  entitiesOf<Kind extends Entity["kind"]>(kind: Kind): readonly (Entity & { readonly kind: Kind })[] {
    return this[listNames[kind]] as readonly (Entity & { readonly kind: Kind })[];
  }

  /** Appends a recursion group, even if an equivalent one exists. */
  addTypeGroup(members: readonly SubType[]): readonly DefinedType[] {
    const group = { start: this.types.length, size: members.length };
    const key = groupKey(this.types, members);
    const first = this.#groupStarts.get(key) ?? group.start;
    this.#groupStarts.set(key, first);
    return members.map((member, position) =>
      this.#append(this.types, { ...member, index: group.start + position, group, canonical: first + position }),
    );
  }

  /** The first plain function type with this signature, if there is one. */
  findFunctionType(signature: Signature): FunctionType | undefined {
    const index = this.#groupStarts.get(groupKey(this.types, [plainFunctionType(signature)]));
    return index === undefined ? undefined : (this.types[index] as FunctionType);
  }

  /** The plain function type with this signature, added if it is new. */
  functionType(signature: Signature): FunctionType {
    return this.findFunctionType(signature) ?? (this.addTypeGroup([plainFunctionType(signature)])[0] as FunctionType);
  }

  isSubtype(sub: ValueType, sup: ValueType): boolean {
    return isSubtype(this.types, sub, sup);
  }

  /** The immediate of a `ref.test` or a `ref.cast` that asks for this heap type. */
  castTo(heap: HeapType): Cast {
    return { kind: "cast", heap, top: topOf(this.types, heap) };
  }

  addFunction(fields: CallableFields): FunctionHandle {
    const common = { ...named(this.functions, fields), import: fields.import };
    return this.#declare(this.functions, { kind: "function", ...common, type: this.#resolve(fields), body: undefined });
  }

  addTag(fields: CallableFields): TagHandle {
    const common = { ...named(this.tags, fields), import: fields.import };
    return this.#declare(this.tags, { kind: "tag", ...common, type: this.#resolve(fields) });
  }

  addTable(fields: TableFields): TableHandle {
    const common = { kind: "table", ...named(this.tables, fields), import: fields.import } as const;
    const read = new FieldReader(common);
    const type = read.refType(fields.type);
    return this.#declare(this.tables, { ...common, type, ...read.limits(fields), init: read.init(fields.init, type) });
  }

  addMemory(fields: MemoryFields): MemoryHandle {
    const common = { kind: "memory", ...named(this.memories, fields), import: fields.import } as const;
    const read = new FieldReader(common);
    const pageSize = read.size("pageSize", fields.pageSize ?? DEFAULT_PAGE_SIZE);
    return this.#declare(this.memories, {
      ...common,
      ...read.limits(fields),
      pageSize,
      shared: fields.shared ?? false,
    });
  }

  addGlobal(fields: GlobalFields): GlobalHandle {
    // Instrumenting adds very many, and V8 is slow to spread an object.
    const { name, init, mutable = false } = fields;
    const [kind, index] = ["global", this.globals.length] as const;
    const read = new FieldReader({ kind, index, name });
    const type = read.valueType(fields.type);
    return this.#declare(this.globals, {
      kind,
      index,
      name,
      import: fields.import,
      type,
      mutable,
      init: read.init(init, type),
    });
  }

  addElements(fields: ElementsFields): ElementsHandle {
    const common = { kind: "elements", ...named(this.elements, fields) } as const;
    const read = new FieldReader(common);
    const [type, mode] = [read.refType(fields.type), read.elementsMode(fields.mode)];
    return this.#append(this.elements, { ...common, type, mode, items: read.items(fields.items, type) });
  }

  addData(fields: DataFields): DataHandle {
    const common = { kind: "data", ...named(this.data, fields) } as const;
    const read = new FieldReader(common);
    return this.#append(this.data, { ...common, mode: read.dataMode(fields.mode), bytes: read.bytes(fields.bytes) });
  }

  addExport(name: string, entity: ExternalHandle): void {
    this.exports.push({ name, entity });
  }

  /** Gives a function its code. From then on the body is the module's: edit a copy from `lift` instead. */
  setBody(handle: FunctionHandle, body: Func | EncodedBody): void {
    if (handle.import !== undefined) throw new InvariantError(`${displayName(handle)} is an import and has no body`);
    (handle as { body: FunctionHandle["body"] }).body = body;
    this.#revision++;
  }

  /** Fresh IR for a function, which the caller may edit. Throws `UnsupportedError` for code the IR cannot hold. */
  lift(handle: FunctionHandle): Func {
    if (handle.body === undefined) throw new InvariantError(`${displayName(handle)} has no body`);
    return handle.body.kind === "encoded" ? handle.body.lift() : copyFunction(handle.body);
  }

  /** A function's IR as all readers share it, not to be edited. Undefined for an import, or if it cannot be lifted. */
  read({ body }: FunctionHandle): Func | undefined {
    if (body?.kind !== "encoded") return body;
    const kept = this.#kept;
    const fn = kept.has(body) ? kept.get(body) : liftIfSupported(body);
    if (!kept.delete(body)) this.#keptBytes += body.bytes.length;
    kept.set(body, fn);
    for (const oldest of kept.keys()) {
      if (this.#keptBytes <= MAX_KEPT_BYTES || oldest === body) break;
      kept.delete(oldest);
      this.#keptBytes -= oldest.bytes.length;
    }
    return fn;
  }

  #resolve({ type }: CallableFields): FunctionType {
    return "index" in type ? type : this.functionType(type);
  }

  #declare<E extends ExternalHandle>(list: readonly E[], entity: E): E {
    if (entity.import !== undefined) this.#append(this.imports, entity);
    return this.#append(list, entity);
  }

  #append<T>(list: readonly T[], item: T): T {
    (list as T[]).push(item);
    this.#revision++;
    return item;
  }
}

function liftIfSupported(body: EncodedBody): Func | undefined {
  try {
    return body.lift();
  } catch (error) {
    if (error instanceof UnsupportedError) return undefined;
    throw error;
  }
}

function named(list: readonly Entity[], fields: { readonly name?: string }): Pick<Entity, "index" | "name"> {
  return { index: list.length, name: fields.name };
}

function plainFunctionType({ params, results }: Signature): SubType {
  return { kind: "func", params, results, final: true, supertype: undefined };
}
