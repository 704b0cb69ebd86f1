import type * as Oniguruma from "vscode-oniguruma";
import { serverLog, textNamed } from "./inputs.js";
import { defineWorkload, requireFresh } from "./workload.js";

const logPatterns = String.raw`
(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.\d+)?Z
\b(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)\b
(?i)\b(get|post|put|delete|patch)\b
(?<=")(/[\w.-]+)+(?=")
"status":\s*([45]\d\d)
\b\h{7,}\b
[a-z]+[._][a-z]+@[a-z]+\.\w{2,}
(\w)\1{2,}
(?i)\b\w*(?:error|fatal|panic|denied|timeout)\w*\b
\b\h{8}-\h{4}-\h{4}-\h{4}-\h{12}\b
\b(?:\h{1,4}:){7}\h{1,4}\b
\w+(?==[^&\s]+&)`;

const codePatterns = String.raw`
(//).*$|/\*.*?\*/
(?<![_$[:alnum:]])(?:(?<=\.\.\.)|(?<!\.))(if|else|for|while|switch|case|break|continue|return|throw|try|catch|yield)(?![_$[:alnum:]])
(?<![_$[:alnum:]])(?:(export)\s+)?(const|let|class|function\*?)\s+([_$[:alpha:]][_$[:alnum:]]*)
([_$[:alpha:]][_$[:alnum:]]*)\s*(?==\s*(?:async\s*)?\((?:[^()]|\([^()]*\))*\)\s*=>)
(\??\.)?\s*(#?[_$[:alpha:]][_$[:alnum:]]*)\s*(?=\()
\b[[:upper:]][_$[:alnum:]]*\b
(["'\x60])(?:\\.|(?!\1).)*\1
(?<![$\w])(?:0[xX]\h+|\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?)n?\b
===?|!==?|<=|>=|=>|&&|\|\||\?\?=?|[-+*/%<>=]
^\s*(static\s+)?(get|set)\s+(\w+)
\b(this|true|false|null|undefined)\b
(?<![_$[:alnum:]])(?:(\bexport)\s+)?(?:(\bdeclare)\s+)?(?:(abstract)\s+)?(interface|enum|namespace|module)\s+(?=[_$[:alpha:]])
(?<![_$[:alnum:]])(import)(?:\s+(type)(?!\s+from))?(?!\s*[:(])(?![_$[:alnum:]])
([_$[:alpha:]][_$[:alnum:]]*)\s*(?=:\s*(?:async\s+)?(?:function\b|\([^)]*\)\s*=>))
([_$[:alpha:]][_$[:alnum:]]*)\s*(?=(?:<[^<>]*>\s*)?\x60)
([_$[:alpha:]][_$[:alnum:]]*)(?=\s*\??\.\s*prototype\b)
(?<![_$[:alnum:])\]]|\+\+|--)\s*/(?![/*])(?:[^/\\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/[dgimsuy]*
(?<![_$[:alnum:]])\s*<([_$[:alpha:]][-_$[:alnum:].]*)(?=\s+[[:alpha:]]|\s*/?>)
(?i)\b(?:todo|fixme|note)\b:?
\b(?:Array|Boolean|Date|Function|JSON|Map|Math|Number|Object|Promise|Proxy|RegExp|Set|String|Symbol)\s*\.\s*\w+`;

/** Scans as a syntax highlighter does: again and again, the first match of any pattern in the rest of the line. */
function scan(library: typeof Oniguruma, patterns: string, lines: readonly string[]): Uint8Array {
  const scanner = library.createOnigScanner(patterns.trim().split("\n"));
  const found: number[] = [];
  for (const line of lines) {
    const text = library.createOnigString(line);
    let match = scanner.findNextMatchSync(text, 0);
    while (match !== null) {
      found.push(match.index);
      for (const { start, end } of match.captureIndices) found.push(start, end);
      match = scanner.findNextMatchSync(text, match.captureIndices[0].end);
    }
    text.dispose();
  }
  scanner.dispose();
  return new Uint8Array(Int32Array.from(found).buffer);
}

export const oniguruma = defineWorkload({
  name: "Oniguruma",
  language: "C",
  jobs: {
    training: "Picks dates, addresses and paths out of a server's log",
    timing: "Highlights JavaScript with a grammar of regular expressions",
  },
  file: "vscode-oniguruma/release/onig.wasm",
  async open(module, input) {
    const library = requireFresh<typeof Oniguruma>("vscode-oniguruma/release/main.js");
    await library.loadWASM({
      instantiator: async (imports) => ({ module, instance: await WebAssembly.instantiate(module, imports) }),
    });
    const [patterns, text] =
      input === "training" ? [logPatterns, serverLog(1500)] : [codePatterns, textNamed("orders.js").repeat(24)];
    const lines = text.split("\n");
    return { run: async () => scan(library, patterns, lines) };
  },
});
