// A nest under a schedule as text, for people.
import type { Atom, Polynomial } from "@reknit/analysis";
import { atOffset } from "@reknit/ir-core";
import type { Schedule } from "../schedule/schedule.js";
import { type Dimension, type Nest, type Reference, type Scalar, type Statement, scalarsReadBy } from "./nest.js";

/** Indices are `i0`, `i1`, …, values from before the nest `p0`, …, and scalars `s0`, … */
export function printNest(nest: Nest, schedule: Schedule): string {
  const printer = new Printer(nest);
  const place = atOffset(nest.offset);
  const model = [
    ...nest.dimensions.map((each) => printer.dimension(each)),
    ...nest.statements.flatMap((each) => printer.statement(each)),
  ];
  return [`nest${place}`, ...indented(model), "schedule", ...indented(printer.schedule(schedule))].join("\n");
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

class Printer {
  readonly #parameters = new Map<string, string>();
  readonly #scalars = new Map<Scalar, string>();

  constructor(private readonly nest: Nest) {}

  dimension(dimension: Dimension): string {
    const { first, last, constraints } = dimension;
    const more = constraints.map((each) => `, ${this.#polynomial(each)} >= 0`).join("");
    return `${this.#index(dimension)} from ${this.#polynomial(first)} to ${this.#polynomial(last)}${more}`;
  }

  statement(statement: Statement): string[] {
    const { index, dimensions, tests, references, outputs, mayLeave } = statement;
    const list = (verb: string, scalars: readonly Scalar[]): string[] =>
      scalars.length === 0
        ? []
        : [`${verb} ${[...new Set(scalars)].map((each) => nameFor(this.#scalars, each, "s")).join(", ")}`];
    const notes = [...(tests.length > 0 ? ["behind a test"] : []), ...(mayLeave ? ["may end the loop"] : [])].map(
      (note) => `, ${note}`,
    );
    return [
      `S${index}(${dimensions.map((each) => this.#index(each)).join(", ")})${notes.join("")}`,
      ...indented([
        ...list("reads", scalarsReadBy(statement)),
        ...references.map((each) => this.#reference(each)),
        ...list("writes", outputs),
      ]),
    ];
  }

  schedule(schedule: Schedule): string[] {
    if (schedule.kind === "statement") return [`S${schedule.statement.index}`];
    if (schedule.kind === "sequence") return schedule.parts.flatMap((part) => this.schedule(part));
    const { index, step, mode, unroll, part, body } = schedule;
    const words = [
      mode === "serial" ? "for" : mode,
      this.#index(index),
      ...(step > 1 ? ["step", step] : []),
      ...(unroll > 1 ? ["unroll", unroll] : []),
      ...(part ? [part.kind, "of", this.#index(part.window)] : []),
      ...(part?.skew ? ["skew", part.skew] : []),
    ];
    return [words.join(" "), ...indented(this.schedule(body))];
  }

  #reference({ op, access, row, pattern: { footprint }, isOriginal }: Reference): string {
    const range = `within ${this.#polynomial(footprint.start)} .. ${this.#polynomial(footprint.end)}`;
    const start = row === undefined ? "" : `row(${this.#polynomial(row.index)}) + `;
    return `${op.name} ${access === undefined ? range : `[${start}${this.#polynomial(access.address)}]`}${isOriginal ? "" : ", again"}`;
  }

  #index(dimension: Dimension): string {
    return `i${this.nest.dimensions.indexOf(dimension)}`;
  }

  #polynomial({ terms }: Polynomial): string {
    const parts = [...terms.filter(({ key }) => key !== ""), ...terms.filter(({ key }) => key === "")].map(
      ({ coefficient, factors }) => {
        const size = coefficient < 0n ? -coefficient : coefficient;
        const product = [
          ...(size === 1n && factors.length > 0 ? [] : [size]),
          ...factors.map((atom) => this.#atom(atom)),
        ];
        return `${coefficient < 0n ? "-" : "+"} ${product.join("*")}`;
      },
    );
    return parts.join(" ").replace(/^\+ /, "").replace(/^- /, "-") || "0";
  }

  #atom(atom: Atom): string {
    switch (atom.kind) {
      case "iteration":
        return `i${this.nest.dimensions.findIndex(({ loop }) => loop.header === atom.loop.header)}`;
      case "bits":
        return `${atom.signed ? "s" : "u"}${atom.width}(${this.#polynomial(atom.of)})`;
      case "quotient":
        return `((${this.#polynomial(atom.of)}) / (${this.#polynomial(atom.divisor)}))`;
      case "value":
      case "memory-size":
        return nameFor(this.#parameters, atom.key, "p");
    }
  }
}

function nameFor<Key>(known: Map<Key, string>, key: Key, prefix: string): string {
  const name = known.get(key) ?? `${prefix}${known.size}`;
  known.set(key, name);
  return name;
}
