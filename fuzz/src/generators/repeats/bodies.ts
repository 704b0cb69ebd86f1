import type { Random } from "../../random.js";
import { combiners, constant, convert } from "../toolkit/elements.js";
import { planHazard } from "../toolkit/hazards.js";
import { planExpression, planStatement, type StatementWriter, type Vocabulary } from "../toolkit/statements.js";

/** What a body may ask for besides: code to write after all the copies. */
export interface Words extends Vocabulary {
  afterwards(write: () => void): void;
}

type Planner = (random: Random, words: Words) => StatementWriter;

/** A sum that alternate copies keep in separate variables. It is a near miss if they are never added up. */
const splitSum: Planner = (random, words) => {
  const { code, type } = words;
  const [add] = combiners[type];
  const totals = [words.carried(random.part("even"), type), words.carried(random.part("odd"), type)];
  const value = planExpression(random.part("value"), words, 1);
  if (random.chance(0.85)) {
    words.afterwards(() => {
      code.set(totals[0], code.apply(add, code.get(totals[0]), code.get(totals[1])));
      code.set(totals[1], constant(code, type, 0));
    });
  }
  return (site) => {
    const total = totals[site.copy % 2];
    code.set(total, code.apply(add, code.get(total), value(site)));
  };
};

/** A round of a cipher: two words that each take in the other. */
const mixingRound: Planner = (random, words) => {
  const { code } = words;
  const pair = [words.carried(random.part("x"), "i32"), words.carried(random.part("y"), "i32")];
  const [key, rotations] = [planExpression(random.part("key"), words, 0), [5, random.pick([5, 13])]];
  return (site) => {
    code.set(pair[0], code.apply("i32.xor", code.get(pair[0]), convert(code, key(site), "i32")));
    for (const [own, variable] of pair.entries()) {
      const rotated = code.apply("i32.rotl", code.get(pair[1 - own]), rotations[own]);
      code.set(variable, code.apply("i32.add", code.get(variable), rotated));
    }
  };
};

/** Stores bits of the index, spelled as a compiler would that takes its low bits to be clear. They need not be. */
const indexBits: Planner = (random, words) => {
  const { code } = words;
  const place = words.place(random.part("to"), "write");
  const op = random.pick(["i32.and", "i32.shr_u", "i32.xor", "i32.shr_s", "i32.or"] as const);
  const [operand, addsByOr, trimsMask] = [random.pick([7, 1, 2, 15, -2]), random.chance(0.6), random.chance(0.3)];
  return (site) => {
    const [{ term, offset }] = site.indices;
    const index = addsByOr && offset > 0 ? code.apply("i32.or", term, offset) : code.add(term, offset);
    const bits = code.apply(op, index, trimsMask && site.copy === 0 ? operand & -2 : operand);
    place.store(site, convert(code, bits, place.type));
  };
};

/** A short loop in each copy. */
const innerLoop: Planner = (random, words) => {
  const { code } = words;
  const [statement, trips] = [planStatement(random.part("inner"), words), random.int(2, 3)];
  return (site) => {
    const left = code.local(trips, "left");
    const trip = (): void => {
      statement(site);
      code.set(left, code.value(code.sub(code.get(left), 1)));
    };
    code.doWhile(trip, () => code.get(left));
  };
};

/** Now and then never ends, in a loop that has no branch. */
const hang: Planner = (random, words) => {
  const { code } = words;
  const value = planExpression(random.part("value"), words, 0);
  return (site) => {
    const word = convert(code, value(site), "i32");
    code.when(code.apply("i32.eqz", code.apply("i32.and", word, 63)), () => {
      const again = code.addBlock();
      code.br(again);
      code.switchTo(again);
      code.observe(word);
      code.br(again);
    });
  };
};

/** A store that few copies make, so that no earlier one shows its address to be in bounds. */
const rareStore: Planner = (random, words) => {
  const { code } = words;
  const [value, place] = [planExpression(random.part("value"), words, 0), words.place(random.part("to"), "write")];
  const isAtomic = random.chance(0.5);
  return (site) => {
    const word = value(site);
    const isDue = code.apply("i32.and", convert(code, word, "i32"), 2);
    code.when(isDue, () => {
      if (isAtomic) code.write("i32.atomic.store16", place.address(site), isDue);
      else place.store(site, convert(code, word, place.type));
    });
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

export function planBody(random: Random, words: Words): StatementWriter {
  const statements = random.list("statements", 1, random.chance(0.3) ? 3 : 1, (choice) => {
    const planner = choice.weighted<Planner>([
      [24, planStatement],
      [5, planHazard],
      [4, splitSum],
      [2, mixingRound],
      [2, indexBits],
      [2, innerLoop],
      [5, rareStore],
      [1, hang],
      [2, stencil],
      [2, varyingConstant],
      [2, oddOneOut],
    ]);
    return planner(choice.part("statement"), words);
  });
  // A near miss: the same statements, but not in the same order.
  const reversedCopy = random.chance(0.06) ? random.int(0, 3) : undefined;
  // Another: an offset in some copies, and in the others an addition, which wraps.
  const respelledFrom = random.chance(0.06) ? random.pick([1, 2, 4]) : undefined;
  return (site) => {
    if (site.copy === respelledFrom) words.code.usesOffsets = !words.code.usesOffsets;
    for (const statement of site.copy === reversedCopy ? statements.toReversed() : statements) statement(site);
  };
}
