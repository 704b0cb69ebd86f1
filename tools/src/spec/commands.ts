import type { Value } from "@reknit/engines";
import type { Literals, Pattern } from "./literals.js";
import { expectList, expectString, type List, lineFinder, parseNodes, TextError, textOf } from "./syntax.js";

/** A module as the script gives it. */
export interface ModuleSource {
  readonly format: "text" | "binary";
  readonly bytes: Uint8Array;
}

/** A call, or without `args` the reading of a global. */
export interface Action {
  readonly instance: string | undefined;
  readonly name: string;
  readonly args: readonly Value[] | undefined;
}

/** How an action or an instantiation must end. */
export type Expectation =
  | { readonly kind: "success" | "exception" | "unlinkable" }
  | { readonly kind: "results"; readonly patterns: readonly Pattern[]; readonly text: string }
  | { readonly kind: "trap"; readonly message: string };

export type Command = { readonly line: number } & (
  | { readonly kind: "define"; readonly id: string | undefined; readonly module: ModuleSource }
  | {
      readonly kind: "module";
      readonly id: string | undefined;
      readonly module: ModuleSource;
      readonly expect: Expectation;
    }
  | { readonly kind: "instance"; readonly id: string | undefined; readonly definition: string | undefined }
  | { readonly kind: "register"; readonly name: string; readonly instance: string | undefined }
  | { readonly kind: "action"; readonly action: Action; readonly expect: Expectation }
  | {
      readonly kind: "refuse";
      readonly module: ModuleSource;
      readonly why: "malformed" | "invalid";
      readonly message: string;
    }
  | { readonly kind: "skip"; readonly reason: string }
);

const moduleFields = [
  "type",
  "rec",
  "import",
  "func",
  "table",
  "memory",
  "global",
  "tag",
  "export",
  "start",
  "elem",
  "data",
];
const success: Expectation = { kind: "success" };

export function parseScript(source: string, literals: Literals): Command[] {
  const lists = parseNodes(source).map((node) => {
    if (node.kind === "list") return node;
    throw new TextError(`${node.text} is not a command`, node.start);
  });
  if (moduleFields.includes(lists[0]?.head)) {
    return [
      {
        kind: "module",
        line: 1,
        id: undefined,
        module: { format: "text", bytes: Buffer.from(source) },
        expect: success,
      },
    ];
  }
  const parser = new CommandParser(source, literals);
  return lists.map((list) => {
    try {
      return parser.command(list);
    } catch (error) {
      throw error instanceof TextError ? error : new TextError(`cannot read ${list.head}: ${error}`, list.start);
    }
  });
}

function identifiers(list: List): string[] {
  return list.items.map(textOf).filter((text) => text.startsWith("$"));
}

class CommandParser {
  readonly #placeOf: ReturnType<typeof lineFinder>;

  constructor(
    private readonly source: string,
    private readonly literals: Literals,
  ) {
    this.#placeOf = lineFinder(source);
  }

  command(list: List): Command {
    const { head } = list;
    const { line } = this.#placeOf(list.start);
    const [subject, ...rest] = list.items;
    const message = (): string => expectString(rest[0], list).toString();
    switch (head) {
      case "module":
      case "invoke":
      case "get":
        return this.#expecting(list, success);
      case "register":
        return { kind: head, line, name: expectString(subject, list).toString(), instance: identifiers(list)[0] };
      case "assert_return": {
        const patterns = rest.map((node) => this.literals.pattern(expectList(node, list)));
        const text = rest.map(({ start, end }) => this.source.slice(start, end).replace(/\s+/g, " ")).join(" ");
        return this.#expecting(expectList(subject, list), { kind: "results", patterns, text });
      }
      case "assert_trap":
      case "assert_exhaustion":
        return this.#expecting(expectList(subject, list), { kind: "trap", message: message() });
      case "assert_exception":
        return this.#expecting(expectList(subject, list), { kind: "exception" });
      case "assert_unlinkable":
        return this.#expecting(expectList(subject, list), { kind: "unlinkable" });
      case "assert_malformed":
      case "assert_invalid": {
        const why = head === "assert_invalid" ? "invalid" : "malformed";
        return { kind: "refuse", line, module: this.#module(expectList(subject, list)), why, message: message() };
      }
      case "assert_malformed_custom":
      case "assert_invalid_custom":
        return { kind: "skip", line, reason: "a faulty annotation, which does not make a module invalid" };
      default:
        return { kind: "skip", line, reason: `the command ${head} is not supported` };
    }
  }

  #expecting(list: List, expect: Expectation): Command {
    const { head } = list;
    const { line } = this.#placeOf(list.start);
    const [id, definition] = identifiers(list);
    const { items } = list;
    if (head === "invoke" || head === "get") {
      const [name, ...operands] = items.slice(id ? 1 : 0);
      const args = head === "get" ? undefined : operands.map((node) => this.literals.value(expectList(node, list)));
      return {
        kind: "action",
        line,
        action: { instance: id, name: expectString(name, list).toString(), args },
        expect,
      };
    }
    if (head !== "module") throw new TextError(`${head} is neither a module nor an action`, list.start);
    if (textOf(items[0]) === "instance") return { kind: "instance", line, id, definition };
    if (textOf(items[0]) === "definition") return { kind: "define", line, id, module: this.#module(list) };
    return { kind: "module", line, id, module: this.#module(list), expect };
  }

  #module(list: List): ModuleSource {
    const { items } = list;
    const keyword = items.findIndex((item) => ["binary", "quote"].includes(textOf(item)));
    if (keyword < 0) {
      const text = this.source.slice(list.start, list.end);
      return {
        format: "text",
        bytes: Buffer.from(textOf(items[0]) === "definition" ? text.replace("definition", "") : text),
      };
    }
    const strings = items.slice(keyword + 1).map((item) => expectString(item, list));
    if (textOf(items[keyword]) === "binary") return { format: "binary", bytes: Buffer.concat(strings) };
    return { format: "text", bytes: Buffer.concat(strings.flatMap((string) => [string, Buffer.from(" ")])) };
  }
}
