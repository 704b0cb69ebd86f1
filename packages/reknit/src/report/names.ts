// Names for people. Even demangled, one C++ name can fill a screen, so brackets are emptied until it fits:
//
//   void std::__2::__sort<std::__2::less<int>&, int*>(int*, int*, std::__2::less<int>&)
//   std::__sort<std::less<int>&, int*>(…)
import { printable } from "@reknit/ir-core";
import { demangle } from "./demangle.js";

const NAME_LENGTH = 64;
const MESSAGE_LENGTH = 100;
/** What lies deeper in brackets goes first, all at once. */
const DEEPEST_KEPT = 3;

/** Brackets, and the operators and arrows that only look like them. */
const TOKENS = /\boperator ?(?:<=>|<<=?|>>=?|->\*?|[<>]=?|\(\))|->|[<>()]/g;
/** ABI tags, the namespace of a C++ library's version, and the hashes that wasm-bindgen leaves in Rust's names. */
const NOISE = /\[abi:\w+\]|(?<=\bstd::)__(?:\d|cxx11)::|::h[\da-f]{16}\b|\[[\da-f]{12,16}\](?=::)/g;

/** From an opening bracket to its partner. */
interface Brackets {
  readonly start: number;
  readonly end: number;
  /** How many lists of arguments are around it. */
  readonly depth: number;
  /** Whether it holds arguments or parameters, unlike `<T as Trait>`, `<impl T>` and an aside in a sentence. */
  readonly isList: boolean;
}

/** A function's name, demangled and short enough for a line. */
export function readableName(symbol: string): string {
  const name = demangle(symbol).replace(NOISE, "");
  return printable(abridge(withoutReturnType(name), NAME_LENGTH));
}

/** A remark's message, with the same done to the names in it. */
export function readableMessage(message: string): string {
  const text = message.replace(/\b_[ZR][\w$.]*\w/g, readableName).replace(NOISE, "");
  return printable(text.includes("::") ? abridge(text, MESSAGE_LENGTH) : text);
}

/** In the order that they open. */
function bracketsIn(text: string): Brackets[] {
  const found: Brackets[] = [];
  const open: Omit<Brackets, "end">[] = [];
  let operatorEnd = -1;
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const around = open.at(-1);
    if (token.startsWith("operator")) operatorEnd = index + token.length;
    else if (token === "<" || token === "(") {
      const isAttached = index === operatorEnd || (index > 0 && !" <(&*".includes(text[index - 1]));
      const isList = isAttached && !/^(impl|anonymous) /.test(text.slice(index + 1, index + 11));
      open.push({ start: index, isList, depth: around === undefined ? 0 : around.depth + Number(around.isList) });
    } else if (around !== undefined && ["<>", "()"].includes(text[around.start] + token)) {
      open.pop();
      found.push({ ...around, end: index });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

function replaceContents(text: string, brackets: readonly Brackets[], fill: (length: number) => string): string {
  let [result, next] = ["", 0];
  for (const { start, end } of brackets) {
    if (start < next || end === start + 1) continue;
    result += text.slice(next, start + 1) + fill(end - start - 1);
    next = end;
  }
  return result + text.slice(next);
}

function abridge(text: string, length: number): string {
  if (text.length <= length) return text;
  const lists = bracketsIn(text).filter(({ isList }) => isList);
  let shorter = text;
  for (let kept = DEEPEST_KEPT; kept >= 0 && shorter.length > length; kept--) {
    const emptied = lists.filter(({ start, depth }) => depth >= kept || text[start] === "(");
    shorter = replaceContents(text, emptied, () => "…");
  }
  return shorter;
}

/** Only an instance of a C++ function template states one. */
function withoutReturnType(name: string): string {
  if (!name.includes(">(")) return name;
  const outline = replaceContents(name, bracketsIn(name), (length) => "_".repeat(length));
  const end = outline.search(/\boperator\b|>\(/);
  return end < 0 ? name : name.slice(outline.lastIndexOf(" ", end) + 1);
}
