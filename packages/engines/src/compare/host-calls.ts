import type { HostCall } from "../host/stubs.js";
import { quote } from "../values.js";
import { contrast, type Difference, describeValue, type Strictness } from "./differences.js";
import type { Viewer } from "./views.js";

/** Holds the second side's host calls in one step to those that the first side made in it. */
export class HostCallCheck {
  /** The position of the first call at which the host saw different states. */
  differentView: number | undefined;
  /** Whether a viewer gave up, so that some calls were compared by their arguments alone. */
  isPartial = false;
  readonly #viewers: readonly Viewer[];
  readonly #strictness: Strictness;
  readonly #calls: string[] = [];
  readonly #views: (string | undefined)[] = [];
  #checked = 0;
  #differentCall: Difference | undefined;

  constructor(viewers: readonly Viewer[], strictness: Strictness) {
    this.#viewers = viewers;
    this.#strictness = strictness;
  }

  record(call: HostCall): undefined {
    this.#calls.push(this.#describe(call));
    this.#views.push(this.#viewers[0].view());
  }

  check(call: HostCall): undefined {
    if (this.#differentCall || this.differentView !== undefined) return;
    const [at, text] = [this.#checked++, this.#describe(call)];
    if (text !== this.#calls[at]) {
      this.#differentCall = this.#difference(at, text);
      return;
    }
    const [expected, view] = [this.#views[at], this.#viewers[1].view()];
    if (expected === undefined || view === undefined) this.isPartial = true;
    else if (view !== expected) this.differentView = at;
  }

  /** Once both sides have made the step: the first call that differs, unless a view differed before it. */
  get differentCall(): Difference | undefined {
    if (this.#differentCall || this.differentView !== undefined) return this.#differentCall;
    return this.#checked < this.#calls.length ? this.#difference(this.#checked, undefined) : undefined;
  }

  /** The first side's call at this position. */
  callAt(at: number): string {
    return this.#calls[at];
  }

  #difference(at: number, second: string | undefined): Difference {
    const message = `host call ${at + 1} is ${contrast(this.#calls[at] ?? "never made", second ?? "never made")}`;
    return { aspect: "host-calls", message };
  }

  #describe({ name, args }: HostCall): string {
    const values = args.map((value) => describeValue(value, this.#strictness));
    return [quote(name), "(", values.join(" "), ")"].join("");
  }
}
