// One function of a real module as a small module of its own. Its code is kept as it is, and so is that of its nearest
// callees. The other callees become imports, whose calls are compared, and memories and tables shrink.
import {
  type ConstantExpression,
  createFunction,
  type DefinedType,
  type EncodedBody,
  type Entity,
  type Func,
  type FunctionHandle,
  type FunctionType,
  type GlobalHandle,
  type Immediate,
  type Instruction,
  isRefType,
  Module,
  operators,
  type TableHandle,
  type TagHandle,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import { cloneBlocks } from "@reknit/transform";
import { PAGE } from "../case/memory.js";
import { instructionsOf } from "../walk.js";
import type { Statics } from "./statics.js";

/** In bytes of code. */
const ROOT_SIZE = { min: 4, max: 32_768 };
const CALLEE_BUDGET = 250;
const TABLE_SIZE = 16;
const MAX_SEGMENT_BYTES = 256;
const ENTITY_KINDS: ReadonlySet<unknown> = new Set("function table memory global tag elements data".split(" "));

/** The name under which an excerpt exports its function. */
export const ROOT = "run";

export const sizeOf = ({ body }: FunctionHandle): number => (body?.kind === "encoded" ? body.bytes.length : Infinity);

/** The functions that can be lifted, and called from outside with numbers and nulls. */
export function rootsOf(source: Module): FunctionHandle[] {
  const canPass = (type: ValueType): boolean =>
    !isRefType(type) || (type.nullable && !String(type.heap).endsWith("exn"));
  return source.functions.filter(
    (handle) =>
      sizeOf(handle) >= ROOT_SIZE.min &&
      sizeOf(handle) <= ROOT_SIZE.max &&
      (handle.body as EncodedBody).outline !== undefined &&
      [...handle.type.params, ...handle.type.results].every(canPass),
  );
}

export function excerpt(source: Module, statics: Statics, root: FunctionHandle): Module {
  const bodies = gatherBodies(source, root);
  return new Excerpt(source, bodies, statics.pagesFor(bodies)).module;
}

/** The root, and then its callees, breadth first, as far as they fit. */
function gatherBodies(source: Module, root: FunctionHandle): Func[] {
  const handles = new Set([root]);
  let budget = CALLEE_BUDGET;
  for (const { body } of handles) {
    for (const { callee } of (body as EncodedBody).outline?.calls ?? []) {
      if (callee.kind !== "function" || handles.has(callee) || sizeOf(callee) > budget) continue;
      if ((callee.body as EncodedBody).outline === undefined) continue;
      handles.add(callee);
      budget -= sizeOf(callee);
    }
  }
  // Not `read`, which keeps what it lifts: tens of megabytes for each module of a corpus.
  return [...handles].map((handle) => source.lift(handle));
}

class Excerpt {
  readonly module = new Module();
  readonly #twins = new Map<Entity, Entity>();
  readonly #instructions: readonly Instruction[];
  /** Whether types name each other by index, so that all must stay where they are. */
  readonly #keepsTypes: boolean;

  constructor(
    source: Module,
    bodies: readonly Func[],
    private readonly pages: number,
  ) {
    const { module } = this;
    this.#instructions = bodies.flatMap(instructionsOf);
    this.#keepsTypes = source.encodedFeatures.has("gc") || source.types.some(isNominal);
    for (const { index, group } of this.#keepsTypes ? source.types : []) {
      if (index === group.start) module.addTypeGroup(source.types.slice(index, index + group.size));
    }
    for (const { handle } of bodies) {
      this.#twins.set(handle, module.addFunction({ name: `f${handle.index}`, type: this.#type(handle.type) }));
    }
    module.addExport(ROOT, module.functions[0]);
    for (const memory of source.memories) this.#twin(memory);
    for (const body of bodies) this.#copy(body);
  }

  #copy(original: Func): void {
    const fn = createFunction(this.module, this.#twin(original.handle));
    const copy = cloneBlocks(fn, original.blocks());
    const start = copy.block(original.entry);
    for (const param of start.params) fn.replaceAllUses(param, fn.entry.params[param.index]);
    for (const instruction of start.instructions()) fn.move(instruction, fn.entry);
    fn.removeBlock(start);
    for (const instruction of instructionsOf(fn)) {
      fn.setImmediate(instruction, this.#immediate(instruction.imm));
      if (instruction.edges.some(({ tag }) => tag)) this.#retag(fn, instruction);
    }
    this.module.setBody(fn.handle, fn);
  }

  #retag(fn: Func, instruction: Instruction): void {
    const successors = instruction.edges.map((edge) => ({
      target: edge.target,
      tag: edge.tag && this.#twin<TagHandle>(edge.tag),
      args: (outputs: readonly Value[]) => edge.args.map((arg) => (arg.definition === edge ? outputs[arg.index] : arg)),
    }));
    fn.before(instruction).emit(instruction.op, instruction.args, instruction.imm, successors);
    fn.remove(instruction);
  }

  #immediate(imm: Immediate): Immediate {
    if (ENTITY_KINDS.has(imm.kind)) return this.#twin(imm as Entity);
    const fields = Object.entries(imm).map(([key, field]) => {
      if (ENTITY_KINDS.has(field?.kind)) return [key, this.#twin(field)];
      return [key, field?.group === undefined ? field : this.#type(field)];
    });
    return Object.fromEntries(fields);
  }

  #type<Type extends DefinedType>(type: Type): Type {
    return (this.#keepsTypes ? this.module.types[type.index] : this.module.functionType(type as FunctionType)) as Type;
  }

  #expression(steps: ConstantExpression | undefined): ConstantExpression | undefined {
    return steps?.map(({ op, imm }) => ({ op, imm: this.#immediate(imm) }));
  }

  #twin<Kind extends Entity>(entity: Kind): Kind {
    if (!this.#twins.has(entity)) this.#twins.set(entity, this.#standIn(entity));
    return this.#twins.get(entity) as Kind;
  }

  #standIn(entity: Entity): Entity {
    const { module } = this;
    const name = `${entity.kind}${entity.index}`;
    switch (entity.kind) {
      case "function":
        return this.#stub(`f${entity.index}`, entity.type);
      case "table":
        return this.#table(name, entity);
      case "global":
        return this.#global(name, entity);
      case "elements":
        return module.addElements({ name, type: entity.type, mode: "passive", items: [] });
      case "data":
        return module.addData({ name, mode: "passive", bytes: entity.bytes.slice(0, MAX_SEGMENT_BYTES) });
      case "tag": {
        const tag = module.addTag({ name, type: this.#type(entity.type) });
        module.addExport(name, tag);
        return tag;
      }
      case "memory": {
        const { addressType, pageSize } = entity;
        const unit = PAGE / Number(pageSize);
        // On a shared memory, a wait might never end.
        const shared = entity.shared && !this.#instructions.some(({ op }) => op.traps.includes("wait-on-unshared"));
        const [min, max] = [this.pages * unit, (this.pages + 2) * unit];
        const memory = module.addMemory({ name, min, max, addressType, pageSize, shared });
        module.addExport(name, memory);
        return memory;
      }
    }
  }

  /** An import, or a function that traps where a host could not make or take its references. */
  #stub(name: string, original: FunctionType): FunctionHandle {
    const [{ module }, type] = [this, this.#type(original)];
    if (!isNominal(type) && [...type.params, ...type.results].every((each) => !isRefType(each) && each !== "v128")) {
      return module.addFunction({ name, type, import: { module: "env", name } });
    }
    const fn = createFunction(module, module.addFunction({ name, type }));
    fn.atEnd(fn.entry).unreachable();
    module.setBody(fn.handle, fn);
    return fn.handle;
  }

  /** Its entries are stubs of the types that it is called with, in turn. */
  #table(name: string, original: TableHandle): TableHandle {
    const { type, addressType } = original;
    const init = type.nullable ? undefined : this.#expression(original.init);
    const table = this.module.addTable({ name, type, addressType, min: TABLE_SIZE, max: 2 * TABLE_SIZE, init });
    const called = this.#instructions.flatMap(({ imm }) =>
      imm.kind === "indirect" && imm.table === original ? [imm.type] : [],
    );
    const stubs = [...new Set(called)].map((each) => this.#stub(`${name}_type${each.index}`, each));
    if (stubs.length === 0 || type.heap !== "func") return table;
    const items = Array.from({ length: TABLE_SIZE }, (_, index) => stubs[index % stubs.length]);
    this.module.addElements({ type, mode: { table, offset: 0 }, items });
    return table;
  }

  #global(name: string, { type, mutable, init: own }: GlobalHandle): GlobalHandle {
    if (own === undefined && isRefType(type) && !type.nullable) {
      return this.module.addGlobal({ name, type, mutable, import: { module: "env", name } });
    }
    const zero = isRefType(type) ? [{ op: operators["ref.null"], imm: { kind: "heap", heap: type.heap } } as const] : 0;
    const global = this.module.addGlobal({ name, type, mutable, init: this.#expression(own) ?? zero });
    if (mutable && !isRefType(type)) this.module.addExport(name, global);
    return global;
  }
}

/** Whether a type is more than a plain signature. */
function isNominal(type: DefinedType): boolean {
  if (type.kind !== "func" || type.group.size > 1 || !type.final || type.supertype !== undefined) return true;
  return [...type.params, ...type.results].some((each) => isRefType(each) && typeof each.heap === "number");
}
