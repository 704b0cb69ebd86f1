// Statements that show the order in which iterations ran. A pass must refuse them, or keep that order.
import type { Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "./code.js";
import { convert, isLess } from "./elements.js";
import { planExpression, planFold, type Site, type StatementWriter, type Vocabulary } from "./statements.js";

type Hazard = (random: Random, words: Vocabulary) => StatementWriter;

/** Plans an effect on an `i32` that differs from one iteration to the next. */
function onWord(effect: (code: Code, word: Value, words: Vocabulary) => void): Hazard {
  return (random, words) => {
    const value = planExpression(random.part("value"), words, 0);
    return (site) => effect(words.code, convert(words.code, value(site), "i32"), words);
  };
}

/** The same, for an effect that happens in about one iteration of eight. */
function sometimes(effect: (code: Code, word: Value) => void): Hazard {
  return onWord((code, word) => code.when(isRare(code, word), () => effect(code, word)));
}

function isRare(code: Code, word: Value): Value {
  return code.apply("i32.eq", code.apply("i32.and", word, 7), 3);
}

function inCallee(name: string, effect: (code: Code, word: Value) => void): Hazard {
  return onWord((code, word) => {
    const callee = code.scaffold.define(name, { params: ["i32"], results: [] }, (inside) => {
      effect(inside, inside.params[0]);
      inside.return();
    });
    code.call(callee, [word]);
  });
}

function hashIntoGlobal(code: Code, word: Value): void {
  const old = code.op("global.get", [], code.scaffold.global("i32"));
  code.observe(code.value(code.add(code.mul(old, 3), word)));
}

function onPlace(effect: (words: Vocabulary, address: Value, index: Value) => void): Hazard {
  return (random, words) => {
    const { code } = words;
    const place = words.place(random.part("to"), "write");
    return (site) => effect(words, code.pointer(code.sum(place.address(site))), innermostIndex(code, site));
  };
}

function innermostIndex(code: Code, { indices }: Site): Value {
  return code.sum(indices[indices.length - 1]);
}

const partialSum: Hazard = (random, words) => {
  const total = words.carried(random.part("total"), words.type);
  const [fold, place] = [planFold(random, words, total), words.place(random.part("to"), "write")];
  return (site) => {
    fold(site);
    place.store(site, convert(words.code, words.code.get(total), place.type));
  };
};

const positionOfLeast: Hazard = (random, words) => {
  const { code } = words;
  const [least, where] = [words.carried(random.part("least"), words.type), words.carried(random.part("where"), "i32")];
  const value = planExpression(random.part("value"), words, 0);
  return (site) => {
    const next = value(site);
    const isBetter = isLess(code, next, code.get(least));
    code.set(least, code.apply("select", next, code.get(least), isBetter));
    code.set(where, code.apply("select", innermostIndex(code, site), code.get(where), isBetter));
  };
};

const lastMatch: Hazard = (random, words) => {
  const last = words.carried(random.part("last"), "i32");
  return sometimes((code, word) => code.set(last, word))(random, words);
};

/** Stores the result of an operation that can trap, so that the trap comes part-way through. */
function trapping(compute: (code: Code, word: Value, scalar: Value) => Value): Hazard {
  return (random, words) => {
    const [value, place] = [planExpression(random.part("value"), words, 0), words.place(random.part("to"), "write")];
    return (site) => {
      const { code } = words;
      place.store(site, convert(code, compute(code, convert(code, value(site), "i32"), words.scalar), place.type));
    };
  };
}

const hazards: readonly Hazard[] = [
  onWord((code, word) => code.call(code.scaffold.host(), [word])),
  onWord(hashIntoGlobal),
  onWord((code, word) => code.observe(word)),
  partialSum,
  positionOfLeast,
  lastMatch,
  trapping((code, word, scalar) => code.apply("i32.div_s", word, scalar)),
  trapping((code, word) => code.apply("i32.rem_u", 1000, code.apply("i32.and", word, 15))),
  trapping((code, word) => code.apply("i32.trunc_f32_u", code.apply("f32.convert_i32_s", code.add(word, 1 << 30)))),
  trapping((code, word) => code.read("i32.load", { term: code.apply("i32.and", word, 0x10ffc), offset: 0 })),
  onWord((code, word) => code.write("i32.store", { term: code.apply("i32.and", word, 12), offset: 32 }, word)),
  sometimes((code) => code.unreachable()),
  sometimes((code, word) => code.return([word])),
  sometimes((code, word) => code.throw(code.scaffold.tag("i32"), [word])),
  inCallee("remember", (code, word) => code.write("i32.store", { term: 32, offset: 0 }, word)),
  inCallee("count", hashIntoGlobal),
  inCallee("check", (code, word) => code.trapIf(isRare(code, word))),
  inCallee("spin", (code, word) => {
    code.doWhile(
      () => {},
      () => code.apply("i32.eq", code.apply("i32.and", word, 63), 3),
    );
  }),
  onPlace(({ code }, address, index) => code.observe(code.store("i32.atomic.rmw8.xchg_u", address, index).results[0])),
  onPlace(({ code }, address, index) => {
    code.emit("memory.fill", [address, index, code.pointer(9)], code.scaffold.memory);
  }),
  onPlace(({ code }, address) => {
    const pages = code.op("memory.grow", [code.pointer(1)], code.scaffold.memory);
    code.store("i32.store8", address, convert(code, pages, "i32"));
  }),
];

export function planHazard(random: Random, words: Vocabulary): StatementWriter {
  return random.pick(hazards)(random, words);
}
