import { readFileSync } from "node:fs";
import { textNamed } from "./inputs.js";
import { defineWorkload, importFresh, packageUrl } from "./workload.js";

interface Tree {
  readonly rootNode: { readonly descendantCount: number; toString(): string };
  delete(): void;
}

interface TreeSitter {
  Parser: { init(): Promise<void>; new (): { setLanguage(language: object): void; parse(text: string): Tree } };
  Language: { load(bytes: Uint8Array): Promise<object> };
}

/** As an editor sees a file: whole, and then with one bracket or another missing, which the parser must recover from. */
function drafts(source: string, count: number): string[] {
  const brackets = [...source.matchAll(/[({]/g)].map(({ index }) => index);
  const without = (at: number): string => source.slice(0, at) + source.slice(at + 1);
  return Array.from({ length: count }, (_, draft) =>
    draft % 3 === 2 ? without(brackets[Math.floor((draft / count) * brackets.length)]) : source,
  );
}

export const treeSitter = defineWorkload({
  name: "tree-sitter",
  language: "C",
  jobs: {
    training: "Parses drafts of a script made of functions, a third of them broken",
    timing: "Parses drafts of a script made of classes, a third of them broken",
  },
  // The grammar is a module of its own, which stays as it was published.
  file: "web-tree-sitter/web-tree-sitter.wasm",
  async open(_, input) {
    const { Parser, Language } = await importFresh<TreeSitter>("web-tree-sitter/web-tree-sitter.js");
    await Parser.init();
    const parser = new Parser();
    parser.setLanguage(
      await Language.load(readFileSync(packageUrl("tree-sitter-javascript/tree-sitter-javascript.wasm"))),
    );
    const texts = drafts(textNamed(input === "training" ? "routes.js" : "orders.js"), 45);
    const parse = (text: string, draft: number): Uint8Array => {
      const tree = parser.parse(text);
      // The package copies a printed tree out a character at a time, which takes as long as the parse.
      const printed = draft % 10 === 0 ? tree.rootNode.toString() : "";
      const summary = Buffer.from(`${tree.rootNode.descendantCount} nodes ${printed}\n`);
      tree.delete();
      return summary;
    };
    return { run: async () => Buffer.concat(texts.map(parse)) };
  },
});
