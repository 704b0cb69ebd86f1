import type { List, Node } from "./syntax.js";

/** The text of a module, with each folded legacy `try` written flat, which is the only form that wasmtime assembles. */
export function unfoldedText(source: string, module: List): string {
  // By the position of a parenthesis. The keyword `do` has no flat form, and goes with the one before it.
  const replacements = new Map<number, string>();
  const work: Node[] = [module];
  for (let node = work.pop(); node; node = work.pop()) {
    if (node.kind !== "list") continue;
    for (const item of node.items) work.push(item);
    const clauses = node.head === "try" ? node.items.filter(isClause) : [];
    if (clauses.length === 0) continue;
    replacements.set(node.start, " ").set(node.end - 1, clauses.at(-1)?.head === "delegate" ? " " : " end ");
    for (const clause of clauses) {
      replacements.set(clause.start, " ").set(clause.end - 1, " ");
    }
  }
  const text = source.slice(module.start, module.end);
  return replacements.size === 0
    ? text
    : text.replace(/\(\s*do(?=[\s()])|[()]/g, (old, at: number) => replacements.get(module.start + at) ?? old);
}

function isClause(node: Node): node is List {
  return node.kind === "list" && ["do", "catch", "catch_all", "delegate"].includes(node.head);
}
