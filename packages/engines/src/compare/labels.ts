import type { ExternType, ModuleInterface } from "../api.js";
import type { FunctionOutline } from "../expose/source.js";
import { quote } from "../values.js";

/** Whether a reference to a function can reach the host. */
export function showsFunctions({ imports, exports }: ModuleInterface): boolean {
  const holdsFunctions = (type: ExternType): boolean => {
    if ("signature" in type) return [...type.signature.params, ...type.signature.results].includes("funcref");
    return type.kind === "table" ? type.element === "funcref" : type.kind === "global" && type.type === "funcref";
  };
  return imports.some(holdsFunctions) || exports.some(holdsFunctions);
}

/**
 * Labels a module's functions so that each gets the label of its counterpart in the other module. Code cannot pair
 * them, since an optimizer changes it. So they go by import, then by a name that both modules use once, then by index.
 */
export function labelFunctions(
  own: readonly FunctionOutline[],
  others: readonly FunctionOutline[],
): Map<number, string> {
  const [ownNames, otherNames] = [own, others].map(countNames);
  const isShared = (name: string | undefined): boolean => ownNames.get(name) === 1 && otherNames.get(name) === 1;
  const byIndex = new Map(others.map((other) => [other.index, other]));
  const label = ({ index, import: from, name, code }: FunctionOutline): string => {
    if (from) return `import:${quote(`${from.module}.${from.name}`)}`;
    if (name === undefined) return `#${index}`;
    const spelled = `$${quote(name).slice(1, -1)}`;
    if (isShared(name)) return spelled;
    // Under another name and with other code, the function at the same index is no counterpart.
    const other = byIndex.get(index);
    const isRenamed = code && other?.code && Buffer.compare(code, other.code) === 0;
    return other?.name === undefined || isRenamed ? `#${index}` : `#${index}:${spelled}`;
  };
  return new Map(own.map((each) => [each.index, label(each)]));
}

function countNames(functions: readonly FunctionOutline[]): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const { name } of functions) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}
