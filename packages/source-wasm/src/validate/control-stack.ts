import { refType, type Signature, type TagHandle, type ValueType } from "@reknit/ir-core";
import type { Catch, OperatorDecoder } from "../code/decoder.js";
import type { Foresight, TryEnding } from "../code/foresight.js";
import type { TypeStack } from "./type-stack.js";

type FrameKind = "block" | "loop" | "if" | "else" | "try" | "catch" | "catch_all";

interface Frame {
  /** The part of the construct that is being read. */
  kind: FrameKind;
  readonly type: Signature;
  readonly offset: number;
  /** The type stack's state outside this frame. */
  readonly outerFloor: number;
  readonly outerIsPolymorphic: boolean;
  /** How many locals without a default had been set on entry. */
  readonly initializedCount: number;
  isBranchTarget: boolean;
}

/** The typing rules of structured control flow. */
export class ControlStack {
  /** The deepest that loops have nested since `begin`. */
  loopDepth = 0;
  /** Where the last loop that control cannot fall out of ended. */
  private deadAt = -1;
  openLoops = 0;
  private readonly frames: Frame[] = [];
  /** The locals without a default that are set here, and the same in the order of setting. */
  private readonly initialized = new Set<number>();
  private readonly initializedOrder: number[] = [];

  constructor(
    private readonly decoder: OperatorDecoder,
    private readonly stack: TypeStack,
    private readonly foresight: Foresight,
  ) {}

  get depth(): number {
    return this.frames.length;
  }

  /** Whether the current operator plainly never runs. */
  get isDead(): boolean {
    return this.stack.isPolymorphic || this.decoder.start === this.deadAt;
  }

  get returnTypes(): readonly ValueType[] {
    return this.frames[0].type.results;
  }

  /** Starts a body or a constant expression. The one before must have ended. */
  begin(results: readonly ValueType[]): void {
    this.stack.height = 0;
    this.loopDepth = 0;
    this.open("block", { params: [], results });
  }

  open(kind: FrameKind, type: Signature): void {
    const { stack } = this;
    stack.popAll(type.params);
    if (kind === "loop") this.loopDepth = Math.max(this.loopDepth, ++this.openLoops);
    this.frames.push({
      kind,
      type,
      offset: this.decoder.start,
      outerFloor: stack.floor,
      outerIsPolymorphic: stack.isPolymorphic,
      initializedCount: this.initializedOrder.length,
      isBranchTarget: false,
    });
    stack.floor = stack.height;
    stack.isPolymorphic = false;
    stack.pushAll(type.params);
  }

  openTry(type: Signature): void {
    this.foresight.tryEndings.set(this.decoder.start, { tags: [], delegate: undefined });
    this.open("try", type);
  }

  openTryTable(type: Signature, catches: readonly Catch[]): void {
    for (const { tag, passesException, label } of catches) {
      const payload = tag?.type.params ?? [];
      const passed = passesException ? [...payload, refType("exn", false)] : payload;
      this.stack.requireSubtypes(passed, this.branchTo(label));
    }
    this.open("block", type);
  }

  else(): void {
    const frame = this.frameAt(0);
    if (frame.kind !== "if") this.stack.fail("there is no if for it to belong to");
    this.endArm(frame);
    frame.kind = "else";
    this.stack.pushAll(frame.type.params);
  }

  /** Without a tag, it is a `catch_all`. */
  catch(tag: TagHandle | undefined): void {
    const frame = this.frameAt(0);
    if (frame.kind !== "try" && frame.kind !== "catch") this.stack.fail("it must follow a try or a catch");
    this.endArm(frame);
    this.endingOf(frame).tags.push(tag);
    frame.kind = tag === undefined ? "catch_all" : "catch";
    this.stack.pushAll(tag?.type.params ?? []);
  }

  delegate(label: number): void {
    const frame = this.frameAt(0);
    if (frame.kind !== "try") this.stack.fail("it must end a try that has no catch");
    this.end();
    this.frameAt(label);
    this.endingOf(frame).delegate = label;
  }

  rethrow(label: number): void {
    const { kind } = this.frameAt(label);
    if (kind !== "catch" && kind !== "catch_all") this.stack.fail(`label ${label} is not a catch`);
    this.stack.markUnreachable();
  }

  end(): void {
    const { stack } = this;
    const frame = this.frameAt(0);
    // A missing `else` is an empty one.
    if (frame.kind === "if") this.else();
    if (frame.kind === "loop" && stack.isPolymorphic) this.deadAt = this.decoder.start + 1;
    this.endArm(frame);
    if (frame.kind === "loop") this.openLoops--;
    if (frame.kind === "loop" && !frame.isBranchTarget) this.foresight.straightLoops.add(frame.offset);
    this.frames.pop();
    stack.floor = frame.outerFloor;
    stack.isPolymorphic = frame.outerIsPolymorphic;
    stack.pushAll(frame.type.results);
  }

  /** Notes a branch, and gives the types that it must pass. */
  branchTo(label: number): readonly ValueType[] {
    const frame = this.frameAt(label);
    frame.isBranchTarget = true;
    return frame.kind === "loop" ? frame.type.params : frame.type.results;
  }

  branchIf(label: number): void {
    const types = this.branchTo(label);
    this.stack.popAll(types);
    this.stack.pushAll(types);
  }

  branchTable(labels: readonly number[]): void {
    const arity = this.branchTo(labels[labels.length - 1]).length;
    let checked: readonly ValueType[] | undefined;
    for (const label of labels) {
      const types = this.branchTo(label);
      if (types.length !== arity) this.stack.fail(`type mismatch: its labels take ${types.length} and ${arity} values`);
      if (types !== checked) this.stack.peekAll(types);
      checked = types;
    }
    this.stack.markUnreachable();
  }

  /** Notes that a local without a default is set, which counts until the end of this arm. */
  initialize(local: number): void {
    if (this.initialized.has(local)) return;
    this.initialized.add(local);
    this.initializedOrder.push(local);
  }

  isInitialized(local: number): boolean {
    return this.initialized.has(local);
  }

  private endArm(frame: Frame): void {
    const { stack, initializedOrder } = this;
    stack.popAll(frame.type.results);
    if (stack.height > stack.floor) {
      const { length } = frame.type.results;
      stack.mismatch(`${length} ${length === 1 ? "result" : "results"}`, `${length + stack.height - stack.floor}`);
    }
    stack.isPolymorphic = false;
    while (initializedOrder.length > frame.initializedCount) this.initialized.delete(initializedOrder.pop() as number);
  }

  private frameAt(label: number): Frame {
    const { frames } = this;
    return label < frames.length ? frames[frames.length - 1 - label] : this.stack.fail(`unknown label ${label}`);
  }

  private endingOf(frame: Frame): TryEnding {
    return this.foresight.tryEndings.get(frame.offset) as TryEnding;
  }
}
