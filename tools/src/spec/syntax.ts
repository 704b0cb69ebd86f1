// The S-expressions of a script, which are those of the text format.
import { type List, type Node, stringBytes, TextError, textOf } from "../../../packages/reknit/dist/wat/syntax.js";

export {
  type List,
  lineFinder,
  parseNodes,
  TextError,
  textOf,
} from "../../../packages/reknit/dist/wat/syntax.js";

export function expectList(node: Node | undefined, parent: List): List {
  if (node?.kind !== "list") throw new TextError(`${parent.head} lacks an operand in parentheses`, parent.start);
  return node;
}

export function expectString(node: Node | undefined, parent: List): Buffer {
  const text = textOf(node);
  if (!text.startsWith('"')) throw new TextError(`${parent.head} lacks a string`, parent.start);
  return stringBytes(text);
}
