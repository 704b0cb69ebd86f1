// The proof. A template is only a guess until it has been run on symbols beside the original code and has done the
// same: the same anchors with equal operands, and between two anchors, loads that trap in just the same cases.
import type { MemoryAccess } from "@reknit/ir-core";
import { cannotTrap } from "../in-bounds.js";
import type { SymbolicAccess } from "../words/accesses.js";
import { constantIn, type Term } from "../words/term.js";
import { Counterparts } from "./counterparts.js";
import type { Copy, Execution, Node, State, Step } from "./execution.js";
import { LOOK_BACK, type Witnesses } from "./memory.js";
import { isPureWith } from "./segments.js";
import { isCyclic } from "./shape.js";
import { type Anchor, type Carried, type Expression, inductionAt, type Param, type Template } from "./template.js";

/** Why a copy is not an iteration of the template. */
export type Mismatch = "copies-differ" | "trap-order";

export class Replay {
  /** The number of the next iteration, as an i64. */
  index: Term;
  carried = new Map<Carried, Term>();
  /** The values of the iteration that ran last. */
  values = new Map<Expression, Term>();
  /** The loads of each side since the last anchor. */
  originalLoads: readonly SymbolicAccess[] = [];
  templateLoads: readonly SymbolicAccess[] = [];
  /** The template's loads before the first anchor, after an iteration with `firstLoadsStay`. */
  entryLoads: readonly SymbolicAccess[] = [];
  /** Only if the module tracks origins. */
  counterparts: Counterparts | undefined;
  /** The template's expressions by the position before whose anchor they are computed. */
  readonly #schedule: Expression[][];

  constructor(
    readonly template: Template,
    public execution: Execution,
  ) {
    this.index = execution.machine.terms.constant("i64", 0n);
    this.counterparts = execution.machine.fn.module.origins.isTracked ? new Counterparts() : undefined;
    this.#schedule = template.shape.sources.map(() => []);
    for (const expression of template.expressions) {
      if (expression.kind === "carried") this.carried.set(expression, expression.init);
      else if (expression.kind === "load") this.#schedule[expression.position].push(expression);
      else if (expression.kind === "param") this.#schedule[expression.position].unshift(expression);
    }
  }

  fork(execution: Execution): Replay {
    const { index, carried, values, originalLoads, templateLoads } = this;
    return Object.assign(new Replay(this.template, execution), {
      index,
      carried,
      values,
      originalLoads,
      templateLoads,
      counterparts: this.counterparts?.fork(),
    });
  }

  /** Notes loads of the original code that stand between copies. */
  observe(loads: readonly Node[]): void {
    for (const { access, value } of loads) this.counterparts?.originalLoads.set(access, value?.instruction);
    this.originalLoads = [...this.originalLoads, ...loads.map(({ access }) => access as SymbolicAccess)];
  }

  /**
   * Runs one iteration against a copy. With `firstLoadsStay`, the loads before the copy's first anchor remain in front
   * of the loop, so the template need not make them all.
   */
  iterate(copy: Pick<Copy, "id" | "steps" | "after">, firstLoadsStay = false): Mismatch | undefined {
    const { shape, expressions } = this.template;
    const { terms, budget } = this.execution.machine;
    budget.spend(expressions.length);
    this.values = new Map(this.carried);
    let mayTrapApart = false;
    for (const [position, step] of copy.steps.entries()) {
      this.observe(step.loads);
      if (!this.#arrive(copy, position, step.before)) return "copies-differ";
      if (position === 0 && firstLoadsStay) this.entryLoads = this.templateLoads;
      if (this.settle(step.before.witnesses, position === 0 && firstLoadsStay) !== undefined) mayTrapApart = true;
      const mismatch = this.#compareAnchor(step, position);
      if (mismatch !== undefined) return mismatch;
    }
    if (!this.#arrive(copy, copy.steps.length, copy.after)) return "copies-differ";
    const carried = new Map<Carried, Term>();
    for (const expression of expressions) {
      const term = this.valueOf(expression);
      if (term === undefined) return "copies-differ";
      if (expression.kind === "carried") carried.set(expression, this.valueOf(expression.next as Expression) as Term);
      if (expression.kind !== "param" || !isCyclic(shape, expression.position)) continue;
      const { args } = copy.steps[expression.position].params.find((param) => param.term === term) as Node;
      if (!this.#agree(expression.args, args)) return "copies-differ";
    }
    this.carried = carried;
    this.index = terms.plus(this.index, 1n);
    return mayTrapApart ? "trap-order" : undefined;
  }

  /** Checks that one side's loads since the last anchor trap exactly when the other's do. All trap in the same way. */
  settle(witnesses: Witnesses | undefined, originalsStay = false): Mismatch | undefined {
    const { originalLoads, templateLoads } = this;
    this.originalLoads = this.templateLoads = [];
    this.counterparts?.matchLoads(templateLoads, originalLoads);
    const stray =
      templateLoads.find((load) => !this.follows(load, originalLoads, witnesses)) ??
      (originalsStay ? undefined : originalLoads.find((load) => !this.mayDrop(load, templateLoads, witnesses)));
    if (stray === undefined) return undefined;
    const isSamePlace = ({ stem, start }: SymbolicAccess): boolean => stem === stray.stem && start === stray.start;
    const isOnBothSides = originalLoads.some(isSamePlace) && templateLoads.some(isSamePlace);
    return isOnBothSides || this.template.anchors.length > 0 ? "trap-order" : "copies-differ";
  }

  /** Whether the loop can do without the trap of an access in the original. It may never add one. */
  mayDrop(access: SymbolicAccess, others: readonly SymbolicAccess[], witnesses: Witnesses | undefined): boolean {
    return this.execution.machine.fn.module.assumptions.trapsNeverHappen || this.follows(access, others, witnesses);
  }

  /** Whether an access succeeds if these others do. */
  follows(access: SymbolicAccess, others: readonly SymbolicAccess[], witnesses: Witnesses | undefined): boolean {
    const { machine } = this.execution;
    const { module } = machine.fn;
    machine.budget.spend(1 + (others.length >> 4));
    function* succeeded(): Iterable<SymbolicAccess> {
      yield* others;
      let left = LOOK_BACK;
      for (let known = witnesses; known !== undefined && left-- > 0; known = known.previous) yield known.access;
      yield* machine.outerAccesses();
    }
    return cannotTrap(module, access, succeeded());
  }

  /** An expression's value in the iteration that ran last, even if the template does not hold it. */
  finalValueOf(expression: Expression): Term | undefined {
    const { index } = this;
    this.index = this.execution.machine.terms.plus(index, -1n);
    const term = this.valueOf(expression);
    this.index = index;
    return term;
  }

  /** Undefined if the expression is not known yet, or could trap. */
  valueOf(root: Expression): Term | undefined {
    const { values } = this;
    const stack = [root];
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const missing = top.kind === "pure" && !values.has(top) ? top.args.find((arg) => !values.has(arg)) : undefined;
      if (missing !== undefined) {
        stack.push(missing);
        continue;
      }
      const term = values.get(top) ?? this.#compute(top);
      if (term === undefined) return undefined;
      values.set(top, term);
      stack.pop();
    }
    return values.get(root);
  }

  #compute(expression: Expression): Term | undefined {
    const { terms } = this.execution.machine;
    const { type } = expression;
    if (expression.kind === "invariant") return expression.term;
    if (expression.kind === "induction") return inductionAt(terms, expression, this.index);
    if (expression.kind !== "pure") return undefined;
    const { op, imm } = expression;
    const args = expression.args.map((arg) => this.values.get(arg) as Term);
    return isPureWith(op, imm, args[1] && constantIn(args[1])) ? terms.apply(op, imm, args, type) : undefined;
  }

  /** Gives values to the parameters and loads at a position. */
  #arrive(copy: Pick<Copy, "id" | "steps">, position: number, state: State): boolean {
    const loads = [...this.templateLoads];
    const taken = new Set<Node>();
    for (const expression of this.#schedule[position]) {
      let term: Term | undefined;
      if (expression.kind === "param") term = this.#param(copy, expression, taken);
      else if (expression.kind === "load") {
        const [address, ...rest] = expression.args.map((arg) => this.valueOf(arg));
        if (address === undefined || rest.includes(undefined)) return false;
        const access = this.execution.access(expression.op, expression.imm, address);
        loads.push(access);
        this.counterparts?.templateLoads.set(access, expression);
        term = this.execution.loaded(access, rest as Term[], expression.type, state.memory);
      }
      if (term === undefined) return false;
      this.values.set(expression, term);
    }
    this.templateLoads = loads;
    return true;
  }

  #param(copy: Pick<Copy, "id" | "steps">, param: Param, taken: Set<Node>): Term | undefined {
    const { shape } = this.template;
    const { position, args, hints, type } = param;
    if (!isCyclic(shape, position)) {
      const incoming = args.map((arg) => this.valueOf(arg));
      return incoming.includes(undefined)
        ? undefined
        : this.execution.merged(copy.id, position, incoming as Term[], type);
    }
    // It is assumed to equal one of the inner loop's parameters, and `iterate` checks that every way in keeps that so.
    const first = this.valueOf(args[0]);
    const { params } = copy.steps[position];
    const hinted = params[hints[Number(constantIn(this.index))] ?? hints[0] ?? 0];
    const twin = [hinted, ...params].find(
      (node) => node !== undefined && node.args[0].term === first && !taken.has(node),
    );
    if (twin !== undefined) taken.add(twin);
    return twin?.term;
  }

  #compareAccess({ segment, after }: Step, anchor: Anchor): Mismatch | undefined {
    const address = this.valueOf(anchor.args[0]);
    if (address === undefined) return "copies-differ";
    const { access: original, previous } = after.witnesses as Witnesses;
    const own = this.execution.access(segment.anchor.op, anchor.imm as MemoryAccess, address);
    if (own.stem !== original.stem || own.start !== original.start) return "copies-differ";
    return this.follows(own, [original], previous) && this.mayDrop(original, [own], previous)
      ? undefined
      : "trap-order";
  }

  #compareAnchor(step: Step, position: number): Mismatch | undefined {
    const { segment, args, results, links } = step;
    const anchor = this.template.anchors[position];
    this.counterparts?.match(anchor, segment.anchor);
    const skipped = segment.anchor.imm.kind === "access" ? 1 : 0;
    if (!this.#agree(anchor.args.slice(skipped), args.slice(skipped))) return "copies-differ";
    const mismatch = skipped > 0 ? this.#compareAccess(step, anchor) : undefined;
    if (mismatch !== undefined) return mismatch;
    for (const expression of this.#results(position)) this.values.set(expression, results[expression.index].term);
    const destinations = this.template.shape.destinations[position];
    const exitsAgree = links.every(
      (passed, i) => typeof destinations[i] === "number" || this.#agree(anchor.exits[i], passed),
    );
    return exitsAgree ? undefined : "copies-differ";
  }

  #results(position: number): (Expression & { kind: "result" })[] {
    if (this.template.shape.segments[position].anchor.results.length === 0) return [];
    return this.template.expressions.flatMap((e) => (e.kind === "result" && e.position === position ? [e] : []));
  }

  #agree(expressions: readonly Expression[], nodes: readonly Node[]): boolean {
    return nodes.every((node, index) => {
      const term = this.valueOf(expressions[index]);
      return term !== undefined && this.execution.equal(term, node.term);
    });
  }
}
