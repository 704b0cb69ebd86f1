// before:  entries -> region -> exits
// after:   entries -> call of a new function that holds the region -> branch on its result -> exits
//
// Values travel in new globals: several results would need a feature, and many arguments would need stack. Those that
// only outlast the region wait in globals too, so the call costs the caller's frame nothing. The region must therefore
// make no call that can lead back to its function, as any call of the host can.
import {
  type Block,
  type Cursor,
  createFunction,
  dominators,
  type Func,
  type FunctionHandle,
  type GlobalHandle,
  isRefType,
  type Module,
  type Use,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import { repairSsa } from "./repair-ssa.js";
import type { Region } from "./version.js";

/** How many arguments engines pass in registers. */
const MAX_PARAMS = 4;

/** A way out of the region. */
interface Exit {
  readonly target: Block;
  /** The region's values that may be used from there on. */
  readonly outputs: readonly Value[];
  /** For the target's parameters, and then for the outputs. */
  readonly globals: readonly GlobalHandle[];
}

/** Whether a block can be part of a region to be outlined: it neither returns nor has handlers. */
export function mayOutline({ terminator: { op, edges } }: Block): boolean {
  return op.name !== "return" && !(op.calls && op.ends === "always") && !edges.some(({ isHandler }) => isHandler);
}

/**
 * Moves a region, whose blocks are in reverse postorder and pass `mayOutline`, into a new function. That and its globals
 * are added to `owner`: the function's module, or a scratch one for an edit that will be undone. Undefined, with nothing
 * changed, if a reference would have to go in or out.
 */
export function outlineRegion(fn: Func, region: Region, owner: Module = fn.module): FunctionHandle | undefined {
  const { header } = region;
  const blocks = region.blocks();
  const inside = new Set(blocks);
  const captured = new Set<Value>();
  const escaping = new Map<Value, Use[]>();
  const targets = new Set<Block>();
  for (const block of blocks) {
    for (const arg of [...block.instructions(), ...block.outgoing].flatMap(({ args }) => args)) {
      if (!inside.has(arg.block)) captured.add(arg);
    }
    for (const value of definedIn(block)) {
      const uses = value.uses().filter(({ user }) => !inside.has(user.block));
      if (uses.length > 0) escaping.set(value, uses);
    }
    for (const { target } of block.outgoing) if (!inside.has(target)) targets.add(target);
  }
  const inputs = [...captured].filter((value) => !value.instruction?.isConstant);
  const outputs = [...escaping.keys()].filter((value) => !value.instruction?.isConstant);
  const crossing = [header.params, inputs, outputs, ...[...targets].map(({ params }) => params)].flat();
  if (crossing.some(({ type }) => isRefType(type))) return undefined;

  const tree = fn.get(dominators);
  const passed = [...header.params, ...inputs];
  const waiting = valuesAfter(fn, header, targets, inside).filter(({ type }) => !isRefType(type));
  const waitingGlobals = globalsFor(owner, waiting);
  const inputGlobals = globalsFor(owner, passed.slice(MAX_PARAMS));
  const exits = [...targets].map((target): Exit => {
    const available = outputs.filter(({ block }) => tree.dominates(block, target));
    return { target, outputs: available, globals: globalsFor(owner, [...target.params, ...available]) };
  });
  const handle = owner.addFunction({
    name: fn.handle.name === undefined ? undefined : `${fn.handle.name}.outlined`,
    type: { params: passed.slice(0, MAX_PARAMS).map(({ type }) => type), results: exits.length > 1 ? ["i32"] : [] },
  });
  const body = createFunction(owner, handle);
  const start = body.atEnd(body.entry);
  const received = [...body.entry.params, ...load(start, inputGlobals)];
  const values = new Map(inputs.map((value, index) => [value, received[header.params.length + index]]));
  for (const value of captured) if (value.instruction?.isConstant) values.set(value, repeat(start, value));
  start.br(copyRegion(body, blocks, exits, values), received.slice(0, header.params.length));
  owner.setBody(handle, body);

  for (const [value, uses] of escaping) {
    for (const { user, index } of value.instruction?.isConstant ? uses : []) {
      fn.setArg(user, index, repeat(fn.before(user.kind === "edge" ? user.instruction : user), value));
    }
  }
  const site = fn.addBlock(header);
  // The call has no offset: the frame that it adds to a stack trace stands for no line.
  const cursor = fn.atEnd(site);
  const args = [...header.params.map(({ type }) => fn.addParam(site, type)), ...inputs];
  for (const edge of header.incoming.filter(({ block }) => !inside.has(block))) fn.redirect(edge, site);
  store(cursor, inputGlobals, args.slice(MAX_PARAMS));
  store(cursor, waitingGlobals, waiting);
  const [taken] = cursor.emit("call", args.slice(0, MAX_PARAMS), handle).results;
  const reloaded = fn.atEnd(fn.addBlock(site));
  cursor.br(reloaded.block);
  const merges = load(reloaded, waitingGlobals).map((value, index) => [waiting[index], value]);
  repairSsa(fn, [...merges, ...resume(reloaded, taken, exits)]);
  return handle;
}

/** The values from before the region that are alive at one of its exits. */
function valuesAfter(fn: Func, header: Block, exits: ReadonlySet<Block>, inside: ReadonlySet<Block>): Value[] {
  const tree = fn.get(dominators);
  const isAlive = (value: Value): boolean => {
    const entered = new Set(value.uses().map(({ user }) => user.block));
    for (const block of entered) {
      if (block === value.block || inside.has(block)) continue;
      if (exits.has(block)) return true;
      for (const edge of block.incoming) entered.add(edge.block);
    }
    return false;
  };
  const values: Value[] = [];
  for (let block = tree.parent(header); block !== undefined; block = tree.parent(block)) {
    for (const value of definedIn(block)) if (!value.instruction?.isConstant && isAlive(value)) values.push(value);
  }
  return values;
}

function definedIn(block: Block): Value[] {
  return [...block.params, ...block.instructions().flatMap(({ results }) => results)];
}

/** Gives the copy of the first block. `values` starts with what the region captures. */
function copyRegion(body: Func, blocks: readonly Block[], exits: readonly Exit[], values: Map<Value, Value>): Block {
  const twins = new Map([...blocks, ...exits.map(({ target }) => target)].map((block) => [block, body.addBlock()]));
  const twinOf = (block: Block): Block => twins.get(block) as Block;
  const copyOf = (value: Value): Value => values.get(value) as Value;
  for (const [block, twin] of twins) for (const { type } of block.params) body.addParam(twin, type);
  for (const block of blocks) {
    for (const param of block.params) values.set(param, twinOf(block).params[param.index]);
    const cursor = body.atEnd(twinOf(block));
    for (const instruction of block.instructions()) {
      const { results } = cursor.copy(instruction, copyOf, twinOf);
      for (const result of instruction.results) values.set(result, results[result.index]);
    }
  }
  for (const [index, { target, outputs, globals }] of exits.entries()) {
    const cursor = body.atEnd(twinOf(target));
    store(cursor, globals, [...twinOf(target).params, ...outputs.map(copyOf)]);
    cursor.return(exits.length > 1 ? [cursor.i32(index)] : []);
  }
  return twinOf(blocks[0]);
}

/** Goes on where the region was left. Gives each output with its reloads. */
function resume(cursor: Cursor, taken: Value | undefined, exits: readonly Exit[]): Iterable<Value[]> {
  const { fn } = cursor;
  const definitions = new Map<Value, Value[]>();
  const landings = exits.map(({ target, outputs, globals }) => {
    const landing = fn.atEnd(fn.addBlock(cursor.block));
    const loaded = load(landing, globals);
    for (const [index, output] of outputs.entries()) {
      definitions.set(output, [...(definitions.get(output) ?? [output]), loaded[target.params.length + index]]);
    }
    return landing.br(target, loaded.slice(0, target.params.length)).block;
  });
  if (taken !== undefined) cursor.brTable(taken, landings.slice(0, -1), landings[landings.length - 1]);
  else if (landings.length > 0) cursor.br(landings[0]);
  else cursor.unreachable();
  return definitions.values();
}

function globalsFor(module: Module, values: readonly { readonly type: ValueType }[]): GlobalHandle[] {
  return values.map(({ type }) => module.addGlobal({ type, mutable: true, init: 0 }));
}

function load(cursor: Cursor, globals: readonly GlobalHandle[]): Value[] {
  return globals.map((global) => cursor.op("global.get", [], global));
}

function store(cursor: Cursor, globals: readonly GlobalHandle[], values: readonly Value[]): void {
  for (const [index, global] of globals.entries()) cursor.emit("global.set", [values[index]], global);
}

function repeat(cursor: Cursor, constant: Value): Value {
  return cursor.copy(constant.instruction as NonNullable<Value["instruction"]>, (value) => value).results[0];
}
