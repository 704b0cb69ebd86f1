import {
  type ArrayType,
  type DataHandle,
  type ElementsHandle,
  type ExternalHandle,
  featureOfType,
  type Immediate,
  type IndexReference,
  type MemoryHandle,
  type Module,
  noImmediate,
  type Operator,
  type RefType,
  refType,
  type Signature,
  type StructType,
  signatureOf,
  type TableHandle,
  type TagHandle,
} from "@reknit/ir-core";
import { ByteReader, hex } from "../binary/byte-reader.js";
import { functionTypeAt, readFunctionType, readHeapType, readValueType } from "../binary/types.js";
import { checkLimit } from "../limits.js";
import { FIRST_PREFIX, type Opcode, type OperatorOpcode, prefixedOpcodes, shortOpcodes } from "./opcodes.js";

/** A clause of a `try_table`. */
export interface Catch {
  /** Absent for one that catches everything. */
  readonly tag: TagHandle | undefined;
  readonly passesException: boolean;
  readonly label: number;
}

const EMPTY_BLOCK = 0x40;
const EXPLICIT_MEMORY = 0x40;
/** Bits of an access's flags that no valid alignment sets. */
const BEYOND_ALIGNMENT = 0x30;
const noTypes: Signature = { params: [], results: [] };

/**
 * The one decoder of operators, which validation, lifting and renumbering share. `next` leaves what follows an opcode
 * in fields, so the common operators allocate nothing. It checks all that needs no operand stack.
 */
export class OperatorDecoder extends ByteReader {
  /** Where the current operator starts. */
  start = 0;
  /** How many operators have been begun. */
  operatorCount = 0;
  /** A label or a local. */
  index = 0;
  blockType: Signature = noTypes;
  /** Of a `br_table`, the default last. */
  labels: readonly number[] = [];
  catches: readonly Catch[] = [];
  cast: { readonly from: RefType; readonly to: RefType } | undefined;
  /** If set, collects the entity indices that are read, with positions in the input. */
  references: IndexReference[] | undefined;
  /** Whether code may name data segments, as it may only after a data count section. */
  knowsData = true;

  /** The immediate, unless it is a constant or an access: those are only built on request. */
  private imm: Immediate = noImmediate;
  private memory: MemoryHandle | undefined;
  private align = 0;
  private lane = 0;
  /** An integer constant or an access's offset, perhaps rounded. */
  private number = 0;
  /** Where that number, or the bits of another constant, start. */
  private numberStart = 0;

  constructor(
    readonly module: Module,
    range: ByteReader,
  ) {
    super(range.bytes, range.position, range.end, range.subject);
  }

  /** Continues with what another reader of the same input has left. */
  moveTo(range: ByteReader): void {
    this.position = range.position;
    this.end = range.end;
    this.subject = range.subject;
  }

  next(): Opcode {
    this.start = this.position;
    this.operatorCount++;
    const opcode = shortOpcodes[this.byte()] ?? this.prefixedOpcode();
    switch (opcode.layout) {
      case "index":
        this.index = this.u32();
        break;
      case "none":
        break;
      case "i32":
        this.number = this.signed(32);
        break;
      case "access":
        this.readAccess(opcode as OperatorOpcode);
        break;
      case "i64":
        this.numberStart = this.position;
        this.number = this.signed(64);
        break;
      case "block":
        this.readBlockType();
        break;
      case "global":
        this.imm = this.entity(this.module.globals, "global");
        break;
      case "function":
        this.imm = this.entity(this.module.functions, "function");
        break;
      default:
        this.imm = this.readRareImmediate(opcode) ?? this.readRareFields(opcode);
    }
    return opcode;
  }

  /** The current operator's immediate, as the IR holds it. */
  immediate(opcode: Opcode): Immediate {
    switch (opcode.layout) {
      case "none":
        return noImmediate;
      case "i32":
        return { kind: "i32", value: this.number | 0 };
      case "access": {
        const memory = this.memory as MemoryHandle;
        const { align, lane } = this;
        const offset = this.exactNumber(false);
        if (opcode.op?.laneCount === 0) return { kind: "access", memory, offset, align };
        return { kind: "access", memory, offset, align, lane };
      }
      case "i64":
        return { kind: "i64", value: this.exactNumber(true) };
      case "f32":
        return { kind: "f32", bits: this.wordAt(this.numberStart) };
      case "f64":
        return { kind: "f64", bits: this.bitsAt(this.numberStart, 8) };
      case "v128":
        return { kind: "v128", bits: this.bitsAt(this.numberStart, 16) };
      default:
        return this.imm;
    }
  }

  /** The types of the current operator, which is `plain` or an `access`. */
  signature(opcode: OperatorOpcode): Signature {
    if (opcode.kind === "access" && this.memory?.addressType === "i64") return this.lookUpSignature(opcode);
    opcode.signature ??= this.lookUpSignature(opcode);
    return opcode.signature;
  }

  private lookUpSignature(opcode: OperatorOpcode): Signature {
    return signatureOf(opcode.op, this.immediate(opcode)) as Signature;
  }

  private prefixedOpcode(): Opcode {
    const first = this.bytes[this.start];
    const table = prefixedOpcodes[first - FIRST_PREFIX] ?? this.failAtOpcode(first, hex(first));
    const code = this.u32();
    return table[code] ?? this.failAtOpcode((first << 12) | Math.min(code, 0xfff), `${hex(first)} ${hex(code)}`);
  }

  private failAtOpcode(encoding: number, shown: string): never {
    this.refuseProposal("opcode", encoding, this.start, `opcode ${shown}`);
    return this.fail(`unknown opcode ${shown}`, this.start);
  }

  private readRareImmediate(opcode: Opcode): Immediate | undefined {
    const { module } = this;
    switch (opcode.layout) {
      case "indirect":
        return { kind: "indirect", type: readFunctionType(this, module), table: this.readTable() };
      case "memory":
        return this.readMemory();
      case "table":
        return this.readTable();
      case "tag":
        return this.entity(module.tags, "tag");
      case "data":
        return this.readData();
      case "elements":
        return this.readElements();
      case "memory-copy":
        return { kind: "memory-copy", to: this.readMemory(), from: this.readMemory() };
      case "table-copy":
        return { kind: "table-copy", to: this.readTable(), from: this.readTable() };
      case "memory-init":
        return { kind: "memory-init", from: this.readData(), to: this.readMemory() };
      case "table-init":
        return { kind: "table-init", from: this.readElements(), to: this.readTable() };
      case "lane":
        return { kind: "lane", lane: this.readLane((opcode as OperatorOpcode).op.laneCount) };
      case "shuffle":
        return { kind: "shuffle", lanes: Array.from({ length: 16 }, () => this.readLane(32)) };
      case "heap":
        return { kind: "heap", heap: readHeapType(this, module.types.length) };
      case "type":
        if (this.u32() !== 1) this.fail("a typed select must have exactly one type", this.start);
        return { kind: "type", type: readValueType(this, module.types.length) };
      default:
        return this.readHeapImmediate(opcode);
    }
  }

  private readHeapImmediate({ layout: kind }: Opcode): Immediate | undefined {
    const { module } = this;
    switch (kind) {
      case "operand":
        // It comes from the operand stack.
        return noImmediate;
      case "reference":
        return { kind, type: readFunctionType(this, module) };
      case "cast":
        return module.castTo(readHeapType(this, module.types.length));
      case "struct":
        return { kind, type: this.readStructType() };
      case "field":
        return { kind, type: this.readStructType(), field: this.u32() };
      case "array":
        return { kind, type: this.readArrayType() };
      case "array-fixed": {
        const imm = { kind, type: this.readArrayType(), length: this.u32() };
        checkLimit("operands of array.new_fixed", imm.length, this.start);
        return imm;
      }
      case "array-data":
        return { kind, type: this.readArrayType(), segment: this.readData() };
      case "array-elements":
        return { kind, type: this.readArrayType(), segment: this.readElements() };
      case "array-copy":
        return { kind, type: this.readArrayType(), source: this.readArrayType() };
      default:
        return undefined;
    }
  }

  private readStructType(): StructType {
    const type = this.itemOf(this.module.types, "type");
    return type.kind === "struct" ? type : this.fail(`type ${type.index} is not a struct type`, this.start);
  }

  private readArrayType(): ArrayType {
    const type = this.itemOf(this.module.types, "type");
    return type.kind === "array" ? type : this.fail(`type ${type.index} is not an array type`, this.start);
  }

  private readRareFields({ layout }: Opcode): Immediate {
    switch (layout) {
      case "f32":
      case "f64":
      case "v128":
        this.numberStart = this.skip(layout === "f32" ? 4 : layout === "f64" ? 8 : 16);
        break;
      case "cases": {
        const labels = this.vector(() => this.u32());
        labels.push(this.u32());
        this.labels = labels;
        break;
      }
      case "block-catches":
        this.readBlockType();
        this.catches = this.vector(() => this.readCatch(), "clauses in a try_table");
        break;
      case "label-cast": {
        const nullable = this.flags("cast flags", 3);
        this.index = this.u32();
        const from = refType(readHeapType(this, this.module.types.length), (nullable & 1) !== 0);
        this.cast = { from, to: refType(readHeapType(this, this.module.types.length), (nullable & 2) !== 0) };
        break;
      }
      default:
        this.flags("memory ordering", 0, "memory ordering");
    }
    return noImmediate;
  }

  private readAccess({ op }: OperatorOpcode): void {
    const flags = this.u32();
    if (flags & BEYOND_ALIGNMENT) this.refuseProposedAccess(op, flags);
    if (flags >= 2 * EXPLICIT_MEMORY) this.fail(`malformed alignment flags ${hex(flags)}`, this.start);
    const memory = flags < EXPLICIT_MEMORY ? this.impliedMemory() : this.readMemory();
    const exponent = flags & (EXPLICIT_MEMORY - 1);
    this.memory = memory;
    this.align = 1 << exponent;
    if (exponent > 4 || (op.atomic ? this.align !== op.accessBytes : this.align > op.accessBytes)) {
      const rule = op.atomic ? "exactly" : "at most";
      this.fail(`the alignment of ${op.name} must be ${rule} ${op.accessBytes}, not 2^${exponent}`, this.start);
    }
    this.numberStart = this.position;
    this.number = this.roughU64();
    if (this.number > 0xffffffff && memory.addressType === "i32") {
      this.fail(`the offset of ${op.name} is out of range for a 32-bit memory`, this.start);
    }
    if (op.laneCount > 0) this.lane = this.readLane(op.laneCount);
  }

  private refuseProposedAccess(op: Operator, flags: number): void {
    if (op.atomic) this.refuseProposal("atomic access flags", flags, this.start);
    // Without an array to access, the flags can only be a wrong alignment.
    else if (this.module.types.some(({ kind }) => kind === "array")) {
      this.refuseProposal("array access flags", flags, this.start);
    }
  }

  private readBlockType(): void {
    const start = this.position;
    const first = this.peek();
    if (first === EMPTY_BLOCK) {
      this.position++;
      this.blockType = noTypes;
    } else if (first > EMPTY_BLOCK && first < 0x80) {
      this.blockType = { params: noTypes.params, results: [readValueType(this, this.module.types.length)] };
      this.module.encodedFeatures.add(featureOfType(this.blockType.results[0]));
    } else {
      this.blockType = functionTypeAt(this, this.module, this.signed(33), start);
      this.module.encodedFeatures.add("multivalue");
    }
  }

  private readCatch(): Catch {
    const kind = this.flags("catch kind", 3);
    const tag = kind < 2 ? this.entity(this.module.tags, "tag") : undefined;
    return { tag, passesException: (kind & 1) !== 0, label: this.u32() };
  }

  private readLane(count: number): number {
    const lane = this.byte();
    return lane < count ? lane : this.fail(`lane ${lane} is out of range: there are ${count}`, this.position - 1);
  }

  private impliedMemory(): MemoryHandle {
    const entity = this.module.memories[0] ?? this.fail("unknown memory 0", this.start);
    this.references?.push({ position: this.position, length: 0, entity });
    return entity;
  }

  private readMemory(): MemoryHandle {
    return this.entity(this.module.memories, "memory");
  }

  private readTable(): TableHandle {
    return this.entity(this.module.tables, "table");
  }

  private readElements(): ElementsHandle {
    return this.itemOf(this.module.elements, "element segment");
  }

  private readData(): DataHandle {
    if (!this.knowsData) this.fail("naming a data segment requires a data count section", this.start);
    return this.itemOf(this.module.data, "data segment");
  }

  private entity<Handle extends ExternalHandle>(list: readonly Handle[], kind: Handle["kind"]): Handle {
    const { position } = this;
    const entity = this.itemOf(list, kind);
    this.references?.push({ position, length: this.position - position, entity });
    return entity;
  }

  private exactNumber(signed: boolean): bigint {
    return Number.isSafeInteger(this.number) ? BigInt(this.number) : this.exactIntegerAt(this.numberStart, signed);
  }

  private wordAt(at: number): number {
    const { bytes } = this;
    return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
  }

  private bitsAt(start: number, length: number): bigint {
    let bits = 0n;
    for (let at = start + length - 4; at >= start; at -= 4) bits = (bits << 32n) | BigInt(this.wordAt(at));
    return bits;
  }
}
