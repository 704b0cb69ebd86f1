// Chains and nests of biased branches, selects and checks, on their own or as the body of a loop.
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { arrayHeader, drawChecking } from "../toolkit/arrays.js";
import type { Code } from "../toolkit/code.js";
import { countedLoop, drawLoopShape } from "../toolkit/loops.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { drawCall, drawUsual } from "./calls.js";
import { parameters, type Theme, type Usual } from "./conditions.js";
import { eagerChr } from "./eager.js";
import { type Context, planSteps } from "./statements.js";

export const branches = themed("branches", 16, ["bits", "ranges", "mixed"]);
/** The same on the fields of a record and on a global, which the code between the tests often writes. */
export const records = themed("records", 6, ["fields"]);

function themed(name: string, weight: number, themes: readonly Theme[]): Generator {
  return {
    name,
    weight,
    aims: { chr: eagerChr },
    generate(random) {
      const scaffold = new Scaffold(random);
      const [usual, theme] = [drawUsual(random.part("usual")), random.pick(themes)];
      const { checking } = scaffold.defineRun(parameters, (code) => write(random, code, usual, theme));
      const shape = { hasHeader: checking !== undefined, atEndOfMemory: theme === "fields" ? 0.35 : 0.03 };
      const calls = random.list("calls", 8, 8, (choice, index) => drawCall(choice, usual, shape, index === 0));
      return { module: scaffold.module, calls, fill: "random" };
    },
  };
}

function write(random: Random, code: Code, usual: Usual, theme: Theme): Context {
  const param: Context["param"] = (name) => code.params[parameters.indexOf(name)];
  const context: Context = {
    code,
    usual,
    param,
    word: code.local(param("word")),
    index: code.local(param("index")),
    total: code.local(1, "total"),
    theme,
    checking: random.chance(0.15) ? drawChecking(random.part("checking")) : undefined,
    header: arrayHeader(0, 0, 0).address,
  };
  const planned = planSteps(random, context);
  // A load of the last field shows that the others are in bounds, and one of the first nearly does.
  const vouching = theme === "fields" ? random.pick([8, 0, 0, undefined]) : undefined;
  const steps = (): void => {
    if (vouching !== undefined) code.set(context.total, code.read("i32.load", { term: param("a"), offset: vouching }));
    planned();
  };
  if (random.chance(context.checking ? 0.9 : 0.45)) writeLoop(random.part("loop"), context, steps);
  else steps();
  code.return([code.get(context.total)]);
  return context;
}

function writeLoop(random: Random, { code, param, word, index }: Context, body: () => void): void {
  const shape = drawLoopShape(random.part("shape"), random.chance(0.08) ? 2 : 1);
  const [loadsWord, step] = [random.chance(0.5), random.pick([1, 1, 1, 2, 0])];
  const streams = [
    { start: { term: param("a"), offset: 0 }, stride: 4 },
    { start: { term: param("index"), offset: 0 }, stride: step },
  ];
  countedLoop(code, shape, { from: 0, to: param("n"), streams }, (at) => {
    if (loadsWord) code.set(word, code.read("i32.load", at.streams[0]));
    code.set(index, code.sum(at.streams[1]));
    body();
  });
}
