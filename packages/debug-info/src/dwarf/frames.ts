// Gives a lowered function its rows and the ranges of its scopes. The function's own scopes keep their entries. Each
// call that Reknit inlined gets a new one, which holds copies of the calls that the compiler had inlined in the callee:
//
//   subprogram f
//     lexical_block                    the input's, with new ranges
//       inlined_subroutine g           new, at the line of the call
//         inlined_subroutine h         a copy of the one in g
import type { InlinePath } from "@reknit/ir-core";
import { byteString, encodeText } from "../bytes.js";
import type { CodeMap } from "../code-map.js";
import { At, Form, Tag } from "./constants.js";
import type { Dwarf, Line } from "./dwarf.js";
import { Flag, type LineTable, type Row, type Sequence } from "./line-table.js";
import type { Attribute, Entry, Unit } from "./units.js";

/** A point of the input, in one of its functions. */
interface Frame {
  readonly point: number;
  readonly index: number;
  readonly scope: Entry | undefined;
  readonly line: Line | undefined;
}

/** One copy of a function's code within the lowered function. */
interface Instance {
  readonly root: Entry;
  /** The copies of the function's scopes. Absent where those themselves serve. */
  readonly scopes: Map<Entry, Entry> | undefined;
  /** By the point of the call and the callee. */
  readonly calls: Map<string, Instance>;
}

/** What an abstract entry leaves to its instances. */
const concreteAttributes: ReadonlySet<number> = new Set([
  ...[At.lowPc, At.highPc, At.ranges, At.entryPc, At.frameBase, At.location, At.startScope],
  ...[At.callAllCalls, At.gnuAllCallSites, At.objectPointer],
]);

const number = (name: number, value: number): Attribute => ({ name, form: Form.udata, value });
const originIs = (target: Entry): Attribute => ({ name: At.abstractOrigin, form: Form.refAddr, value: 0, target });

export class Frames {
  /** The code of each scope of a lowered function, in order, and of each unit's new subprograms. */
  readonly ranges = new Map<Entry, { start: number; end: number }[]>();
  /** The unit that describes each lowered function. */
  readonly describingUnits = new Map<number, Unit>();
  readonly #abstract = new Map<number, Entry>();

  constructor(
    private readonly dwarf: Dwarf,
    private readonly map: CodeMap,
    private readonly names: readonly string[],
  ) {}

  /** Undefined if none of the function's code has debug information. */
  describe(index: number): { readonly table: LineTable; readonly sequence: Sequence } | undefined {
    const stretches = this.map.stretches(index).map((each) => ({ ...each, stack: this.#stackOf(each.paths) }));
    // An outlined function stands for the one that its code was taken from.
    const isNew = index >= this.map.input.ranges.length;
    const self = isNew ? stretches.find(({ stack }) => stack.length > 0)?.stack[0].index : index;
    if (self === undefined) return undefined;
    let unit = this.#unitOf(self);
    for (const { stack } of stretches) for (const frame of stack) unit ??= this.#unitOf(frame.index);
    if (unit === undefined) return undefined;
    this.describingUnits.set(index, unit);
    const own = isNew ? undefined : this.dwarf.subprograms[index];
    const root = own ?? unit.root.add(Tag.subprogram, [originIs(this.#abstractOf(self, unit))]);
    const top: Instance = { root, scopes: own === undefined ? new Map() : undefined, calls: new Map() };
    const table = this.dwarf.tableOf(unit);
    const rows: Row[] = [];
    for (const { start, end, stack } of stretches) {
      for (let scope = this.#scopeFor(top, self, stack, table); ; scope = scope.parent as Entry) {
        const ranges = this.ranges.get(scope) ?? [];
        if (ranges.at(-1)?.end === start) ranges[ranges.length - 1].end = end;
        else if (ranges.push({ start, end }) === 1) this.ranges.set(scope, ranges);
        if (scope === root) break;
      }
      if (table !== undefined) addRow(rows, start, table, stack.at(-1)?.line);
    }
    return table && { table, sequence: { rows, end: this.map.output.ranges[index].end } };
  }

  #unitOf(index: number): Unit | undefined {
    return this.dwarf.subprograms[index]?.unit ?? this.dwarf.lines[index][0]?.table.unit;
  }

  /** The frames that all the paths agree on, outermost first. Where they part, the last has no line. */
  #stackOf(paths: readonly InlinePath[]): Frame[] {
    let stack = this.#framesOf(paths[0]);
    for (const path of paths.slice(1)) {
      const other = this.#framesOf(path);
      const depth = stack.findIndex((frame, at) => !isSamePlace(frame, other[at]));
      if (depth < 0) continue;
      const [ours, theirs] = [stack[depth], other[depth]];
      stack = stack.slice(0, depth);
      if (theirs?.index !== ours.index) continue;
      const around = new Set<Entry | undefined>();
      for (let scope = theirs.scope; scope !== undefined; scope = scope.parent) around.add(scope);
      let { scope } = ours;
      while (scope !== undefined && !around.has(scope)) scope = scope.parent;
      stack.push({ ...ours, point: -1 - ours.point, scope, line: undefined });
    }
    return stack;
  }

  #framesOf(path: InlinePath): Frame[] {
    const frames: Frame[] = [];
    for (let at = path.length - 1; at >= 0; at--) {
      const address = path[at] - this.map.inputOffset;
      const index = this.map.input.at(address);
      // What was inlined at an unknown place must not seem to be called from the place further out.
      if (index === undefined) frames.length = 0;
      else {
        const [scope, line] = [this.dwarf.scopeAt(index, address), this.dwarf.lineAt(index, address)];
        frames.push({ point: path[at], index, scope, line });
      }
    }
    return frames;
  }

  /** The innermost scope for code with this stack, made if need be. */
  #scopeFor(top: Instance, self: number, stack: readonly Frame[], table: LineTable | undefined): Entry {
    let [instance, scope] = [top, top.root];
    for (const [depth, frame] of stack.entries()) {
      if (depth > 0 || frame.index !== self) {
        const call: Frame | undefined = stack[depth - 1];
        const key = `${call?.point} ${frame.index}`;
        let callee = instance.calls.get(key);
        if (callee === undefined) {
          const origin = originIs(this.#abstractOf(frame.index, scope.unit));
          const root = scope.add(Tag.inlinedSubroutine, [origin, ...callAttributes(table, call?.line)]);
          callee = { root, scopes: new Map(), calls: new Map() };
          instance.calls.set(key, callee);
        }
        instance = callee;
      }
      scope = this.#scopeIn(instance, frame, table);
    }
    return scope;
  }

  #scopeIn({ root, scopes }: Instance, { scope }: Frame, table: LineTable | undefined): Entry {
    if (scope === undefined || scopes === undefined) return scope ?? root;
    const missing: Entry[] = [];
    let outer = scope;
    for (; outer.tag !== Tag.subprogram && !scopes.has(outer); outer = outer.parent as Entry) missing.push(outer);
    let copy = scopes.get(outer) ?? root;
    for (const original of missing.reverse()) {
      // A block is there for its variables, and those are all gone.
      if (original.tag === Tag.inlinedSubroutine) copy = copy.add(original.tag, this.#copyOfCall(original, table));
      scopes.set(original, copy);
    }
    return copy;
  }

  #copyOfCall(call: Entry, table: LineTable | undefined): Attribute[] {
    const origin = call.get(At.abstractOrigin);
    const [file, line, column] = [At.callFile, At.callLine, At.callColumn].map((name) => call.get(name)?.value ?? 0);
    const from = this.dwarf.tableOf(call.unit);
    return [
      ...(origin === undefined ? [] : [originIs(this.dwarf.follow(call, origin))]),
      ...callAttributes(table, from && { table: from, row: { file, line, column } }),
    ];
  }

  /** The entry that instances of a function refer to. One without debug information gets its name, in `unit`. */
  #abstractOf(index: number, unit: Unit): Entry {
    let abstract = this.#abstract.get(index);
    if (abstract !== undefined) return abstract;
    const concrete = this.dwarf.subprograms[index];
    const origin = concrete?.get(At.abstractOrigin);
    const inlined = number(At.inline, 1);
    if (concrete === undefined) {
      const text = byteString(encodeText(this.names[index].replaceAll("\0", "")));
      abstract = unit.root.add(Tag.subprogram, [{ name: At.name, form: Form.string, value: 0, text }, inlined]);
    } else if (origin !== undefined) abstract = this.dwarf.follow(concrete, origin);
    else {
      const shared = (entry: Entry): Attribute[] =>
        entry.attributes().filter(({ name }) => !concreteAttributes.has(name));
      abstract = (concrete.parent ?? concrete.unit.root).add(Tag.subprogram, [...shared(concrete), inlined]);
      for (const child of concrete.children ?? []) {
        if (child.tag === Tag.formalParameter || child.tag === Tag.variable) abstract.add(child.tag, shared(child));
      }
    }
    this.#abstract.set(index, abstract);
    return abstract;
  }
}

function isSamePlace({ index, scope, line }: Frame, other: Frame | undefined): boolean {
  const [ours, theirs] = [line?.row, other?.line?.row];
  return index === other?.index && scope === other.scope && ours?.file === theirs?.file && ours?.line === theirs?.line;
}

function callAttributes(
  table: LineTable | undefined,
  call: { readonly table: LineTable; readonly row: Pick<Row, "file" | "line" | "column"> } | undefined,
): Attribute[] {
  const file = call && table?.adopt(call.table, call.row.file);
  if (call === undefined || file === undefined) return [];
  return [number(At.callFile, file), number(At.callLine, call.row.line), number(At.callColumn, call.row.column)];
}

function addRow(rows: Row[], address: number, table: LineTable, from: Line | undefined): void {
  const last = rows.at(-1);
  const adopted = from && table.adopt(from.table, from.row.file);
  const file = adopted ?? last?.file ?? table.adopt(table, 1) ?? 0;
  const { line, column, flags } = from && adopted !== undefined ? from.row : { line: 0, column: 0, flags: 0 };
  // The first row is that of the locals, so the second is where a breakpoint on the function belongs.
  const isEntry = rows.length === 1;
  if (!isEntry && last?.file === file && last.line === line && last.column === column) return;
  // The row that began the statement may be gone, and a debugger stops only at such rows.
  const begins = line !== 0 && (last?.line !== line || last.file !== file) ? Flag.statement : flags & Flag.statement;
  rows.push({ address, file, line, column, flags: begins | (isEntry ? Flag.prologueEnd : 0), discriminator: 0 });
}
