import { InputError } from "@reknit/ir-core";
import {
  type Definition,
  type Expression,
  type Operation,
  operatorLevels,
  type Statement,
  type Token,
} from "./syntax.js";
import { tokenize } from "./tokenize.js";

/** The parser and the code generator recurse, so nesting stops well before the stack does. */
const MAX_DEPTH = 200;

export function parse(source: string): Definition[] {
  return new Parser(tokenize(source)).program();
}

class Parser {
  private position = 0;
  private depth = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  program(): Definition[] {
    const definitions: Definition[] = [];
    while (this.next.kind !== "end") {
      this.expect("fn");
      definitions.push({ name: this.name(), params: this.list(() => this.name()), body: this.block() });
    }
    return definitions;
  }

  private block(): Statement {
    const statements: Statement[] = [];
    this.expect("{");
    while (!this.accept("}")) statements.push(this.nested(() => this.statement()));
    return { kind: "block", statements };
  }

  private statement(): Statement {
    if (this.next.text === "{") return this.block();
    if (this.accept("if")) {
      const condition = this.expression();
      const arm = (): Statement => this.nested(() => this.statement());
      return { kind: "if", condition, ifTrue: arm(), ifFalse: this.accept("else") ? arm() : undefined };
    }
    if (this.accept("try")) {
      const body = this.block();
      this.expect("catch");
      return { kind: "try", body, name: this.name(), handler: this.block() };
    }
    if (this.isNameBefore(":")) {
      const name = this.name();
      this.expect(":");
      return { kind: "label", name };
    }
    const statement = this.simpleStatement();
    this.expect(";");
    return statement;
  }

  private simpleStatement(): Statement {
    if (this.accept("goto")) return { kind: "goto", name: this.name() };
    if (this.accept("return")) return { kind: "return", value: this.expression() };
    if (this.accept("throw")) return { kind: "throw", value: this.expression() };
    const isNew = this.accept("var");
    if (!isNew && !this.isNameBefore("=")) return { kind: "evaluate", value: this.expression() };
    const name = this.name();
    this.expect("=");
    return { kind: isNew ? "var" : "assign", name, value: this.expression() };
  }

  private expression(level = 0): Expression {
    if (level === operatorLevels.length) return this.nested(() => this.operand());
    const operators: Partial<Record<string, Operation["op"]>> = operatorLevels[level];
    const first = this.expression(level + 1);
    const rest: Operation[] = [];
    for (let op = operators[this.next.text]; op && this.next.kind === "symbol"; op = operators[this.next.text]) {
      this.position++;
      rest.push({ op, operand: this.expression(level + 1) });
    }
    return rest.length === 0 ? first : { kind: "chain", first, rest };
  }

  private operand(): Expression {
    if (this.accept("(")) {
      const inner = this.expression();
      this.expect(")");
      return inner;
    }
    if (this.accept("-")) {
      const operand = this.nested(() => this.operand());
      return { kind: "chain", first: { kind: "number", value: 0 }, rest: [{ op: "i32.sub", operand }] };
    }
    if (this.next.kind === "number") {
      if (Number(this.next.text) >= 2 ** 32) this.fail("a number below 4294967296");
      return { kind: "number", value: Number(this.tokens[this.position++].text) };
    }
    if (this.next.kind !== "name") this.fail("an expression");
    if (!this.isNameBefore("(")) return { kind: "variable", name: this.name() };
    return { kind: "call", name: this.name(), args: this.list(() => this.expression()) };
  }

  private list<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    this.expect("(");
    while (!this.accept(")")) {
      if (items.length > 0) this.expect(",");
      items.push(item());
    }
    return items;
  }

  private nested<Node>(parseNode: () => Node): Node {
    if (++this.depth > MAX_DEPTH) throw new InputError(`more than ${MAX_DEPTH} levels of nesting`, this.next);
    const node = parseNode();
    this.depth--;
    return node;
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private isNameBefore(symbol: string): boolean {
    return this.next.kind === "name" && this.tokens[this.position + 1].text === symbol;
  }

  private name(): Token {
    return this.next.kind === "name" ? this.tokens[this.position++] : this.fail("a name");
  }

  private accept(symbol: string): boolean {
    if (this.next.text !== symbol) return false;
    this.position++;
    return true;
  }

  private expect(symbol: string): void {
    if (!this.accept(symbol)) this.fail(`"${symbol}"`);
  }

  private fail(expected: string): never {
    const found = this.next.kind === "end" ? "the end" : `"${this.next.text}"`;
    throw new InputError(`expected ${expected} but found ${found}`, this.next);
  }
}
