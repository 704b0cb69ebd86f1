// Finds in a module's text the place that a fault in its binary came from.
import { ModuleError, type ModuleSite, readModule } from "@reknit/source-wasm";
import { operatorsOf } from "./operators.js";
import { definitions, descendants, type List, listsOf, type Node, textOf } from "./syntax.js";
import { encode } from "./wasm-tools.js";

/** An index into `source`, or nothing if no part of the text is to blame. */
export async function locate(source: string, fields: readonly Node[], error: ModuleError): Promise<number | undefined> {
  const { section, entry, operator } = error.site;
  const list = entriesOf(fields, section).at(entry) ?? (await faultyTypeUse(source, fields, error.site));
  if (list === undefined) return undefined;
  if (operator === undefined) return unknownIndexIn(list, error.reason) ?? list.headStart;
  // The offset of a segment inside a table or a memory is not written: it is a constant and an `end`.
  const unwritten = (section === "element" || section === "data") && !fields.includes(list) ? 2 : 0;
  return operatorsOf(list)[operator - unwritten]?.position ?? list.headStart;
}

/** What makes each entry of a section. */
function entriesOf(fields: readonly Node[], section: string): List[] {
  const withInline = (head: string, ...holders: string[]): List[] =>
    listsOf(fields, head, ...holders).flatMap((field) => (field.head === head ? [field] : listsOf(field.items, head)));
  const entities = ["func", "table", "memory", "global", "tag"];
  switch (section) {
    case "type":
      return withInline("type", "rec");
    case "import":
      return listsOf(fields, "import", ...entities).filter(
        ({ head, items }) => head === "import" || listsOf(items, "import").length > 0,
      );
    case "export":
      return withInline("export", ...entities);
    case "element":
      return withInline("elem", "table");
    case "data":
      return withInline("data", "memory");
    case "function":
    case "code":
      return definitions(fields, "func");
    default:
      return definitions(fields, section);
  }
}

/** A field can span many lines, so where the fault is an index, the index is blamed. */
function unknownIndexIn(list: List, reason: string): number | undefined {
  const index = /^unknown [a-z ]+ (\d+)/.exec(reason)?.[1];
  const operands = list.items.filter((item) => item.kind === "token" || !/\.|^offset$/.test(item.head));
  for (const node of descendants(operands)) if (textOf(node) === index) return node.start;
  return undefined;
}

/**
 * The assembler adds a type for each signature that is written in place. To see which is at fault, they are all
 * written out as types of their own and read again.
 */
async function faultyTypeUse(source: string, fields: readonly Node[], site: ModuleSite): Promise<List | undefined> {
  if (site.section !== "type") return undefined;
  const textIn = ({ start, end }: Node): string => source.slice(start, end);
  const uses = new Map<string, List>();
  const types = listsOf(fields, "type", "rec");
  const declared = new Set<Node>(types);
  for (const node of descendants(fields.filter((field) => !declared.has(field)))) {
    for (const clauses of node.kind === "list" ? signaturesIn(node) : []) {
      const text = `(type (func ${clauses.map(textIn).join(" ")}))`;
      if (!uses.has(text)) uses.set(text, { ...clauses[0], items: clauses });
    }
  }
  try {
    readModule(await encode([...types.map(textIn), ...uses.keys()].join("\n")));
  } catch (error) {
    if (error instanceof ModuleError) return [...uses.values()][error.site.entry - entriesOf(fields, "type").length];
  }
  return undefined;
}

/** Each run of `param` and `result` clauses. */
function signaturesIn({ items }: List): List[][] {
  const runs: List[][] = [];
  for (const [at, item] of items.entries()) {
    if (item.kind !== "list" || (item.head !== "param" && item.head !== "result")) continue;
    const run = runs.at(-1);
    if (run !== undefined && run.at(-1) === items[at - 1]) run.push(item);
    else runs.push([item]);
  }
  return runs;
}
