import { seeded } from "./support.js";

export type Encoding = "legacy" | "exnref";

interface Label {
  /** How many i32 values a branch passes, or -1 for a label that only its own handler may name. */
  readonly arity: number;
  readonly isCatch?: boolean;
}

const LOCALS = 4;

/** The fields of a module whose `run` nests all kinds of control flow, and folds the path it takes into a global. */
export function randomProgram(seed: number, encoding: Encoding) {
  const below = seeded(seed);
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)];
  const repeat = (count: number, make: () => string) => Array.from({ length: count }, make).join(" ");
  const labels: Label[] = [{ arity: 1 }];
  const type = (params: number, results: number) =>
    `(param ${"i32 ".repeat(params)}) (result ${"i32 ".repeat(results)})`;
  const label = (accepts: (label: Label) => boolean) =>
    pick(labels.flatMap((each, index) => (accepts(each) ? [labels.length - 1 - index] : [])));
  const arityOf = (depth: number) => labels[labels.length - 1 - depth].arity;
  const value = () => pick([`local.get ${below(LOCALS)}`, `i32.const ${below(5)}`, "global.get $path"]);
  const consume = () => pick([`local.set ${below(LOCALS)}`, "call $note", `local.tee ${below(LOCALS)} call $note`]);
  const condition = () => "call $next i32.const 1 i32.and";

  /** Code inside one more label, that turns `given` values into `wanted`. */
  function arm(inner: Label, given: number, wanted: number) {
    labels.push(inner);
    const kept = below(Math.min(given, wanted) + 1);
    const text = `${repeat(given - kept, consume)} ${repeat(below(4), statement)} ${repeat(wanted - kept, value)}`;
    const ending = below(4) === 0 ? leave() : "";
    labels.pop();
    return `${text} ${ending}`;
  }

  function leave() {
    const target = label(({ arity }) => arity >= 0);
    const values = repeat(arityOf(target), value);
    const cases = repeat(below(4), () => `${label(({ arity }) => arity === arityOf(target))}`);
    const caught = label(({ isCatch }) => isCatch === true);
    return pick([
      `${values} br ${target}`,
      `${values} br ${target} block loop end end`,
      `${values} call $next i32.const 3 i32.and br_table ${cases} ${target}`,
      `${value()} ${pick(["return", "return_call $risky", "throw $one"])}`,
      "throw $none",
      caught === undefined ? `${values} br ${target}` : `rethrow ${caught}`,
    ]);
  }

  function legacyTry(params: number, results: number) {
    const head = `try ${type(params, results)} ${arm({ arity: results }, params, results)}`;
    if (below(4) === 0) return `${head} delegate ${below(labels.length)}`;
    const handler = (payload: number) => arm({ arity: results, isCatch: true }, payload, results);
    const clauses = repeat(below(3), () => (below(2) ? `catch $one ${handler(1)}` : `catch $none ${handler(0)}`));
    return `${head} ${clauses} ${below(2) ? `catch_all ${handler(0)}` : ""} end`;
  }

  function tryTable(params: number, results: number, more = "") {
    const clauses = repeat(below(3), () => {
      const [text, payload] = pick([
        ["catch $one", 1] as const,
        ["catch $none", 0] as const,
        ["catch_all", 0] as const,
      ]);
      const target = label(({ arity }) => arity === payload);
      return target === undefined ? "" : `(${text} ${target})`;
    });
    return `try_table ${type(params, results)} ${clauses} ${more} ${arm({ arity: results }, params, results)} end`;
  }

  function catchAndRethrow() {
    const payload = below(2);
    labels.push({ arity: 0 }, { arity: -1 });
    const body = tryTable(0, 0, payload ? "(catch_ref $one 0)" : "(catch_all_ref 0)");
    labels.pop();
    const cleanUp = `local.set $caught ${repeat(payload, consume)} ${statement()}`;
    labels.pop();
    return `block block (result ${"i32 ".repeat(payload)} exnref) ${body} br 1 end ${cleanUp} local.get $caught throw_ref end`;
  }

  function construct(params: number, results: number) {
    const inner = () => arm({ arity: results }, params, results);
    const head = type(params, results);
    return pick([
      () => `block ${head} ${inner()} end`,
      () => `loop ${head} call $tick ${arm({ arity: params }, params, results)} end`,
      () => `${condition()} if ${head} ${inner()} ${params === results && below(2) ? "" : `else ${inner()}`} end`,
      () => (encoding === "legacy" ? legacyTry(params, results) : tryTable(params, results)),
    ])();
  }

  function statement(): string {
    const choice = below(labels.length > 5 ? 3 : 9);
    if (choice === 0) return `${value()} ${consume()}`;
    if (choice === 1) return `${value()} ${value()} call $risky i32.add ${consume()}`;
    if (choice === 2) {
      const target = label(({ arity }) => arity >= 0);
      return `${repeat(arityOf(target), value)} ${condition()} br_if ${target} ${repeat(arityOf(target), consume)}`;
    }
    if (choice === 3 && encoding === "exnref") return catchAndRethrow();
    const [params, results] = [pick([0, 0, 1, 2]), pick([0, 0, 1, 2])];
    return `${repeat(params, value)} ${construct(params, results)} ${repeat(results, consume)}`;
  }

  return `
    (tag $none (export "none")) (tag $one (export "one") (param i32))
    (global $path (export "path") (mut i32) (i32.const 1)) (global $ticks (mut i32) (i32.const 0))
    (func $note (param i32)
      (global.set $path (i32.add (i32.mul (global.get $path) (i32.const 0x9e3779b1)) (local.get 0))))
    (func $next (result i32) (call $note (i32.const 7)) (i32.shr_u (global.get $path) (i32.const 20)))
    (func $tick
      (global.set $ticks (i32.add (global.get $ticks) (i32.const 1)))
      (if (i32.eqz (i32.and (global.get $ticks) (i32.const 63))) (then unreachable)))
    (func $risky (param i32) (result i32)
      (block (block (block (br_table 0 1 2 (i32.and (call $next) (i32.const 7)))) (throw $none)) (throw $one (local.get 0)))
      (call $next))
    (func (export "run") (param i32 i32) (result i32) (local i32 i32) ${encoding === "exnref" ? "(local $caught exnref)" : ""}
      ${repeat(3, statement)} local.get 0 call $note local.get 1 call $note local.get 2 call $note local.get 3)`;
}
