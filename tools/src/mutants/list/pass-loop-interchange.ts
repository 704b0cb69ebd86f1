import type { MutantList } from "../mutant.js";

export default {
  campaign: ["--passes", "loop-interchange", "--generators", "nests"],
  mutants: [
    {
      name: "a reversed dependence goes unnoticed",
      file: "plan/schedule.js",
      find: 'if (allows(vector[depth], direction === "<" ? ">" : "<")) return true;',
      replace: "",
    },
    {
      name: "a loop that is in neither address carries nothing",
      file: "plan/schedule.js",
      find: 'return direction === "*" || direction === wanted;',
      replace: 'return direction === "*" ? wanted === "=" : direction === wanted;',
    },
    {
      name: "distribution ignores the order of statements",
      file: "plan/schedule.js",
      find: 'return a.position < b.position !== (direction === "<");',
      replace: "return false;",
    },
    {
      name: "the guard does not check bounds",
      file: "plan/hazards.js",
      find: "...this.arrays.hulls.map(({ range }) => conditions.inBounds(range)),",
      replace: "",
    },
    {
      name: "different pointers never overlap",
      file: "plan/hazards.js",
      find: "const apart = conditions.apart(a, b);",
      replace: "const apart = isOneArray ? conditions.apart(a, b) : conditions.always;",
    },
    {
      name: "a row never runs into the next",
      file: "plan/hazards.js",
      find: "const { when } = dependence;",
      replace: "const when = conditions.always;",
    },
    {
      name: "a float sum is reordered",
      file: "values/reductions.js",
      find: "isArithmetic && nest.fn.module.assumptions.fastMath",
      replace: "isArithmetic",
    },
    {
      name: "any carried value is a reduction",
      file: "plan/cells.js",
      find: 'if (kind === undefined || kind !== reductionIn(nest, b, cell)) throw new Refusal("carried-value");',
      replace: "",
    },
    {
      name: "an access behind a test serves as a base for its neighbours",
      file: "plan/promote.js",
      find: "if (isClipped) return false;",
      replace: "",
    },
    {
      name: "a test at a border is taken to be stricter than it is",
      file: "describe/linear-bound.js",
      find: "fact.times(weight).times(side)",
      replace: "fact.minus(1).times(weight).times(side)",
    },
    {
      name: "the second test of an inclusive range is dropped",
      file: "prepare/inclusive.js",
      find: "cursor.brIf(check, goesOnIfZero ? stop : body, goesOnIfZero ? body : stop);",
      replace: "cursor.br(body);",
    },
    {
      name: "a bounds check is dropped without a guard",
      file: "describe/describe.js",
      find: "demand(conditions.not(domain.conditionOn(edge, levels)), refusal);",
      replace: "",
    },
    {
      name: "a test around the inner loop is dropped without a guard",
      file: "prepare/assume.js",
      find: "root.isInvariant(test) && !checked.has(key)",
      replace: "false",
    },
    {
      name: "a hoisted load may be overwritten",
      file: "plan/legality.js",
      find: "for (const load of nest.hoisted)",
      replace: "for (const load of [])",
    },
    {
      name: "a test is repeated on a value that the other arm has overwritten",
      file: "values/demand.js",
      find: "return inputs.has(value);",
      replace: "return false;",
    },
    {
      name: "a triangle's new inner loop keeps only one bound",
      file: "emit/loops.js",
      find: '[extreme(lower, "gt_s"), extreme(upper, "lt_s")]',
      replace: '[extreme(lower.slice(0, 1), "gt_s"), extreme(upper.slice(0, 1), "lt_s")]',
    },
    {
      name: "the unrolled loop runs past its end",
      file: "emit/loops.js",
      find: 'writer.binary("sub", to, step - 1)',
      replace: 'writer.binary("sub", to, step - 2)',
    },
  ],
} satisfies MutantList;
