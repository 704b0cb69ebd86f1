import type { Random } from "../../random.js";
import { combiners, constant, convert } from "../toolkit/elements.js";
import { planHazard } from "../toolkit/hazards.js";
import { planExpression, planStatement, type Statement, type Vocabulary } from "../toolkit/statements.js";

type Planner = (random: Random, words: Vocabulary) => Statement;

/** A sum that alternate copies keep in separate variables. */
const splitSum: Planner = (random, words) => {
  const { code, type } = words;
  const totals = [words.carried(random.part("even"), type), words.carried(random.part("odd"), type)];
  const value = planExpression(random.part("value"), words, 1);
  return (site) => {
    const total = totals[site.copy % 2];
    code.set(total, code.apply(combiners[type][0], code.get(total), value(site)));
  };
};

/** Uses what the copy before it loaded. */
const stencil: Planner = (random, words) => {
  const { code, type } = words;
  const previous = words.carried(random.part("previous"), type);
  const [value, place] = [planExpression(random.part("value"), words, 0), words.place(random.part("to"), "write")];
  const op = random.pick(combiners[type]);
  return (site) => {
    const next = value(site);
    place.store(site, convert(code, code.apply(op, code.get(previous), next), place.type));
    code.set(previous, next);
  };
};

/** Has a constant that grows from copy to copy, or that follows no rule. */
const varyingConstant: Planner = (random, words) => {
  const { code, type } = words;
  const [value, place] = [planExpression(random.part("value"), words, 1), words.place(random.part("to"), "write")];
  const [op, step, curve] = [random.pick(combiners[type]), random.pick([1, 8, -3, 0x40000001]), random.pick([0, 0, 1])];
  return (site) => {
    const number = constant(code, type, (5 + step * site.copy + curve * site.copy ** 2) | 0);
    place.store(site, convert(code, code.apply(op, value(site), number), place.type));
  };
};

/** A near miss: one copy has another statement, or none. */
const oddOneOut: Planner = (random, words) => {
  const usual = planStatement(random.part("usual"), words);
  const [odd, copy] = [random.chance(0.6) && planStatement(random.part("odd"), words), random.int(0, 4)];
  return (site) => {
    if (site.copy !== copy) usual(site);
    else if (odd) odd(site);
  };
};

export function planBody(random: Random, words: Vocabulary): Statement {
  const statements = random.list("statements", 1, random.chance(0.4) ? 3 : 1, (choice) => {
    const planner = choice.weighted([
      [24, planStatement],
      [5, planHazard],
      [2, splitSum],
      [2, stencil],
      [2, varyingConstant],
      [2, oddOneOut],
    ]);
    return planner(choice.part("statement"), words);
  });
  // A near miss: the same statements, but not in the same order.
  const reversedCopy = random.chance(0.06) ? random.int(0, 3) : undefined;
  return (site) => {
    for (const statement of site.copy === reversedCopy ? statements.toReversed() : statements) statement(site);
  };
}
