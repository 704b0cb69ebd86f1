// The S-expressions of a script. Modules are not parsed here: their text goes to wasmtime as it stands.

interface Span {
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

export interface Token extends Span {
  readonly kind: "token";
  readonly text: string;
}

export interface List extends Span {
  readonly kind: "list";
  /** The keyword that opens the list, or "" if none does. */
  readonly head: string;
  /** What follows the keyword. */
  readonly items: readonly Node[];
}

export type Node = Token | List;

/** A script is not well formed. */
export class ScriptError extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

/** Leaves out comments and annotations. */
export function parseNodes(source: string): Node[] {
  const lexeme = /\s+|;;[^\r\n]*|\(;|[()]|(?:"(?:[^"\\]|\\.)*"|[^\s()";]|;(?!;))+/y;
  const open: { start: number; line: number; siblings: Node[] }[] = [];
  let nodes: Node[] = [];
  for (let start = 0, line = 1; start < source.length; ) {
    lexeme.lastIndex = start;
    const text = lexeme.exec(source)?.[0];
    if (text === undefined) throw new ScriptError("a string is not closed", line);
    const end = text === "(;" ? endOfComment(source, start, line) : start + text.length;
    if (text === "(") {
      open.push({ start, line, siblings: nodes });
      nodes = [];
    } else if (text === ")") {
      const opening = open.pop();
      if (!opening) throw new ScriptError("a parenthesis closes nothing", line);
      const head = nodes[0]?.kind === "token" ? nodes[0].text : "";
      const items = head ? nodes.slice(1) : nodes;
      nodes = opening.siblings;
      if (!head.startsWith("@"))
        nodes.push({ kind: "list", head, items, start: opening.start, end, line: opening.line });
    } else if (!/^(\s|;;|\(;)/.test(text)) nodes.push({ kind: "token", text, start, end, line });
    for (; start < end; start++) if (source[start] === "\n") line++;
  }
  if (open.length > 0) throw new ScriptError("a parenthesis is not closed", open[0].line);
  return nodes;
}

function endOfComment(source: string, start: number, line: number): number {
  const mark = /\(;|;\)/g;
  mark.lastIndex = start;
  let depth = 0;
  for (let match = mark.exec(source); match; match = mark.exec(source)) {
    depth += match[0] === "(;" ? 1 : -1;
    if (depth === 0) return mark.lastIndex;
  }
  throw new ScriptError("a comment is not closed", line);
}

/** A token's text, or "" for anything else. */
export function textOf(node: Node | undefined): string {
  return node?.kind === "token" ? node.text : "";
}

export function expectList(node: Node | undefined, parent: List): List {
  if (node?.kind !== "list") throw new ScriptError(`${parent.head} lacks an operand in parentheses`, parent.line);
  return node;
}

const escapes: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

export function stringBytes(node: Node | undefined, parent: List): Buffer {
  const text = textOf(node);
  if (!text.startsWith('"')) throw new ScriptError(`${parent.head} lacks a string`, parent.line);
  const pieces = text.slice(1, -1).matchAll(/\\([0-9a-fA-F]{2})|\\u\{([0-9a-fA-F_]+)\}|\\(.)|[^\\]+/gs);
  return Buffer.concat(
    Array.from(pieces, ([plain, byte, codePoint, escaped]) => {
      if (byte) return Buffer.from(byte, "hex");
      if (codePoint) return Buffer.from(String.fromCodePoint(Number.parseInt(codePoint.replaceAll("_", ""), 16)));
      return Buffer.from(escaped ? (escapes[escaped] ?? escaped) : plain);
    }),
  );
}
