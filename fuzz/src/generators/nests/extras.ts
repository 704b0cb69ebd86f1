// What real nests hold besides plain loads and stores, each of which a guard must account for.
import type { Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { convert } from "../toolkit/elements.js";
import { assign, planExpression, type Site, type StatementWriter, type Vocabulary } from "../toolkit/statements.js";

type Planner = (random: Random, words: Vocabulary) => StatementWriter;

/** Arrays are sometimes placed across this address. */
const TABLE = 96;

function planIndex(random: Random, code: Code): (site: Site) => Value {
  const level = random.int(0, 3);
  return ({ indices }) => code.sum(indices[level % indices.length]);
}

/** Stores a word that is made from a loaded one. */
function storing(plan: (random: Random, words: Vocabulary) => (word: Value, site: Site) => Value): Planner {
  return (random, words) => {
    const { code } = words;
    const [value, place] = [planExpression(random.part("value"), words, 0), words.place(random.part("to"), "write")];
    const compute = plan(random.part("word"), words);
    return (site) => place.store(site, convert(code, compute(convert(code, value(site), "i32"), site), place.type));
  };
}

const lookup = storing((random, { code, scalar }) => {
  const index = planIndex(random, code);
  const kind = random.pick([
    "masked",
    "clamped",
    "halved",
    "remainder",
    "saturated",
    "wrapped",
    "mirrored",
    "held",
  ] as const);
  const shift = random.int(1, 2);
  const isChecked = random.chance(0.3);
  return (word, site) => {
    const at = {
      masked: (): Value => code.apply("i32.and", word, 7),
      clamped: (): Value => {
        const previous = code.value(code.add(index(site), -1));
        return code.apply("select", previous, 0, code.apply("i32.gt_s", index(site), 0));
      },
      halved: (): Value => code.apply("i32.div_s", index(site), 2),
      remainder: (): Value => code.apply("i32.rem_s", index(site), scalar),
      saturated: (): Value => code.apply("i32.sub", index(site), code.apply("i32.ne", index(site), shift - 1)),
      wrapped: (): Value => code.apply("select", code.add(index(site), -shift), scalar, index(site)),
      mirrored: (): Value => {
        const gap = code.value(code.add(index(site), -shift));
        const sign = code.apply("i32.shr_s", gap, 31);
        return code.apply("i32.sub", code.apply("i32.xor", gap, sign), sign);
      },
      held: (): Value => {
        const [here, next] = [code.local(index(site)), code.value(code.add(index(site), shift))];
        code.when(code.apply("i32.lt_s", next, code.mul(scalar, 2)), () => code.set(here, next));
        return code.get(here);
      },
    }[kind]();
    if (isChecked) code.trapIf(code.apply("i32.ge_u", at, code.mul(scalar, 4)));
    return code.read("i32.load", { term: code.mul(at, 4), offset: TABLE });
  };
});

/** Reads at an index that may be below zero, behind a test that just keeps it in memory, or just fails to. */
const window = storing((random, { code, scalar }) => {
  const [index, other] = [planIndex(random, code), planIndex(random.part("other"), code)];
  const [isOneTest, slack] = [random.chance(0.5), random.pick([0, 0, 0, 1, -1])];
  return (word, site) => {
    const [sum, at] = [code.local(word), code.sub(code.add(index(site), other(site)), scalar)];
    const tested = code.add(at, slack);
    const isInside = isOneTest ? code.apply("i32.lt_u", tested, 6) : code.apply("i32.ge_s", tested, 0);
    code.when(isInside, () => code.set(sum, code.read("i32.load", { term: code.mul(at, 4), offset: 0 })));
    const beyond = code.read("i32.load", { term: code.mul(code.add(at, 24), 4), offset: 0 });
    return code.apply("i32.add", code.get(sum), beyond);
  };
});

const checkedProduct = storing((random, { code, scalar }) => {
  const index = planIndex(random, code);
  return (_, site) => {
    const factors = [index(site), code.mul(scalar, 1 << 27)].map((each) => code.apply("i64.extend_i32_u", each));
    const product = code.op("i64.mul", factors);
    code.trapIf(code.apply("i32.wrap_i64", code.op("i64.shr_u", [product, code.i64(32)])));
    return code.apply("i32.wrap_i64", product);
  };
});

/** One element of an array that the nest may be writing. */
const fixedElement = storing((random, { code }) => {
  const element = { term: code.params[random.pick([0, 0, 1])], offset: 4 * random.int(0, 3) };
  return (word) => code.apply("i32.add", word, code.read("i32.load", element));
});

const fixedQuotient = storing((random, { code, scalar }) => {
  const op = random.pick(["i32.div_s", "i32.rem_u"] as const);
  return (word) => code.apply("i32.add", word, code.apply(op, -0x80000000, scalar));
});

const testedConversion = storing((random, { code }) => {
  const limit = random.pick([2 ** 31, 2 ** 31, 2 ** 32]);
  return (word) => {
    const [float, result] = [code.apply("f32.convert_i32_u", word), code.local(0)];
    const fits = code.apply("f32.lt", code.apply("f32.abs", float), code.f32(limit));
    code.when(fits, () => code.set(result, code.apply("i32.trunc_f32_s", float)));
    return code.get(result);
  };
});

const histogram: Planner = (random, words) => {
  const { code } = words;
  const value = planExpression(random.part("value"), words, 0);
  const [op, spacing] = [random.pick(["i32.add", "i32.xor", "i32.add", "i32.rotl"] as const), random.pick([4, 4, 2])];
  return (site) => {
    const word = convert(code, value(site), "i32");
    const bin = { term: code.mul(code.apply("i32.and", word, 3), spacing), offset: TABLE };
    code.write("i32.store", bin, code.apply(op, code.read("i32.load", bin), word));
  };
};

const fixedPlace: Planner = (random, words) => {
  const { code, scalar } = words;
  const value = planExpression(random.part("value"), words, 0);
  const [slot, isTotal] = [{ term: TABLE, offset: random.pick([0, 0, 2, 4]) }, random.chance(0.5)];
  return (site) => {
    const total = (): Value => code.apply("i32.add", code.read("i32.load", slot), convert(code, value(site), "i32"));
    code.write("i32.store", slot, isTotal ? total() : scalar);
  };
};

const coldPath: Planner = (random, { code, scalar }) => {
  const index = planIndex(random, code);
  const hasTwoWaysIn = random.chance(0.3);
  return (site) => {
    const isPastEnd = code.apply("i32.ge_s", index(site), code.mul(scalar, 5));
    const report = (): void => void code.call(code.scaffold.host(), [index(site)]);
    if (!hasTwoWaysIn) return code.when(isPastEnd, report);
    const [second, rare, rest] = [code.addBlock(), code.addBlock(), code.addBlock()];
    code.brIf(isPastEnd, rare, second);
    code.switchTo(second);
    code.brIf(code.apply("i32.lt_s", index(site), -1), rare, rest);
    code.switchTo(rare);
    code.when(scalar, report, report);
    code.br(rest);
    code.switchTo(rest);
  };
};

/** Counts the stores that change a word at a constant address, which the first array often covers. */
const watched: Planner = (random, words) => {
  const { code } = words;
  const [store, changes] = [assign(random.part("store"), words), words.carried(random.part("changes"), "i32")];
  const word = { term: 1024 + 4 * random.int(0, 3), offset: 0 };
  return (site) => {
    const old = code.read("i32.load", word);
    store(site);
    code.set(changes, code.apply("i32.add", code.get(changes), code.apply("i32.ne", code.read("i32.load", word), old)));
  };
};

export function planExtra(random: Random, words: Vocabulary): StatementWriter {
  return random.pick([
    lookup,
    fixedElement,
    fixedPlace,
    coldPath,
    lookup,
    fixedElement,
    histogram,
    watched,
    fixedQuotient,
    testedConversion,
    window,
    lookup,
    checkedProduct,
    window,
  ])(random, words);
}
