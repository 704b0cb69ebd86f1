// Functions with many variables that are copied, swapped and reset between blocks joined at random.
import { buildFunction, parseModule } from "@reknit/ir-core";

const prelude = `
memory $memory 1
global $fuel mut i32 = i32.const 0
global $trace mut i32 = i32.const 0
tag $first(i32)
tag $second(i32, i32)
export "memory" memory $memory
export "trace" global $trace
export "refuel" func $refuel
func $refuel() {
  global.set $fuel, 60
  return
}
func $note(%x: i32) -> (i32, i32) {
  %old = global.get $trace
  %scaled = i32.mul %old, 31
  %new = i32.add %scaled, %x
  global.set $trace, %new
  %high = i32.shr_u %new, 5
  return %new, %high
}
func $risk(%x: i32) -> i32 {
  %new, %high = call $note, %x
  %choice = i32.rem_u %high, 7
  br_table %choice, one, two, fine
one:
  throw $first, %new
two:
  throw $second, %x, %high
fine:
  return %high
}`;

const binary = ["add", "sub", "mul", "xor", "lt_u", "ge_s", "ne", "shl"].map((name) => `i32.${name}`);

export function randomModule(seed, count, { throws }) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  const random = (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 4) % bound;
  };
  const module = parseModule(prelude);
  const calls = [];
  for (let index = 0; index < count; index++) {
    const results = Array(random(3)).fill("i32");
    const handle = module.addFunction({ type: { params: ["i32", "i32"], results } });
    buildFunction(module, handle, (builder) => new Writer(builder, random, throws).write());
    module.addExport(`f${index}`, handle);
    for (let call = 0; call < 4; call++)
      calls.push({ name: "refuel" }, { name: `f${index}`, args: [random(9), random(999)] });
  }
  return { module, calls };
}

class Writer {
  constructor(builder, random, throws) {
    Object.assign(this, { builder, random, throws, pads: [], at: 0 });
    const { module } = builder.fn;
    [, this.note, this.risk] = module.functions;
    [this.fuel, this.trace] = module.globals;
    this.tags = module.tags;
    this.variables = Array.from({ length: 2 + random(5) }, () => builder.variable("i32"));
    this.blocks = Array.from({ length: 2 + random(random(4) === 0 ? 40 : 12) }, () => builder.addBlock());
    this.backwardOdds = this.pick([3, 6, 20]);
  }

  pick(items) {
    return items[this.random(items.length)];
  }

  write() {
    const { builder, random } = this;
    for (const param of builder.params) builder.set(this.pick(this.variables), param);
    builder.br(this.blocks[0]);
    for (const [index, block] of this.blocks.entries()) {
      this.at = index;
      builder.switchTo(block);
      this.handlers = this.throws ? this.chooseHandlers() : [];
      for (let left = random(5); left > 0; left--) this.statement();
      this.leave();
    }
  }

  value(depth = this.random(3)) {
    const { builder, random } = this;
    if (depth === 0)
      return random(4) > 0 ? builder.get(this.pick(this.variables)) : builder.i32(this.pick([0, 0, 1, 2, 1e9]));
    const operands = [this.value(random(depth)), this.value(depth - 1)];
    if (random(3) === 0) operands.reverse();
    switch (random(14)) {
      case 0:
        return builder.load("i32.load", builder.op("i32.and", [operands[0], builder.i32(12)]));
      case 1:
        return this.pick(builder.call(this.note, [operands[0]]));
      case 2:
        return builder.op("i32.eqz", [operands[0]]);
      case 3:
        return builder.op("global.get", [], this.trace);
      case 4:
      case 5:
        if (this.throws) return builder.call(this.risk, [operands[0]], this.handlers)[0];
    }
    return builder.op(this.pick(binary), operands);
  }

  statement() {
    const { builder, random } = this;
    const kind = random(10);
    if (kind === 0) builder.store("i32.store", builder.i32(4 * random(4)), this.value());
    else if (kind === 1) builder.call(this.note, [this.value()]);
    else if (kind === 2 && this.throws) this.handlers = this.chooseHandlers();
    else {
      const values = Array.from({ length: 1 + random(2) }, () => this.value());
      for (const value of values) builder.set(this.pick(this.variables), value);
    }
  }

  /** Going back spends fuel, and divides by what is left. */
  target() {
    const { builder, random, blocks, at } = this;
    if (at < blocks.length - 1 && random(this.backwardOdds) > 0)
      return blocks[Math.min(blocks.length - 1, at + 1 + random(4))];
    const left = builder.op("global.get", [], this.fuel);
    builder.op("i32.div_u", [left, left]);
    builder.emit("global.set", [builder.op("i32.sub", [left, builder.i32(1)])], this.fuel);
    return blocks[at - random(Math.min(at + 1, 6))];
  }

  leave() {
    const { builder, random } = this;
    const kind = this.at === this.blocks.length - 1 ? 0 : random(16);
    const bits = (mask) => builder.op("i32.and", [this.value(), builder.i32(mask)]);
    if (kind === 0) builder.return(builder.fn.handle.type.results.map(() => this.value()));
    else if (kind === 1 && this.throws) builder.throw(this.tags[0], [this.value()], this.handlers);
    else if (kind < 6) builder.br(this.target());
    else if (kind < 8) {
      const targets = Array.from({ length: 1 + random(3) }, () => this.target());
      const fallback = this.target();
      builder.brTable(bits(3), targets, fallback);
    } else {
      const [first, second] = [this.target(), this.target()];
      const weights = random(6) === 0 ? [random(100), random(3) * 40] : undefined;
      builder.brIf(random(2) === 0 ? bits(1) : this.value(), first, second, weights);
    }
  }

  chooseHandlers() {
    const { random, pads } = this;
    return Array.from({ length: random(3) }, () =>
      pads.length > 0 && random(2) === 0 ? this.pick(pads) : this.addPad(),
    );
  }

  /** A pad that later blocks share may lead back to them, so each spends fuel as a jump back does. */
  addPad() {
    const { builder, random, handlers, at } = this;
    const from = builder.block;
    const pad = builder.addHandler(this.pick([undefined, ...this.tags]));
    builder.switchTo(pad.block);
    this.at = this.blocks.length - 1;
    this.target();
    this.at = at;
    this.handlers = this.pads.length > 0 && random(2) === 0 ? [this.pick(this.pads)] : [];
    for (const value of pad.payload) if (random(2) === 0) builder.set(this.pick(this.variables), value);
    builder.call(this.note, [this.value()]);
    if (random(4) === 0) builder.rethrow(pad.exception, this.handlers);
    else builder.br(this.target());
    builder.switchTo(from);
    this.handlers = handlers;
    this.pads.push(pad);
    return pad;
  }
}
