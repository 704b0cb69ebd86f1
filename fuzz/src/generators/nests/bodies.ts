import type { Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import { constant, convert } from "../toolkit/elements.js";
import { planHazard } from "../toolkit/hazards.js";
import {
  assign,
  planFold,
  planStatement,
  type Site,
  type StatementWriter,
  type Vocabulary,
} from "../toolkit/statements.js";
import { planExtra } from "./extras.js";
import type { Layout } from "./layout.js";

/** The code of one loop, before and after the loop inside it. The innermost loop has only `before`. */
export interface Body {
  readonly before: StatementWriter[];
  readonly after: StatementWriter[];
}

/** `words[level]` makes code that stands directly in that loop. */
export function planBodies(random: Random, words: readonly Vocabulary[]): Body[] {
  const bodies = words.map((): Body => ({ before: [], after: [] }));
  const inner = words.length - 1;
  const hasAccumulator = random.chance(0.3) && inner > 0;
  if (hasAccumulator) planAccumulator(random.part("accumulator"), words, bodies);
  const most = random.chance(0.25) ? 3 : 1;
  random.list("statements", hasAccumulator ? 0 : 1, hasAccumulator ? most - 1 : most, (choice) => {
    bodies[inner].before.push(planStatement(choice, words[inner]));
  });
  if (random.chance(0.15) && inner > 0) {
    random.list("imperfections", 1, 2, (choice) => {
      const level = choice.int(0, inner - 1);
      bodies[level][choice.pick(["before", "after"])].push(planStatement(choice.part("statement"), words[level]));
    });
  }
  if (random.chance(0.34)) bodies[inner].before.push(planExtra(random.part("extra"), words[inner]));
  if (random.chance(0.12)) {
    const hazard = random.part("hazard");
    const level = hazard.chance(0.2) ? hazard.int(0, inner) : inner;
    bodies[level].before.push(planHazard(hazard.part("statement"), words[level]));
  }
  return bodies;
}

/** One update in place, whose result shows how often it ran and what it ran after. */
export function planPlainBodies(random: Random, words: readonly Vocabulary[]): Body[] {
  const { code, place } = words[words.length - 1];
  const target = place(random.part("to"), "write");
  const source = random.chance(0.5) ? place(random.part("from"), "read") : undefined;
  const update: StatementWriter = (site) => {
    const [old, other] = [target, source].map((each) => each && convert(code, each.load(site), "i32"));
    const stamp = code.add(other ?? 1, code.sum(site.indices[words.length - 1]));
    target.store(site, convert(code, code.value(code.add(code.mul(old as Value, 3), stamp)), target.type));
  };
  return words.map((_, level) => ({ before: level === words.length - 1 ? [update] : [], after: [] }));
}

/** Statements that between them read or write each array, in the innermost of `depth` loops. */
export function planEveryArray(random: Random, layout: Layout, words: Vocabulary, depth: number): StatementWriter[] {
  const { code } = words;
  const writtenShare = random.pick([0.3, 1, 0.1]);
  const total = words.carried(random.part("total"), "i32");
  return random.list("arrays", layout.arrays.length, layout.arrays.length, (choice, array): StatementWriter => {
    const use = choice.chance(writtenShare) ? "write" : "read";
    const [place, level] = [layout.placeIn(choice.part("place"), array, use, depth), choice.int(0, depth - 1)];
    return (site) => {
      const stamp = (): Value => code.value(code.add(code.sum(site.indices[level]), array));
      if (use === "write") place.store(site, convert(code, stamp(), place.type));
      else code.set(total, code.apply("i32.add", code.get(total), convert(code, place.load(site), "i32")));
    };
  });
}

/** A stencil's load that the next iteration of the innermost loop takes from a variable. It starts as a load, or as 0. */
export function planForwarding(
  random: Random,
  layout: Layout,
  words: readonly Vocabulary[],
  bodies: readonly Body[],
): void {
  const inner = words.length - 1;
  const { code } = words[inner];
  const [source, target] = [
    words[inner].place(random.part("from"), "read"),
    words[inner].place(random.part("to"), "write"),
  ];
  const [previous, startsLoaded, readsBack] = [
    code.variable(source.type, "previous"),
    random.chance(0.6),
    random.chance(0.3),
  ];
  const stepBack = (site: Site): Site => ({
    ...site,
    indices: site.indices.map((index, level) => (level === inner ? { ...index, offset: index.offset - 1 } : index)),
    streams: site.streams.map((stream, at) => ({ ...stream, term: code.sub(stream.term, layout.strides(inner)[at]) })),
  });
  bodies[inner - 1].before.push((site) => {
    const first = { ...site, indices: [...site.indices, { term: 0, offset: 0 }] };
    code.set(previous, startsLoaded ? source.load(stepBack(first)) : constant(code, source.type, 0));
  });
  bodies[inner].before.push((site) => {
    const old = convert(code, code.get(previous), "i32");
    const other = readsBack ? convert(code, source.load(stepBack(site)), "i32") : 1;
    target.store(site, convert(code, code.apply("i32.add", old, other), target.type));
    code.set(previous, source.load(site));
  });
}

/** A value that starts afresh for each run of an inner loop: a dot product, or a running sum down a column. */
function planAccumulator(random: Random, words: readonly Vocabulary[], bodies: readonly Body[]): void {
  const inner = words.length - 1;
  const level = random.chance(0.2) ? random.int(0, inner - 1) : inner - 1;
  const { code, type } = words[level];
  const total = code.variable(type, "sum");
  const result = words[level].place(random.part("home"), "write");
  const start = random.pick(["zero", "result", "zero", "elsewhere"]);
  const source = start === "elsewhere" ? words[level].place(random.part("source"), "read") : result;
  bodies[level].before.push((site) => {
    code.set(total, start === "zero" ? constant(code, type, 0) : convert(code, source.load(site), type));
  });
  bodies[inner].before.push(planFold(random.part("fold"), words[inner], total));
  const ending = random.pick(["stored", "running", "stored", "written-through", "scaled"]);
  if (ending === "running" || ending === "written-through") {
    const target = ending === "running" ? words[inner].place(random.part("cell"), "write") : result;
    bodies[inner].before.push((site) => target.store(site, convert(code, code.get(total), target.type)));
  } else if (ending === "stored") {
    const places = random.chance(0.25) ? [words[level].place(random.part("twin"), "write"), result] : [result];
    for (const place of places)
      bodies[level].after.push((site) => place.store(site, convert(code, code.get(total), place.type)));
  } else {
    const asTotal = { ...result, type, load: () => code.get(total) };
    const place: Vocabulary["place"] = (_, use) => (use === "write" ? result : asTotal);
    bodies[level].after.push(assign(random.part("scaled"), { ...words[level], place }));
  }
}
