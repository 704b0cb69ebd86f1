// Gathers the columns of a run of copies into a template.
import type { MemoryAccess } from "@reknit/ir-core";
import { accumulatorGroups, mergedAccumulator, recurrenceEndingIn } from "./chains.js";
import type { Node } from "./execution.js";
import { Generalizer, type Recurrence, type Subject } from "./generalize.js";
import { alignWith, likeness } from "./likeness.js";
import { type Anchor, assemble, type Expression, reachableFrom, type Template } from "./template.js";

/** A template in the making. */
export class Proposal {
  readonly generalizer: Generalizer;
  /** What must be there at the end of each iteration. */
  readonly atEnd: Expression[] = [];
  mergesAccumulators = false;
  readonly #anchors: Anchor[] = [];
  readonly #loads: Expression[] = [];

  constructor(private readonly subject: Subject) {
    this.generalizer = new Generalizer(subject);
  }

  /** `lastLoads` stand after the last copy. Says whether the copies seem to be one thing. */
  gather(lastLoads: readonly Node[] = []): boolean {
    const { shape, loop, copies } = this.subject;
    for (const position of shape.segments.keys()) {
      const anchor = this.#anchor(position);
      if (anchor === undefined) return false;
      this.#anchors.push(anchor);
    }
    if (!this.#close()) return false;
    if (loop !== undefined) this.#recurrences(loop.recurrences);
    if (!this.#close()) return false;
    for (const position of shape.segments.keys()) this.#unusedLoads(copies.map(({ steps }) => steps[position].loads));
    if (copies.length === 1) this.#unusedLoads([lastLoads]);
    return true;
  }

  finish(): Template | undefined {
    return this.#close() ? assemble(this.subject.shape, this.#anchors, this.#loads, this.atEnd) : undefined;
  }

  #anchor(position: number): Anchor | undefined {
    const { generalizer } = this;
    const { shape, copies } = this.subject;
    const steps = copies.map((copy) => copy.steps[position]);
    const rows = steps.map(({ args }) => args);
    let { imm } = shape.segments[position].anchor;
    const args: Expression[] = [];
    if (imm.kind === "access") {
      const immediates = steps.map(({ segment }) => segment.anchor.imm as MemoryAccess);
      const access = generalizer.access(
        rows.map((row) => row[0]),
        immediates,
        position,
      );
      if (access === undefined) return undefined;
      args.push(access[0]);
      [, imm] = access;
    }
    const rest = generalizer.columns(rows, args.length);
    if (rest === undefined) return undefined;
    const exits: Expression[][] = [];
    for (const [link, destination] of shape.destinations[position].entries()) {
      const passed = typeof destination === "number" ? [] : generalizer.columns(steps.map(({ links }) => links[link]));
      if (passed === undefined) return undefined;
      exits.push(passed);
    }
    return { imm, args: [...args, ...rest], exits };
  }

  /** The header parameters that no anchor has led to. One that is left out just stays unexplained. */
  #recurrences(recurrences: readonly Recurrence[]): void {
    const { generalizer } = this;
    const { machine, copies } = this.subject;
    const isOpen = ({ node }: Recurrence): boolean => generalizer.knownFor(node, 0) === undefined;
    const note = (expression: Expression | undefined): boolean =>
      expression !== undefined && this.atEnd.push(expression) > 0;
    if (copies.length === 1) {
      for (const { node } of recurrences) note(generalizer.column([node]));
      return;
    }
    for (const group of accumulatorGroups(machine.terms, recurrences.filter(isOpen))) {
      const left = group.filter(({ latch }) => !note(recurrenceEndingIn(generalizer, latch, 1)));
      const split = left.filter((recurrence) => !note(mergedAccumulator(generalizer, [recurrence])));
      if (split.length > 1 && note(mergedAccumulator(generalizer, split))) this.mergesAccumulators = true;
    }
    const grouped = accumulatorGroups(machine.terms, recurrences).flat();
    for (const recurrence of recurrences) {
      if (isOpen(recurrence) && !grouped.includes(recurrence)) note(recurrenceEndingIn(generalizer, recurrence.latch));
    }
  }

  /** A load may trap, so the loop needs even those whose results no anchor uses. */
  #unusedLoads(loads: readonly (readonly Node[])[]): void {
    const { generalizer } = this;
    const isUsed = (load: Node, copy: number): boolean =>
      [copy, copy - 1].some((owner) => generalizer.knownFor(load, owner) !== undefined);
    const rows = loads.map((row, copy) => row.filter((load) => !isUsed(load, copy)));
    let model = rows[rows.length - 1];
    if (rows.some((row) => row.length < model.length)) return;
    const aligned = rows.toReversed().map((row) => {
      this.subject.machine.budget.spend(row.length * model.length);
      model = row === model ? row : alignWith(model, row, likeness);
      return model;
    });
    for (const load of generalizer.columns(aligned.reverse()) ?? []) this.#loads.push(load);
  }

  /** Finds what flows into each carried value and inner loop, which may lead to further ones. */
  #close(): boolean {
    const { waiting, unfed } = this.generalizer;
    const roots = this.#anchors.flatMap(({ args, exits }) => [...args, ...exits.flat()]);
    for (let isOpen = waiting.size + unfed.size > 0; isOpen; ) {
      isOpen = false;
      const expressions = reachableFrom([...roots, ...this.atEnd, ...this.#loads]);
      this.subject.machine.budget.spend(expressions.length >> 2);
      for (const expression of expressions) {
        if (expression.kind === "carried" && expression.next === undefined) {
          expression.next = this.generalizer.column(waiting.get(expression) ?? []);
          if (expression.next === undefined) return false;
          isOpen = true;
        } else if (expression.kind === "param" && expression.args.length === 0) {
          const args = this.generalizer.columns(unfed.get(expression) ?? []);
          if (args === undefined || args.length === 0) return false;
          for (const arg of args) expression.args.push(arg);
          isOpen = true;
        }
      }
    }
    return true;
  }
}
