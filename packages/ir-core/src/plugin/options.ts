import { InputError } from "../errors.js";

export type OptionValue = boolean | number | string;

/** Describes one option, for its type, its validation, its flag and its help. It is plain data. */
export interface Option<Type extends OptionValue = OptionValue> {
  readonly type: "boolean" | "int" | "number" | "string" | "choice";
  readonly default: Type;
  readonly description: string;
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly string[];
}

export type OptionSchema = Readonly<Record<string, Option>>;

export type OptionValues<Schema extends OptionSchema> = { readonly [Key in keyof Schema]: Schema[Key]["default"] };

type Fields<Type extends OptionValue> = Pick<Option<Type>, "default" | "description">;
type NumberFields = Fields<number> & Pick<Option, "min" | "max">;

/** Makes the entries of a plugin's `options`. */
export const option = {
  boolean: (fields: Fields<boolean>): Option<boolean> => ({ type: "boolean", ...fields }),
  int: (fields: NumberFields): Option<number> => ({ type: "int", ...fields }),
  number: (fields: NumberFields): Option<number> => ({ type: "number", ...fields }),
  string: (fields: Fields<string>): Option<string> => ({ type: "string", ...fields }),
  choice: <const Choice extends string>(
    fields: Fields<NoInfer<Choice>> & { readonly choices: readonly Choice[] },
  ): Option<Choice> => ({ type: "choice", ...fields }),
};

function describeRange({ min, max }: Option): string {
  if (min === undefined) return max === undefined ? "" : ` of at most ${max}`;
  return max === undefined ? ` of at least ${min}` : ` from ${min} to ${max}`;
}

/** What the option wants, if this value is not that. */
function unmetExpectation(spec: Option, value: unknown): string | undefined {
  switch (spec.type) {
    case "boolean":
      return typeof value === "boolean" ? undefined : "true or false";
    case "string":
      return typeof value === "string" ? undefined : "a string";
    case "choice":
      return spec.choices?.includes(value as string) ? undefined : `one of ${spec.choices?.join(", ")}`;
    case "int":
    case "number": {
      const isNumber = spec.type === "int" ? Number.isInteger(value) : Number.isFinite(value);
      const inRange = (value as number) >= (spec.min ?? -Infinity) && (value as number) <= (spec.max ?? Infinity);
      return isNumber && inRange
        ? undefined
        : `${spec.type === "int" ? "an integer" : "a number"}${describeRange(spec)}`;
    }
  }
}

/** Checks the given values against a schema, and fills in the defaults. */
export function resolveOptions<Schema extends OptionSchema>(
  owner: string,
  schema: Schema,
  given: Readonly<Record<string, unknown>> = {},
): OptionValues<Schema> {
  const names = Object.keys(schema);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known = names.length === 0 ? "it takes none" : `its options are ${names.join(", ")}`;
    throw new InputError(`${owner} has no option "${unknown}"; ${known}`);
  }
  const entries = names.map((name) => {
    const value = given[name] ?? schema[name].default;
    const expected = unmetExpectation(schema[name], value);
    if (expected === undefined) return [name, value];
    const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
    throw new InputError(`option "${name}" of ${owner} must be ${expected}, not ${shown}`);
  });
  return Object.freeze(Object.fromEntries(entries));
}
