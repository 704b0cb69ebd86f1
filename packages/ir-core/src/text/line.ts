import { InputError } from "../errors.js";
import { printable } from "../module/entities.js";
import { parseInteger } from "./constants.js";
import { decodeUtf8, unquote } from "./strings.js";

const TOKEN = /->|[()[\]{},=:]|[-+]?nan:\w+|[%$@!]?[-+]?[\w.]+(?:(?<=\d\.?[eE])[-+]\d+)?/y;
const SPACE = /\s*/y;

/** One line of text, read a token at a time. Every error it raises carries the line and the column. */
export class Line {
  /** The token to be read next: empty at the end of the line or at a comment. */
  token = "";
  /** Where that token starts. */
  start = 0;

  constructor(
    readonly text: string,
    readonly number: number,
  ) {
    this.seek(0);
  }

  seek(position: number): void {
    const { text } = this;
    SPACE.lastIndex = position;
    SPACE.test(text);
    const start = SPACE.lastIndex;
    this.start = start;
    if (start === text.length || text[start] === ";") {
      this.token = "";
    } else if (text[start] === '"' || text.startsWith('$"', start)) {
      let end = text.indexOf('"', start) + 1;
      while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
      if (end >= text.length) this.fail("this string has no closing quote");
      this.token = text.slice(start, end + 1);
    } else {
      TOKEN.lastIndex = start;
      const unexpected = (): never => this.fail(`unexpected "${String.fromCodePoint(text.codePointAt(start) ?? 0)}"`);
      this.token = TOKEN.exec(text)?.[0] ?? unexpected();
    }
  }

  fail(reason: string, position: number = this.start): never {
    throw new InputError(printable(reason), { line: this.number, column: position + 1 });
  }

  failExpecting(wanted: string): never {
    const shown = this.token.length > 40 ? `${this.token.slice(0, 40)}…` : this.token;
    return this.fail(`expected ${wanted} but found ${shown === "" ? "the end of the line" : `\`${shown}\``}`);
  }

  take(): string {
    const { token } = this;
    this.seek(this.start + token.length);
    return token;
  }

  /** Takes the next token if it is this one. */
  eat(token: string): boolean {
    if (this.token !== token) return false;
    this.take();
    return true;
  }

  expect(token: string): void {
    if (!this.eat(token)) this.failExpecting(`\`${token}\``);
  }

  expectEnd(): void {
    if (this.token !== "") this.failExpecting("the end of the line");
  }

  /** Takes the next token and converts it. `convert` gives undefined for a token that is not what is wanted. */
  read<T>(wanted: string, convert: (token: string) => T | undefined): T {
    const value = convert(this.token) ?? this.failExpecting(wanted);
    this.take();
    return value;
  }

  unsigned64(): bigint {
    return this.read("a number from 0 to 2^64 - 1", (token) => {
      const value = parseInteger(token);
      return value !== undefined && value === BigInt.asUintN(64, value) ? value : undefined;
    });
  }

  /** A whole number below `bound`. */
  index(wanted = "a whole number", bound: number = 2 ** 32): number {
    return this.read(wanted, (token) => (/^\d+$/.test(token) && Number(token) < bound ? Number(token) : undefined));
  }

  /** A weight or a count. */
  amount(): number {
    return this.read("a number that is not negative", (token) =>
      /^\d/.test(token) && Number.isFinite(Number(token)) ? Number(token) : undefined,
    );
  }

  bytes(): Uint8Array {
    return this.read("a string with valid escapes", (token) => (token[0] === '"' ? unquote(token) : undefined));
  }

  string(): string {
    const { start } = this;
    return decodeUtf8(this.bytes()) ?? this.fail("this string is not UTF-8", start);
  }

  /** The value after `key=`, if that comes next. */
  attribute<T>(key: string, readValue: () => T): T | undefined {
    if (!this.eat(key)) return undefined;
    this.expect("=");
    return readValue();
  }

  /** Items separated by commas, between brackets. */
  list<T>(brackets: "()" | "[]", readItem: () => T): T[] {
    this.expect(brackets[0]);
    const items: T[] = [];
    while (!this.eat(brackets[1])) {
      if (items.length > 0 && !this.eat(",")) this.failExpecting(`\`,\` or \`${brackets[1]}\``);
      items.push(readItem());
    }
    return items;
  }
}
