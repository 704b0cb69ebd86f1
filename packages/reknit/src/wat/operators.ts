// Which parts of the text become operators, in the order of the binary.
import { type List, listsOf, type Node, textOf } from "./syntax.js";

/** An operator as the text has it. An `end` that is not written is the parenthesis that implies it. */
export interface WrittenOperator {
  readonly position: number;
  readonly annotations: readonly List[];
}

/** An instruction's name has a dot, or is one of few. No type, number or other keyword looks the same. */
const mnemonic =
  /^([a-z]\w*\.[a-z]|(br|call|return|throw|catch|try|resume)(_\w+)?$|(nop|unreachable|block|loop|if|else|end|rethrow|delegate|drop|select|suspend|switch|pause)$)/;

const endOf = (list: List): WrittenOperator => ({ position: list.end - 1, annotations: [] });

const operatorOf = (node: Node): WrittenOperator => ({
  position: node.kind === "list" ? node.headStart : node.start,
  annotations: node.annotations,
});

/** The operators of a function, or of the constant expressions in any other field. */
export function operatorsOf(field: List): WrittenOperator[] {
  if (field.head !== "elem" && field.head !== "data") return [...unfold(field.items), endOf(field)];
  // A segment's offset and each of its items is an expression of its own.
  return field.items.flatMap((item) => {
    const operators = unfold([item]);
    const isExpression = operators.length > 0 || listsOf([item], "offset", "item").length > 0;
    return item.kind === "list" && isExpression ? [...operators, endOf(item)] : [];
  });
}

type Step = Node | WrittenOperator;

function unfold(nodes: readonly Node[]): WrittenOperator[] {
  const operators: WrittenOperator[] = [];
  const work: Step[] = [...nodes].reverse();
  for (let step = work.pop(); step; step = work.pop()) {
    if (!("kind" in step)) operators.push(step);
    else if (step.kind === "list") for (const part of partsOf(step).reverse()) work.push(part);
    else if (mnemonic.test(textOf(step))) operators.push(operatorOf(step));
  }
  return operators;
}

function partsOf(list: List): Step[] {
  const { head, items } = list;
  const self = operatorOf(list);
  switch (head) {
    case "block":
    case "loop":
    case "try_table":
      return [self, ...items, endOf(list)];
    case "if": {
      const then = items.indexOf(listsOf(items, "then")[0]);
      return [...items.slice(0, then), self, ...items.slice(then), endOf(list)];
    }
    case "else":
      return [self, ...items];
    case "try": {
      const handlers = listsOf(items, "catch", "catch_all", "delegate");
      const parts = [self, ...listsOf(items, "do"), ...handlers.flatMap((each) => [operatorOf(each), ...each.items])];
      return handlers.at(-1)?.head === "delegate" ? parts : [...parts, endOf(list)];
    }
    default:
      // Outside a folded `try`, a catch in parentheses is a clause of a `try_table`.
      return mnemonic.test(head) && !head.startsWith("catch") ? [...items, self] : [...items];
  }
}
