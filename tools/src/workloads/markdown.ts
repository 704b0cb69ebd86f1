import { createFromWasmModule } from "@dprint/formatter";
import { prose, randomIntegers } from "./inputs.js";
import { defineWorkload } from "./workload.js";

/** Long paragraphs with emphasis, links, quotations and footnotes. */
function essay(): string {
  const random = randomIntegers(17);
  const dress = (word: string): string =>
    [`*${word}*`, `__${word}__`, `[${word}](/notes/${word})`, `"${word}"`, `${word}[^1]`][random(40)] ?? word;
  const opening = (): string => ["\n\nA heading\n---\n", "\n\n> ", "\n\n", "\n\n", "\n\n- "][random(25)] ?? "\n";
  const sentences = prose(50000).split("\n");
  return `${sentences.map((sentence) => opening() + sentence.split(" ").map(dress).join(" ")).join("")}\n\n[^1]: A note.\n`;
}

/** Short sections with tables, nested lists, code and link references. */
function manual(): string {
  const random = randomIntegers(19);
  const vocabulary = prose(3000).split(/\s/);
  const words = (count: number): string => Array.from({ length: count }, () => vocabulary[random(3000)]).join(" ");
  const lines = (count: number, line: () => string): string => Array.from({ length: count }, line).join("\n");
  const section = (_: unknown, index: number): string => `## \`${words(1)}(${words(1)})\`

${words(20)} **${words(2)}** &amp; <kbd>${words(1)}</kbd>, see [${words(2)}][ref${index}].

Option | Default | Meaning
:-- | --: | ---
${lines(2 + random(5), () => `\`--${words(1)}\` | ${random(500)} | ${words(1 + random(7))}`)}

${lines(1 + random(4), () => `1. ${words(6)}\n    * [ ] ${words(4)}\n    * ~~${words(2)}~~ ${words(5)}`)}

~~~text
${lines(3, () => words(5))}
~~~

[ref${index}]: /manual/${index} "${words(2)}"
`;
  return Array.from({ length: 600 }, section).join("\n");
}

export const markdown = defineWorkload({
  name: "dprint-markdown",
  language: "Rust",
  jobs: {
    training: "Parses an essay in Markdown, and wraps it at 72 columns",
    timing: "Parses and formats a manual full of tables, lists and code",
  },
  file: "@dprint/markdown/plugin.wasm",
  async open(module, input) {
    const formatter = createFromWasmModule(module);
    formatter.setConfig({}, input === "training" ? { lineWidth: 72, textWrap: "always" } : {});
    const fileText = input === "training" ? essay() : manual();
    return { run: async () => Buffer.from(formatter.formatText({ filePath: "page.md", fileText })) };
  },
});
