/**
 * How a rolled loop counts. `counter`: one variable runs 0, 1, … and all else is computed from it. `offset`: one
 * variable steps by what the strides have in common. `pointers`: each address has a variable of its own.
 */
export type LoopStyle = "counter" | "offset" | "pointers";
