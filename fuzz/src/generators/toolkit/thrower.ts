import type { FunctionHandle, TagHandle } from "@reknit/ir-core";
import type { Scaffold } from "./scaffold.js";

/** The tags that `thrower` throws: with one value, with none, and with two. */
export function thrownTags(scaffold: Scaffold): TagHandle[] {
  return [scaffold.tag("i32"), scaffold.tag(), scaffold.tag("i32", "i64")];
}

/** A function from `i32` to `i32` that throws for three arguments in eight, going by their low bits. */
export function thrower(scaffold: Scaffold): FunctionHandle {
  return scaffold.define("may_throw", { params: ["i32"], results: ["i32"] }, (code) => {
    const [word] = code.params;
    const [one, none, two] = thrownTags(scaffold);
    code.choose(code.apply("i32.and", word, 7), [
      () => code.throw(one, [word]),
      () => code.throw(none, []),
      () => code.throw(two, [word, code.apply("i64.extend_i32_u", word)]),
      () => {},
    ]);
    code.return([word]);
  });
}

/** Like `thrower`, but it catches one of the tags itself, and for some arguments leaves by a tail call. */
export function catcher(scaffold: Scaffold): FunctionHandle {
  const callee = thrower(scaffold);
  return scaffold.define("may_catch", callee.type, (code) => {
    const [word] = code.params;
    code.when(code.apply("i32.and", word, 4), () => code.emit("return_call", [code.apply("i32.sub", word, 4)], callee));
    const handler = code.addHandler(scaffold.tag("i32"));
    code.return(code.call(callee, [word], [handler]));
    code.switchTo(handler.block);
    code.return([code.i32(77)]);
  });
}

/** A function that never returns, though nothing in its type says so. */
export function fatal(scaffold: Scaffold): FunctionHandle {
  return scaffold.define("die", { params: [], results: [] }, (code) => code.unreachable());
}
