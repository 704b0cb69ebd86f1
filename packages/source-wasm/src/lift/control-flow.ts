// Turns structured control flow into blocks and edges. A block is made only when something branches to it, and is
// laid out when its code is reached, so the layout is the program's order.
import {
  type Block,
  type Builder,
  type Edge,
  type Handler,
  isRefType,
  refType,
  type Signature,
  type Successor,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import type { Catch } from "../code/decoder.js";
import type { TryEnding } from "../code/foresight.js";
import { CatchScope, type Clause } from "./catch-scope.js";
import type { ValueStack } from "./value-stack.js";

const NO_HANDLERS: readonly Handler[] = [];

/** An open construct. */
class Frame {
  /** Of a loop that repeats: where branches to it go. For any other construct they go to `exit`. */
  header: Block | undefined;
  /** What follows its `end`. */
  exit: Block | undefined;
  /** Of an `if` before its `else`: the edge for a false condition, which leads to `exit` for now. */
  falseEdge: Edge | undefined;
  /** Of a legacy `try`: its clauses, how many of them have begun, and what the current one caught. */
  clauses: readonly Clause[] | undefined;
  clausesBegun = 0;
  exception: Value | undefined;
  /** Of a legacy `try` whose clauses are all dead: its body goes on at the `end`, in the same block. */
  skipsClauses = false;
  /** The `try_table` handlers that branch to this construct, with what each passes. */
  landings: { readonly block: Block; readonly args: readonly Value[] }[] | undefined;

  constructor(
    readonly type: Signature,
    /** The height of the operand stack below its parameters. */
    readonly height: number,
    /** What catches an exception that is thrown directly inside it. */
    public scope: CatchScope | undefined,
  ) {}

  get labelTypes(): readonly ValueType[] {
    return this.header === undefined ? this.type.results : this.type.params;
  }
}

export class ControlFlow {
  /** Whether the current operator can be reached. While it is false, only the end of the arm may be reported. */
  isLive = true;
  /** A block that must stay even if it is empty, since it has read or written a local or heads a loop. */
  pinned: Block | undefined;
  private readonly frames: Frame[];

  constructor(
    private readonly builder: Builder,
    private readonly stack: ValueStack,
  ) {
    this.frames = [new Frame({ params: [], results: builder.fn.handle.type.results }, 0, undefined)];
  }

  get isFinished(): boolean {
    return this.frames.length === 0;
  }

  /** The handlers of a call or a throw here. */
  handlers(): readonly Handler[] {
    return this.frameAt(0).scope?.handlers() ?? NO_HANDLERS;
  }

  block(type: Signature): void {
    this.open(type);
  }

  loop(type: Signature): void {
    const header = this.addBlock(type.params);
    this.open(type).header = header;
    this.builder.br(header, this.stack.popMany(type.params.length));
    this.enter(header, header.params);
    this.pinned = header;
  }

  if(type: Signature, weights: readonly [number, number] | undefined): void {
    const condition = this.stack.pop();
    const frame = this.open(type);
    const then = this.builder.addBlock();
    const otherwise = { target: this.exitOf(frame), args: this.stack.peekMany(type.params.length) };
    frame.falseEdge = this.builder.brIf(condition, then, otherwise, weights).edges[1];
    this.builder.switchTo(then);
  }

  else(): void {
    const frame = this.frameAt(0);
    const edge = frame.falseEdge as Edge;
    const { args } = edge;
    const block = this.builder.addBlock();
    this.builder.fn.redirect(edge, block, []);
    this.leaveArm(frame);
    this.enter(block, args);
  }

  try(type: Signature, { tags, delegate }: TryEnding): void {
    const outer = this.frameAt(delegate ?? 0).scope;
    const frame = this.open(type);
    frame.clauses = tags.map((tag) => ({ tag, makeHandler: () => this.builder.addHandler(tag), handler: undefined }));
    frame.scope = tags.length === 0 ? outer : new CatchScope(frame.clauses, outer);
  }

  /** Begins the next clause of a legacy `try`. It is dead if nothing in the body could reach it. */
  catch(): void {
    const frame = this.frameAt(0);
    const handler = frame.clauses?.[frame.clausesBegun++].handler;
    frame.scope = this.frameAt(1).scope;
    if (this.isLive && frame.clausesBegun === 1 && frame.clauses?.every((clause) => clause.handler === undefined)) {
      frame.skipsClauses = true;
      this.isLive = false;
    }
    this.leaveArm(frame);
    if (handler === undefined) return;
    frame.exception = handler.exception;
    this.enter(handler.block, handler.payload);
  }

  rethrow(label: number): void {
    this.builder.rethrow(this.frameAt(label).exception as Value, this.handlers());
    this.isLive = false;
  }

  tryTable(type: Signature, catches: readonly Catch[]): void {
    const clauses = catches.map((clause): Clause => {
      const target = this.frameAt(clause.label);
      return { tag: clause.tag, makeHandler: () => this.addLanding(clause, target), handler: undefined };
    });
    const frame = this.open(type);
    if (clauses.length > 0) frame.scope = new CatchScope(clauses, frame.scope);
  }

  end(): void {
    const frame = this.frameAt(0);
    if (frame.skipsClauses) this.isLive = true;
    if (frame.landings !== undefined) this.placeLandings(frame, frame.landings);
    // Where the only way out is to fall off the end, the current block simply goes on.
    if (frame.exit !== undefined && frame.exit.incoming.length > 0) {
      this.leaveArm(frame);
      this.enter(frame.exit, this.takeParams(frame.exit));
    }
    if (this.frames.length === 1 && this.isLive) this.return();
    this.frames.pop();
  }

  br(label: number): void {
    const frame = this.frameAt(label);
    if (frame === this.frames[0]) this.return();
    else this.jump(frame.header ?? this.exitOf(frame));
  }

  brIf(label: number, weights: readonly [number, number] | undefined): void {
    const condition = this.stack.pop();
    const next = this.builder.addBlock();
    this.builder.brIf(condition, this.successor(label), next, weights);
    this.builder.switchTo(next);
  }

  brTable(labels: readonly number[]): void {
    const index = this.stack.pop();
    const successors = new Map<number, Successor>();
    const targets = labels.map((label) => {
      if (!successors.has(label)) successors.set(label, this.successor(label));
      return successors.get(label) as Successor;
    });
    const fallback = targets.pop() as Successor;
    this.builder.brTable(index, targets, fallback);
    this.isLive = false;
  }

  return(): void {
    this.builder.return(this.stack.popMany(this.frames[0].type.results.length));
    this.isLive = false;
  }

  private open(type: Signature): Frame {
    const frame = new Frame(type, this.stack.height - type.params.length, this.frameAt(0).scope);
    this.frames.push(frame);
    return frame;
  }

  /** Continues in `block`, with these values above the innermost construct's base. */
  private enter(block: Block, values: readonly Value[]): void {
    this.builder.switchTo(block);
    this.stack.height = this.frameAt(0).height;
    this.stack.pushAll(values);
    this.isLive = true;
  }

  private leaveArm(frame: Frame): void {
    if (this.isLive) this.jump(this.exitOf(frame));
  }

  /** Ends the current block with a jump, or bypasses the block if that would be all it holds. */
  private jump(target: Block): void {
    const { block, fn } = this.builder;
    const args = this.stack.popMany(target.params.length);
    const isEmpty = block.first === undefined && block.params.length === 0 && block !== this.pinned;
    if (isEmpty && block.incoming.length === 1) fn.redirect(block.incoming[0], target, args);
    else this.builder.br(target, args);
    this.isLive = false;
  }

  /** The values that arrive at a finished exit. With one way in, it needs no parameters for them. */
  private takeParams(exit: Block): readonly Value[] {
    if (exit.incoming.length > 1 || exit.params.length === 0) return exit.params;
    const { args } = exit.incoming[0];
    this.builder.fn.removeParams(exit, () => true);
    return args;
  }

  private addLanding({ tag, passesException }: Catch, target: Frame): Handler {
    // The nullable type suits locals better, so it is used unless the label insists.
    const wanted = passesException ? target.labelTypes.at(-1) : undefined;
    const nullable = wanted === undefined || !isRefType(wanted) || wanted.nullable;
    const handler = this.builder.addHandler(tag, refType("exn", nullable));
    const args = passesException ? [...handler.payload, handler.exception] : handler.payload;
    target.landings ??= [];
    target.landings.push({ block: handler.block, args });
    return handler;
  }

  /** Lays handlers out at the end of the construct that they branch to. The last one falls out of it. */
  private placeLandings(frame: Frame, landings: NonNullable<Frame["landings"]>): void {
    for (const { block, args } of landings) {
      this.leaveArm(frame);
      this.enter(block, args);
      if (frame.header !== undefined) this.jump(frame.header);
    }
  }

  private successor(label: number): Successor {
    const frame = this.frameAt(label);
    const target = frame.header ?? this.exitOf(frame);
    return { target, args: this.stack.peekMany(target.params.length) };
  }

  private exitOf(frame: Frame): Block {
    frame.exit ??= this.addBlock(frame.type.results);
    return frame.exit;
  }

  private addBlock(params: readonly ValueType[]): Block {
    const block = this.builder.addBlock();
    for (const type of params) this.builder.fn.addParam(block, type);
    return block;
  }

  private frameAt(label: number): Frame {
    return this.frames[this.frames.length - 1 - label];
  }
}
