// Z3, spoken to in SMT-LIB.
import { init, killThreads, type Z3_context } from "z3-solver";
import { literal, print, type Term } from "./terms.js";
import { capacity, integer, unbounded } from "./unbounded.js";

/** How the solver is told of bit vectors. Circuits suit masks and shifts, and integers suit products and quotients. */
export type Encoding = "circuits" | "integers";

const TACTICS: Readonly<Record<Encoding, string>> = {
  circuits: "(then simplify propagate-values solve-eqs simplify fpa2bv simplify max-bv-sharing bit-blast aig sat)",
  integers: "(then (using-params simplify :som true) propagate-values smt)",
};

/** A model gives each variable's bits. */
export type Model = ReadonlyMap<Term, bigint>;

export type Answer = Model | "none" | "unknown";

const sortOf = ({ width }: Term, encoding: Encoding): string =>
  encoding === "circuits" ? `(_ BitVec ${width})` : "Int";

const asBits = (text: string, width: number, encoding: Encoding): string =>
  encoding === "circuits" ? text : `((_ int2bv ${width}) ${text})`;

function declare(variable: Term, index: number, encoding: Encoding): string {
  const declaration = `(declare-const v${index} ${sortOf(variable, encoding)})`;
  const { min, max } = capacity(variable.width, true);
  return encoding === "circuits" ? declaration : `${declaration}(assert (<= (- ${-min}) v${index} ${max}))`;
}

const numbersIn = (text: string): bigint[] =>
  (text.match(/#[xb][0-9a-f]+/g) ?? []).map((digits) => BigInt(`0${digits.slice(1)}`));

export class Solver {
  #context: Z3_context;

  private constructor(private readonly z3: Awaited<ReturnType<typeof init>>) {
    this.#context = this.#newContext();
  }

  static async start(): Promise<Solver> {
    const z3 = await init();
    // Circuits need some value for what SMT-LIB leaves open, such as the bits of a NaN. No meaning lets one through.
    z3.Z3.global_param_set("rewriter.hi_fp_unspecified", "true");
    return new Solver(z3);
  }

  /** Ends the solver's threads, which would keep the process alive. */
  async stop(): Promise<void> {
    await killThreads(this.z3.em);
  }

  /** Starts afresh. The order in which the solver first met some terms steers its search. */
  forget(): void {
    this.z3.Z3.del_context(this.#context);
    this.#context = this.#newContext();
  }

  #newContext(): Z3_context {
    const config = this.z3.Z3.mk_config();
    const context = this.z3.Z3.mk_context(config);
    this.z3.Z3.del_config(config);
    return context;
  }

  /** Looks for values that make a formula true. `steps` counts the solver's own work, and not time. */
  solve(formula: Term, encoding: Encoding, steps: number): Answer {
    const encoded = encoding === "circuits" ? formula : unbounded(formula);
    if (encoded === undefined) return "unknown";
    const { text, variables } = print(encoded);
    try {
      this.#run(`(push)${variables.map((each, index) => declare(each, index, encoding)).join("")}(assert ${text})`);
      const answer = this.#run(
        `(set-option :rlimit ${steps})(check-sat-using ${TACTICS[encoding]})(set-option :rlimit 0)`,
      );
      if (answer !== "sat") return answer === "unsat" ? "none" : "unknown";
      const questions = variables.map(
        ({ width }, at) => `(eval ${asBits(`v${at}`, width, encoding)} :completion true)`,
      );
      const values = numbersIn(this.#run(questions.join("")));
      return new Map(variables.map((each, index) => [each, values[index]]));
    } finally {
      this.#run("(pop)");
    }
  }

  /** The bits of a term in each of some models, or nothing if it has no such encoding. What a model lacks is 0. */
  evaluate(term: Term, models: readonly Model[], encoding: Encoding = "circuits"): bigint[] {
    const encoded = encoding === "circuits" ? term : unbounded(term);
    if (encoded === undefined) return [];
    const { text, variables } = print(encoded);
    const calls = models.map((model) => {
      const args = variables.map((each) => {
        const bits = model.get(each) ?? 0n;
        return (encoding === "circuits" ? literal(bits, each.width) : integer(BigInt.asIntN(each.width, bits))).head;
      });
      return `(simplify ${args.length === 0 ? "f" : `(f ${args.join(" ")})`})`;
    });
    const params = variables.map((each, index) => `(v${index} ${sortOf(each, encoding)})`);
    const definition = `(define-fun f (${params.join("")}) (_ BitVec ${term.width}) ${asBits(text, term.width, encoding)})`;
    const answer = this.#run(`(push)${definition}${calls.join("")}(pop)`);
    if (answer.includes("(")) throw new Error(`z3 could not evaluate a term: ${answer.slice(0, 200)}`);
    return numbersIn(answer);
  }

  #run(script: string): string {
    // The package's own wrapper runs this on another thread, where a script sometimes arrives damaged.
    const answer: string = this.z3.em
      .ccall("Z3_eval_smtlib2_string", "string", ["number", "string"], [this.#context, script])
      .trim();
    if (answer.includes("(error")) throw new Error(`z3 refused a script: ${answer.slice(0, 200)}`);
    return answer;
  }
}
