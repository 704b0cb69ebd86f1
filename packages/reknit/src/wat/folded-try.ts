// The assembler knows the legacy `try` only in its flat form, so the folded one is rewritten:
//
//   (try $l (do A) (catch $e B))    becomes    (end try $l A catch $e B)
//   (try $l (do A) (delegate 0))    becomes    (delegate 0 try $l A)
//
// A folded instruction comes after what it holds, so each is the flat form, yet can still stand as an operand.
import { descendants, type List, listsOf, type Node, TextError, textOf } from "./syntax.js";
import type { Edit } from "./wasm-tools.js";

export function unfoldTries(nodes: readonly Node[]): Edit[] {
  const edits: Edit[] = [];
  for (const node of descendants(nodes)) {
    if (node.kind === "list" && node.head === "try") for (const edit of unfold(node)) edits.push(edit);
  }
  return edits;
}

function unfold(node: List): Edit[] {
  const blank = (start: number, end: number): Edit => ({ start, end, text: " " });
  const [body] = listsOf(node.items, "do");
  if (body === undefined) throw new TextError("a folded try needs a (do …)", node.headStart);
  const edits = [blank(body.start, body.headStart + "do".length), blank(body.end - 1, body.end)];
  const clauses = node.items.slice(node.items.indexOf(body) + 1);
  let closer = { text: "end ", origin: node.headStart };
  for (const clause of clauses) {
    if (clause.kind === "list" && (clause.head === "catch" || clause.head === "catch_all")) {
      edits.push(blank(clause.start, clause.start + 1), blank(clause.end - 1, clause.end));
    } else if (clause.kind === "list" && clause.head === "delegate" && clauses.length === 1) {
      if (clause.items.length !== 1) throw new TextError("delegate takes one label", clause.headStart);
      closer = { text: `delegate ${textOf(clause.items[0])} `, origin: clause.items[0].start };
      edits.push(blank(clause.start, clause.end));
    } else throw new TextError("expected catch clauses or one delegate", clause.start);
  }
  return [...edits, { start: node.headStart, end: node.headStart, ...closer }];
}
