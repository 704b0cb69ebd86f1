// The S-expressions of WebAssembly's text format. What they mean is left to the assembler.

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  readonly kind: "token";
  readonly text: string;
  /** The annotations that stand just before it. */
  readonly annotations: readonly List[];
}

export interface List extends Span {
  readonly kind: "list";
  /** The keyword that opens the list, or "" if none does. */
  readonly head: string;
  /** Where that keyword starts. */
  readonly headStart: number;
  /** What follows the keyword. */
  readonly items: readonly Node[];
  readonly annotations: readonly List[];
}

export type Node = Token | List;

/** A fault in text, at an index into it. */
export class TextError extends Error {
  constructor(
    message: string,
    readonly position: number,
  ) {
    super(message);
  }
}

const none: readonly List[] = [];

/** Leaves out comments, and gives each annotation to the node that follows it. */
export function parseNodes(source: string): Node[] {
  const open: { start: number; siblings: Node[]; annotations: readonly List[] }[] = [];
  let nodes: Node[] = [];
  let annotations = none;
  for (let start = skipSpace(source, 0); start < source.length; ) {
    const end = endOfToken(source, start);
    if (source[start] === "(") {
      open.push({ start, siblings: nodes, annotations });
      nodes = [];
      annotations = none;
    } else if (source[start] === ")") {
      const opening = open.pop();
      if (!opening) throw new TextError("this parenthesis closes nothing", start);
      const head = textOf(nodes[0]);
      const items = head ? nodes.slice(1) : nodes;
      const headStart = nodes[0]?.start ?? opening.start;
      const list: List = { kind: "list", head, headStart, items, start: opening.start, end, annotations: none };
      nodes = opening.siblings;
      annotations = head.startsWith("@") ? [...opening.annotations, list] : none;
      if (!head.startsWith("@")) nodes.push({ ...list, annotations: opening.annotations });
    } else {
      nodes.push({ kind: "token", text: source.slice(start, end), start, end, annotations });
      annotations = none;
    }
    start = skipSpace(source, end);
  }
  const unclosed = open.pop();
  if (unclosed) throw new TextError("this parenthesis is not closed", unclosed.start);
  return nodes;
}

const space = /\s+|;;[^\r\n]*/y;
const word = /[^\s()";]+|;(?!;)/y;

function endOfMatch(pattern: RegExp, source: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(source) ? pattern.lastIndex : start;
}

function skipSpace(source: string, start: number): number {
  for (let at = start; ; ) {
    const end = source.startsWith("(;", at) ? endOfComment(source, at) : endOfMatch(space, source, at);
    if (end === at) return at;
    at = end;
  }
}

export function endOfToken(source: string, start: number): number {
  if (source[start] === "(" || source[start] === ")") return start + 1;
  for (let at = start; ; ) {
    const end = source[at] === '"' ? endOfString(source, at) : endOfMatch(word, source, at);
    if (end === at) return at;
    at = end;
  }
}

/** A loop, since a pattern would need stack in proportion to a data segment. */
function endOfString(source: string, start: number): number {
  for (let at = start + 1; at < source.length && source[at] !== "\n"; at += source[at] === "\\" ? 2 : 1) {
    if (source[at] === '"') return at + 1;
  }
  throw new TextError("this string is not closed", start);
}

function endOfComment(source: string, start: number): number {
  const mark = /\(;|;\)/g;
  mark.lastIndex = start;
  let depth = 0;
  for (let match = mark.exec(source); match; match = mark.exec(source)) {
    depth += match[0] === "(;" ? 1 : -1;
    if (depth === 0) return mark.lastIndex;
  }
  throw new TextError("this comment is not closed", start);
}

/** A token's text, or "" for anything else. */
export function textOf(node: Node | undefined): string {
  return node?.kind === "token" ? node.text : "";
}

/** The lists among `nodes` that open with one of `heads`. */
export function listsOf(nodes: readonly Node[], ...heads: readonly string[]): List[] {
  return nodes.filter((node): node is List => node.kind === "list" && heads.includes(node.head));
}

/** The nodes and all that they hold, in the order of the text. */
export function* descendants(nodes: readonly Node[]): Generator<Node> {
  const work = [...nodes].reverse();
  for (let node = work.pop(); node; node = work.pop()) {
    yield node;
    if (node.kind === "list") for (let at = node.items.length - 1; at >= 0; at--) work.push(node.items[at]);
  }
}

/** A module's fields, which may stand without `(module …)` around them. */
export function fieldsOf(nodes: readonly Node[]): readonly Node[] {
  return listsOf(nodes, "module").at(0)?.items ?? nodes;
}

/** The fields of one kind that define an entity rather than import it. */
export function definitions(fields: readonly Node[], kind: string): List[] {
  return listsOf(fields, kind).filter(({ items }) => listsOf(items, "import").length === 0);
}

const escapes: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** The bytes that a string token stands for. */
export function stringBytes(text: string): Buffer {
  const pieces = text.slice(1, -1).matchAll(/\\([0-9a-fA-F]{2})|\\u\{([0-9a-fA-F_]+)\}|\\(.)|[^\\]+/gs);
  return Buffer.concat(
    Array.from(pieces, ([plain, byte, codePoint, escaped]) => {
      if (byte) return Buffer.from(byte, "hex");
      if (codePoint) return Buffer.from(String.fromCodePoint(Number.parseInt(codePoint.replaceAll("_", ""), 16)));
      return Buffer.from(escaped ? (escapes[escaped] ?? escaped) : plain);
    }),
  );
}

/** Gives the line and column, both from 1, of indices into `source`. */
export function lineFinder(source: string): (position: number) => { line: number; column: number } {
  const starts = [0, ...Array.from(source.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  return (position) => {
    let low = 0;
    for (let high = starts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= position) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: position - starts[low] + 1 };
  };
}
