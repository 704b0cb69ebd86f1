/** Where in an input a fault lies: a byte offset in a binary, or a line and column (both from 1) in text. */
export type InputPlace = { readonly offset: number } | { readonly line: number; readonly column: number };

function describePlace(place: InputPlace): string {
  return "offset" in place
    ? `byte offset ${place.offset} (0x${place.offset.toString(16)})`
    : `line ${place.line}, column ${place.column}`;
}

/** The input is malformed or invalid, or an option is wrong. The user can fix it. */
export class InputError extends Error {
  override readonly name: string = "InputError";

  constructor(
    readonly reason: string,
    readonly place?: InputPlace,
  ) {
    super(place === undefined ? reason : `${reason} at ${describePlace(place)}`);
  }
}

/** The input is valid, but Reknit cannot represent or express it. `code` is stable, and becomes a remark's. */
export class UnsupportedError extends Error {
  override readonly name: string = "UnsupportedError";

  constructor(
    readonly code: string,
    message: string,
    readonly offset?: number,
  ) {
    super(message);
  }
}

/** An invariant is broken: a bug in Reknit, or in the pass or front end that built the IR. */
export class InvariantError extends Error {
  override readonly name: string = "InvariantError";
}
