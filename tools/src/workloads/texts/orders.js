// Runs an order book, and evaluates a spreadsheet of its trades. Written with classes, closures and generators.
function* randomNumbers(state = 0x2545f491) {
  while (true) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    yield (state >>> 0) / 2 ** 32;
  }
}

class Emitter {
  #listeners = new Map();

  on(event, listener) {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
    return this;
  }

  emit(event, ...details) {
    for (const listener of this.#listeners.get(event) ?? []) listener(...details);
  }
}

class Side {
  orders = [];

  constructor(sign) {
    this.sign = sign;
  }

  get best() {
    return this.orders[this.orders.length - 1];
  }

  add(order) {
    let [low, high] = [0, this.orders.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.sign * this.orders[middle].price < this.sign * order.price) low = middle + 1;
      else high = middle;
    }
    this.orders.splice(low, 0, order);
  }
}

class Book extends Emitter {
  sides = { buy: new Side(1), sell: new Side(-1) };

  submit({ kind, ...order }) {
    if (order.size <= 0) throw new RangeError(`order ${order.id} is empty`);
    const other = this.sides[kind === "buy" ? "sell" : "buy"];
    while (order.size > 0 && other.best && other.sign * (other.best.price - order.price) >= 0) {
      const size = Math.min(order.size, other.best.size);
      this.emit("trade", { price: other.best.price, size, between: [order.id, other.best.id] });
      order.size -= size;
      other.best.size -= size;
      if (other.best.size === 0) other.orders.pop();
    }
    if (order.size > 0) this.sides[kind].add(order);
  }
}

class Formula {
  static levels = [
    ["+", "-"],
    ["*", "/"],
  ];

  constructor(text) {
    this.tokens = text.match(/[A-Z]\d+|\d+(?:\.\d+)?|\S/g);
    this.evaluate = this.#binary(0);
  }

  #binary(level) {
    if (level === Formula.levels.length) return this.#operand();
    let left = this.#binary(level + 1);
    while (Formula.levels[level].includes(this.tokens[0])) {
      left = Formula.combine(this.tokens.shift(), left, this.#binary(level + 1));
    }
    return left;
  }

  #operand() {
    const token = this.tokens.shift();
    if (token !== "(") return /^\d/.test(token) ? () => Number(token) : (sheet) => sheet.valueAt(token);
    const inner = this.#binary(0);
    this.tokens.shift();
    return inner;
  }

  static combine(operator, left, right) {
    switch (operator) {
      case "+":
        return (sheet) => left(sheet) + right(sheet);
      case "-":
        return (sheet) => left(sheet) - right(sheet);
      case "*":
        return (sheet) => left(sheet) * right(sheet);
      default:
        return (sheet) => left(sheet) / right(sheet);
    }
  }
}

class Sheet {
  cells = Object.create(null);

  valueAt(name) {
    const cell = this.cells[name];
    if (cell instanceof Formula) this.cells[name] = cell.evaluate(this);
    return this.cells[name] ?? 0;
  }
}

const numbers = randomNumbers();
const between = (low, high) => low + Math.floor(numbers.next().value * (high - low));
const [trades, refusals] = [[], []];
const book = new Book().on("trade", (trade) => trades.push(trade));
for (let id = 0; id < 5000; id++) {
  try {
    book.submit({ id, kind: between(0, 2) ? "buy" : "sell", price: between(950, 1050) / 10, size: between(0, 60) });
  } catch (error) {
    refusals.push(error.message);
  }
}

const sheet = new Sheet();
const rows = trades.slice(0, 400).map(({ price, size }, index) => {
  const row = index + 1;
  sheet.cells[`A${row}`] = price;
  sheet.cells[`B${row}`] = size;
  sheet.cells[`C${row}`] = new Formula(`C${index} + A${row} * B${row} * (1 - 0.002)`);
  sheet.cells[`D${row}`] = new Formula(`(D${index} * 9 + A${row}) / 10`);
  return [..."ABCD"]
    .map((column) =>
      sheet
        .valueAt(column + row)
        .toFixed(2)
        .padStart(12),
    )
    .join("");
});
export const report = [...rows, ...refusals, JSON.stringify(trades)].join("\n");
