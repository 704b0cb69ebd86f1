// A module's whole content as plain data, made without the printer, so that two modules can be compared by it.

const isHandle = (item) =>
  typeof item === "object" && item !== null && "kind" in item && "name" in item && "index" in item;

function plain(item) {
  if (isHandle(item)) return `${item.kind} ${item.index}`;
  if (item instanceof Uint8Array) return [...item];
  if (Array.isArray(item)) return item.map(plain);
  if (typeof item !== "object" || item === null) return item;
  return "ends" in item ? item.name : fields(item);
}

const fields = (object) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, plain(value)]));

export function describeFunction(fn) {
  const blocks = fn.blocks();
  const values = blocks.flatMap((block) => [
    ...block.params,
    ...block.instructions().flatMap(({ results, edges }) => [...results, ...edges.flatMap((edge) => edge.outputs)]),
  ]);
  const numbers = (list) => list.map((value) => values.indexOf(value));
  return {
    entryCount: fn.entryCount,
    values: values.map((value) => [value.type, value.index, value.useCount, value.uses().length]),
    blocks: blocks.map((block) => ({
      params: numbers(block.params),
      incoming: block.incoming.map((edge) => `${blocks.indexOf(edge.block)}.${edge.index}`).sort(),
      code: block.instructions().map(({ op, imm, args, results, edges, weights, isGuard, offset }) => ({
        ...plain({ op, imm, weights, isGuard, offset }),
        args: numbers(args),
        results: numbers(results),
        edges: edges.map((edge) => [blocks.indexOf(edge.target), plain(edge.tag), numbers(edge.args)]),
      })),
    })),
  };
}

export function describeModule(module) {
  const kinds = ["function", "table", "memory", "global", "tag", "elements", "data"];
  const { types, imports, exports, start, customSections, exceptionEncoding } = module;
  return {
    ...plain({ types, imports, exports, start, customSections, exceptionEncoding }),
    entities: kinds.flatMap((kind) =>
      module.entitiesOf(kind).map(({ body, ...rest }) => ({ ...fields(rest), body: body && describeFunction(body) })),
    ),
  };
}
