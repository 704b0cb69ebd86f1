// `JSON.parse` says where it gave up only for some faults, and each engine in its own words.

const SPACE = /[ \t\r\n]*/y;
const TOKEN = /[{}[\]:,"]|true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const STRING_PART = /[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y;

/** Where text that is not JSON goes wrong. That is its length if it is only cut short. */
export function findJsonFault(text: string): number {
  let position = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = position;
    const found = pattern.exec(text)?.[0];
    position += found?.length ?? 0;
    return found;
  };
  const closers: string[] = [];
  let wanted: "value" | "key" | ":" | "," = "value";
  let mayClose = false;
  for (;;) {
    take(SPACE);
    const start = position;
    const token = take(TOKEN);
    const closer = closers.at(-1);
    if (token === undefined) return start;
    if (token === '"' && (wanted === "key" || wanted === "value")) {
      while (take(STRING_PART) !== undefined);
      if (text[position] !== '"') return position;
      position++;
      wanted = wanted === "key" ? ":" : ",";
    } else if (token === closer && mayClose) {
      closers.pop();
      wanted = ",";
    } else if (token === wanted && closer !== undefined) {
      wanted = token === "," && closer === "}" ? "key" : "value";
    } else if (wanted !== "value" || "}]:,".includes(token)) {
      return start;
    } else if (token === "{" || token === "[") {
      closers.push(token === "{" ? "}" : "]");
      wanted = token === "{" ? "key" : "value";
    } else wanted = ",";
    mayClose = wanted === "," || token === "{" || token === "[";
  }
}
