// Counters are globals, because those need no import, no second memory and no byte of the module's own. One exported
// function reads any of them.
import {
  type Builder,
  buildFunction,
  type Cursor,
  type FunctionHandle,
  type GlobalHandle,
  InputError,
  type Module,
  type Value,
} from "@reknit/ir-core";

/** What engines allow a module. */
const MAX_GLOBALS = 1_000_000;
/** Each reading function serves 2^CHUNK_BITS counters, so that none is slow to compile. */
const CHUNK_BITS = 8;

export function addCounter(module: Module): GlobalHandle {
  if (module.globals.length >= MAX_GLOBALS) {
    throw new InputError(`the module has too many branches to count: an engine allows only ${MAX_GLOBALS} globals`);
  }
  return module.addGlobal({ type: "i64", mutable: true, init: 0 });
}

/** Adds 1 to the counter, or a flag that is 0 or 1. */
export function increment(cursor: Cursor, counter: GlobalHandle, flag?: Value): void {
  const before = cursor.op("global.get", [], counter);
  const amount = flag === undefined ? cursor.i64(1) : cursor.op("i64.extend_i32_u", [flag]);
  cursor.emit("global.set", [cursor.op("i64.add", [before, amount])], counter);
}

/** Adds a function from a counter's position to its value, as an f64 since every host can take that. */
export function addReader(module: Module, counters: readonly GlobalHandle[]): FunctionHandle {
  const chunks: FunctionHandle[] = [];
  for (let first = 0; first < counters.length; first += 1 << CHUNK_BITS) {
    const chunk = addSwitch(
      module,
      counters.slice(first, first + (1 << CHUNK_BITS)),
      (builder) => builder.op("i32.sub", [builder.params[0], builder.i32(first)]),
      (builder, counter) => builder.op("f64.convert_i64_u", [builder.op("global.get", [], counter)]),
    );
    chunks.push(chunk);
  }
  return addSwitch(
    module,
    chunks,
    (builder) => builder.op("i32.shr_u", [builder.params[0], builder.i32(CHUNK_BITS)]),
    (builder, chunk) => builder.call(chunk, builder.params)[0],
  );
}

function addSwitch<Item>(
  module: Module,
  items: readonly Item[],
  index: (builder: Builder) => Value,
  result: (builder: Builder, item: Item) => Value,
): FunctionHandle {
  const handle = module.addFunction({ type: { params: ["i32"], results: ["f64"] } });
  buildFunction(module, handle, (builder) => {
    const blocks = items.map(() => builder.addBlock());
    const beyond = builder.addBlock();
    builder.brTable(index(builder), blocks, beyond);
    for (const [position, block] of blocks.entries()) {
      builder.switchTo(block);
      builder.return([result(builder, items[position])]);
    }
    builder.switchTo(beyond);
    builder.return([builder.f64(0)]);
  });
  return handle;
}
