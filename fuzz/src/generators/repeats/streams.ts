// The arrays that repeated code walks, each by a constant number of elements for each copy.
import type { Call } from "../../case/case.js";
import type { Random } from "../../random.js";
import { rawPlace } from "../toolkit/arrays.js";
import type { Code, Int32 } from "../toolkit/code.js";
import { drawElement, type Element } from "../toolkit/elements.js";
import { drawCount, drawScalar, placeExtents } from "../toolkit/inputs.js";
import type { Stream } from "../toolkit/loops.js";
import type { Place } from "../toolkit/statements.js";

export const parameters = ["a", "b", "c", "n", "k"] as const;

interface Walk {
  readonly element: Element;
  /** In elements. A run-time stride is the parameter `k`. */
  readonly stride: number | "k";
}

export class Walks {
  readonly #walks: readonly Walk[];

  constructor(
    random: Random,
    private readonly code: Code,
    private readonly element: Element,
    /** How far the first array is from its pointer. */
    private readonly displacement: number,
  ) {
    this.#walks = random.list("walks", displacement > 0 ? 2 : 1, 3, (choice) => ({
      element: choice.chance(0.2) ? drawElement(choice.part("element")) : element,
      stride: choice.pick([1, 1, 1, 1, 1, 1, 2, 3, -1, "k"]),
    }));
  }

  place(random: Random, use: "read" | "write"): Place {
    const last = this.#walks.length - 1;
    // With a displacement, that is mostly all that could wrap.
    const oddness = this.displacement > 0 ? 0.2 : 1;
    const array = random.chance(0.25 * oddness)
      ? random.int(0, last)
      : use === "write"
        ? 0
        : random.int(Math.min(1, last), last);
    const { element } = this.#walks[array];
    const shift = random.chance(0.43 * oddness) ? random.pick([1, 2, -1]) * element.bytes : 0;
    return rawPlace(this.code, element, ({ streams }) => ({
      ...streams[array],
      offset: streams[array].offset + shift,
    }));
  }

  streams(): Stream[] {
    const { code } = this;
    return this.#walks.map(({ element, stride }, array) => {
      const elements: Int32 = stride === "k" ? code.params[parameters.indexOf("k")] : stride;
      return {
        start: { term: code.params[array], offset: array === 0 ? this.displacement : 0 },
        stride: code.mul(elements, element.bytes),
      };
    });
  }

  /** `span` gives the indices that the code covers for the arguments `n` and `k`. */
  drawCall(random: Random, usual: number, span: (n: number, k: number) => [number, number], isTame: boolean): Call {
    // A pointer below zero, and trips that leave out the unrolled loop or its remainder.
    const wraps = this.displacement > 0 && !isTame && random.chance(0.5);
    const n = wraps ? random.pick([4, 1, 8]) : drawCount(random.part("n"), usual, isTame);
    const k = drawScalar(random.part("k"), isTame);
    const [from, count] = span(n, k);
    const extents = this.#walks.map(({ element, stride }) => {
      const step = Math.imul(stride === "k" ? k : stride, element.bytes);
      const [first, length] = [Math.imul(from, step), Math.imul(Math.max(0, count - 1), step)];
      return { low: first + Math.min(0, length), high: first + Math.max(0, length) + element.bytes };
    });
    const [a, b = 0, c = 0] = placeExtents(random.part("places"), extents, this.element.bytes, isTame || wraps);
    return { name: "run", args: [((wraps ? 64 : a) - this.displacement) | 0, b, c, n, k] };
  }
}
