// The ways that a search leaves its loop early.
import type { Block, OperatorName, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { CarriedVariables } from "../toolkit/carried.js";
import type { Arrays, LaneSite } from "./arrays.js";
import type { Lane } from "./operands.js";
import { isFloat, Values } from "./values.js";

/** What the arrays of a search mostly hold. No exit is taken for it, unless it is the needle. */
export const HAY = 7;

export class Exits {
  readonly statements: readonly ((site: LaneSite) => void)[];
  #end: Block | undefined;

  constructor(
    random: Random,
    private readonly arrays: Arrays,
    carried: CarriedVariables,
  ) {
    const { code } = arrays;
    const where = carried.add(code.local(-1, "where"));
    this.statements = random.list("exits", 1, random.chance(0.2) ? 2 : 1, (choice, position) => {
      const test = planTest(choice.part("test"), arrays);
      const way = choice.pick(["index", "index", "return", "address", "element", "flag"]);
      const place = arrays.place(choice.part("place"), arrays.pick(choice, "read"), "read");
      const found = way === "element" ? carried.get(choice.part("found"), place.type) : where;
      const leave = (site: LaneSite): void => {
        const index = code.sum(site.indices[0]);
        if (way === "return" && position > 0) code.return([index]);
        else {
          if (way === "element") code.set(found, place.load(site));
          else if (way === "address") code.set(where, code.sum(place.address(site)));
          else code.set(where, way === "flag" ? code.i32(position) : index);
          this.#end ??= code.addBlock();
          code.br(this.#end);
        }
      };
      return (site: LaneSite) => code.when(test(site), () => leave(site));
    });
  }

  /** Call it after the loop. */
  join(): void {
    const { code } = this.arrays;
    if (this.#end === undefined) return;
    if (code.isOpen) code.br(this.#end);
    code.switchTo(this.#end);
  }
}

function planTest(random: Random, arrays: Arrays): Lane {
  const { code } = arrays;
  const { type } = arrays.element;
  const values = new Values(arrays);
  const [a, scalar] = [values.load(random.part("a"), type), values.operands(random, type, arrays.element, 0).scalar()];
  const test = (name: string, x: Value, y: Value | number): Value =>
    code.apply(`${type}.${name}` as OperatorName, x, typeof y === "number" ? code[type](y) : y);
  const [signed, unsigned] = isFloat(type) ? ["", ""] : ["_s", "_u"];
  switch (random.pick(["needle", "zero", "mismatch", "needle", "large", "negative", "either", "other", "any"])) {
    case "needle":
      return (site) => test("eq", a(site), scalar(site));
    case "zero":
      return (site) => test("eq", a(site), 0);
    case "mismatch": {
      const b = values.load(random.part("b"), type);
      return (site) => test("ne", a(site), b(site));
    }
    case "large":
      return (site) => test(`gt${unsigned}`, a(site), 100);
    case "negative":
      return (site) => test(`lt${signed}`, a(site), 0);
    case "either":
      return (site) => {
        const value = a(site);
        return code.apply("i32.or", test("eq", value, scalar(site)), test(`lt${unsigned}`, value, 2));
      };
    case "other":
      return (site) => test("ne", a(site), HAY);
    case "any":
      return values.condition(random.part("condition"));
  }
}
