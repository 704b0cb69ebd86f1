// Grafts GC code and wide arithmetic onto another generator's programs, so that the loop passes meet them in the very
// shapes that they act on. Every operand keeps its value, unless a pass merges two allocations or misplaces a read.
import {
  type ArrayType,
  buildFunction,
  type Cursor,
  type Func,
  type GlobalHandle,
  type Instruction,
  type Module,
  operators,
  refType,
  type StructType,
  type Value,
} from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";

/** The fields of the one struct. All but `hash` stay zero or null. */
const [HASH, VARIABLE, FIXED, NEXT] = [0, 1, 2, 3];
const LENGTH = 60;

interface Heap {
  readonly struct: StructType;
  readonly array: ArrayType;
  readonly root: GlobalHandle;
}

/** What the function makes on entry. */
interface Objects extends Heap {
  readonly object: Value;
  readonly zeros: Value;
}

export function withObjects(base: Generator): Generator {
  return {
    name: `objects-in-${base.name}`,
    weight: 2,
    aims: base.aims,
    generate(random) {
      const program = base.generate(random.part("base"));
      const { module } = program;
      const heap = declareHeap(module);
      for (const { body, index } of module.functions) {
        if (body?.kind === "ir") graftOnto(random.part(`function ${index}`), body, heap);
      }
      const peek = module.addFunction({ name: "peek", type: { params: [], results: ["i32"] } });
      buildFunction(module, peek, (b) => {
        b.return([
          b.op("struct.get", [b.op("global.get", [], heap.root)], { kind: "field", type: heap.struct, field: HASH }),
        ]);
      });
      module.addExport("peek", peek);
      return { ...program, calls: program.calls.flatMap((call) => [call, { name: "peek", args: [] }]) };
    },
  };
}

function declareHeap(module: Module): Heap {
  const word = { type: "i32", mutable: true } as const;
  const fields = [word, word, { ...word, mutable: false }, { type: refType(module.types.length), mutable: true }];
  const [struct] = module.addTypeGroup([
    { kind: "struct", fields, final: false, supertype: undefined },
  ]) as StructType[];
  const [array] = module.addTypeGroup([
    { kind: "array", element: word, final: true, supertype: undefined },
  ]) as ArrayType[];
  const init = [{ op: operators["struct.new_default"], imm: { kind: "struct", type: struct } as const }];
  return {
    struct,
    array,
    root: module.addGlobal({ name: "root", type: refType(struct.index, false), mutable: true, init }),
  };
}

function graftOnto(random: Random, fn: Func, heap: Heap): void {
  const users = fn.blocks().flatMap((block) => block.instructions().filter(({ args }) => args.at(-1)?.type === "i32"));
  if (users.length === 0) return;
  const entry = fn.before(fn.entry.first as Instruction);
  const object = entry.op("global.get", [], heap.root);
  const zeros = entry.op("array.new_default", [entry.i32(LENGTH)], { kind: "array", type: heap.array });
  random.list("grafts", 1, 2, (choice) => {
    const [picked, graft] = [choice.pick(users), choice.pick(grafts)];
    // The copies of unrolled code stay alike only if each gets the same.
    for (const user of choice.chance(0.5) ? users.filter(({ op }) => op === picked.op) : [picked]) {
      const last = user.args.length - 1;
      fn.setArg(user, last, graft(new Site(fn.before(user), { ...heap, object, zeros }), user.args[last]));
    }
  });
}

class Site {
  constructor(
    readonly at: Cursor,
    readonly objects: Objects,
  ) {}

  get(field: number, object = this.objects.object): Value {
    return this.at.op("struct.get", [object], { kind: "field", type: this.objects.struct, field });
  }

  set(field: number, value: Value, object = this.objects.object): void {
    this.at.emit("struct.set", [object, value], { kind: "field", type: this.objects.struct, field });
  }

  make(): Value {
    return this.at.op("struct.new_default", [], { kind: "struct", type: this.objects.struct });
  }

  add(a: Value, b: Value): Value {
    return this.at.op("i32.add", [a, b]);
  }

  /** Leaves a trace that depends on the order of all such. */
  mix(word: Value): Value {
    this.set(HASH, this.add(this.at.op("i32.mul", [this.get(HASH), this.at.i32(31)]), word));
    return word;
  }
}

/** Each gives a value equal to `word`. */
const grafts: readonly ((site: Site, word: Value) => Value)[] = [
  (site, word) => site.mix(word),
  (site, word) => site.add(word, site.get(FIXED)),
  (site, word) => site.add(word, site.get(VARIABLE)),
  (site, word) => site.add(word, site.at.op("ref.eq", [site.make(), site.make()])),
  (site, word) => site.add(word, site.at.op("ref.is_null", [site.at.op("ref.i31", [word])])),
  (site, word) => site.add(word, site.at.op("ref.test", [site.objects.object], site.at.fn.module.castTo("array"))),
  ({ at, objects }, word) =>
    at.op("i32.sub", [at.op("i32.add", [word, at.op("array.len", [objects.zeros])]), at.i32(LENGTH)]),
  (site, word) => {
    const [low, high] = [
      site.at.op("i32.and", [word, site.at.i32(255)]),
      site.at.op("i32.and", [word, site.at.i32(-256)]),
    ];
    return site.add(high, site.at.op("i31.get_u", [site.at.op("ref.i31", [low])]));
  },
  // An object of its own each time, which would otherwise hold the last word.
  (site, word) => {
    const box = site.make();
    site.set(HASH, site.add(site.get(HASH, box), word), box);
    return site.get(HASH, box);
  },
  // These three trap on some words.
  (site, word) => {
    const { at, objects } = site;
    const index = at.op("i32.and", [word, at.i32(63)]);
    return site.add(word, at.op("array.get", [objects.zeros, index], { kind: "array", type: objects.array }));
  },
  (site, word) => site.add(word, site.get(FIXED, mostly(site, word, site.get(NEXT)))),
  (site, word) => {
    const { at, objects } = site;
    const cast = at.op("ref.cast", [mostly(site, word, site.get(NEXT))], at.fn.module.castTo(objects.struct.index));
    return site.add(word, site.get(FIXED, cast));
  },
  ({ at }, word) => {
    const [, high] = at.emit("i64.mul_wide_u", [
      at.op("i64.shl", [at.op("i64.extend_i32_u", [word]), at.i64(32)]),
      at.i64(2 ** 32),
    ]).results;
    return at.op("i32.wrap_i64", [high]);
  },
];

/** The root object, or for a few words `other`. */
function mostly({ at, objects }: Site, word: Value, other: Value): Value {
  const isUsual = at.op("i32.ne", [at.op("i32.and", [word, at.i32(63)]), at.i32(44)]);
  return at.op("select_typed", [objects.object, other, isUsual], { kind: "type", type: other.type });
}
