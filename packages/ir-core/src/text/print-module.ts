import { UnsupportedError } from "../errors.js";
import {
  type ConstantExpression,
  DEFAULT_PAGE_SIZE,
  type ElementsHandle,
  type Entity,
  type ExternalHandle,
  type FunctionHandle,
  type MemoryHandle,
  type TableHandle,
} from "../module/entities.js";
import type { Module } from "../module/module.js";
import { type DefinedType, type FieldType, isRefType, typeName } from "../module/types.js";
import { FunctionPrinter, type PrintOptions } from "./print-function.js";
import { EntityNames } from "./print-names.js";
import { printFunctionType, printOperator, printSignature } from "./print-operator.js";
import { quote } from "./strings.js";

export const FORMAT_VERSION = 1;

/** A whole module as `.rir` text. Encoded bodies are lifted, and those that cannot be are kept as bytes. */
export function printModule(module: Module, options: PrintOptions = {}): string {
  const printer = new ModulePrinter(module, options);
  const entities = inDeclarationOrder(module);
  const firstBody = entities.findIndex((entity) => entity.kind === "function" && entity.import === undefined);
  const declarations = entities.map((entity) => printer.entity(entity));
  const bodies = firstBody < 0 ? [] : declarations.splice(firstBody);
  const sections = [
    [`rir ${FORMAT_VERSION}`].concat(
      module.exceptionEncoding === undefined ? [] : `exceptions ${module.exceptionEncoding}`,
    ),
    typesAreImplied(module, entities) ? [] : module.types.map(printType),
    declarations.concat(printer.linkage()),
    ...bodies.map((body) => [body.trimEnd()]),
    [...module.elements, ...module.data].map((segment) => printer.entity(segment)),
    module.customSections.map(({ name, after, bytes }) => `custom ${quote(name)} after=${after} ${quote(bytes)}`),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}

/** An order that keeps both the order of the imports and the indices within each kind. */
function inDeclarationOrder(module: Module): ExternalHandle[] {
  const order: ExternalHandle[] = [];
  const counts = { memory: 0, table: 0, global: 0, tag: 0, function: 0 };
  const addUpTo = (kind: ExternalHandle["kind"], bound: number): void => {
    while (counts[kind] < bound) order.push(module.entitiesOf(kind)[counts[kind]++]);
  };
  for (const { kind, index } of module.imports) addUpTo(kind, index + 1);
  for (const kind of Object.keys(counts) as ExternalHandle["kind"][]) addUpTo(kind, module.entitiesOf(kind).length);
  return order;
}

/** Whether the parser would make the same types from the declarations' signatures alone. */
function typesAreImplied(module: Module, entities: readonly ExternalHandle[]): boolean {
  const used = [...new Set(entities.flatMap((e) => (e.kind === "function" || e.kind === "tag" ? [e.type] : [])))];
  if (used.length !== module.types.length) return false;
  const valueTypes = [
    ...used.flatMap(({ params, results }) => [...params, ...results]),
    ...module.elements.map(({ type }) => type),
  ];
  for (const { type } of [...module.tables, ...module.globals]) valueTypes.push(type);
  if (valueTypes.some((type) => isRefType(type) && typeof type.heap === "number")) return false;
  return used.every((type, index) => type.index === index && module.findFunctionType(type) === type);
}

function printType(type: DefinedType): string {
  const field = ({ type, mutable }: FieldType): string => (mutable ? "mut " : "") + typeName(type);
  const parts = ["type"];
  if (type.group.size > 1 && type.group.start === type.index) parts.push(`rec=${type.group.size}`);
  if (!type.final) parts.push("open");
  if (type.supertype !== undefined) parts.push(`sub=${type.supertype}`);
  if (type.kind === "func") parts.push("func", printSignature(type));
  else if (type.kind === "struct") parts.push("struct", `(${type.fields.map(field).join(", ")})`);
  else parts.push("array", field(type.element));
  return `${parts.join(" ")} ; ${type.index}`;
}

class ModulePrinter {
  private readonly names: EntityNames;

  constructor(
    private readonly module: Module,
    private readonly options: PrintOptions,
  ) {
    this.names = new EntityNames(module);
  }

  linkage(): string[] {
    const { exports, start } = this.module;
    const lines = exports.map(({ name, entity }) => `export ${quote(name)} ${this.external(entity)}`);
    return start === undefined ? lines : [...lines, `start ${this.names.reference(start)}`];
  }

  entity(entity: Entity): string {
    const head = `${keywordOf(entity)} ${this.names.declaration(entity)}`;
    switch (entity.kind) {
      case "function":
        return this.function(entity, head + printFunctionType(this.module, entity.type));
      case "tag":
        return head + printFunctionType(this.module, entity.type) + this.origin(entity);
      case "memory": {
        const pageSize = entity.pageSize === DEFAULT_PAGE_SIZE ? "" : ` pagesize=${entity.pageSize}`;
        return `${head} ${printLimits(entity)}${entity.shared ? " shared" : ""}${pageSize}${this.origin(entity)}`;
      }
      case "table":
        return `${head} ${printLimits(entity)} ${typeName(entity.type)}${this.origin(entity)}`;
      case "global":
        return `${head} ${entity.mutable ? "mut " : ""}${typeName(entity.type)}${this.origin(entity)}`;
      case "elements":
        return `${head} ${this.elements(entity)}`;
      case "data": {
        const { mode } = entity;
        const place = mode === "passive" ? "" : ` ${this.external(mode.memory)} (${this.expression(mode.offset)})`;
        return `${head}${place} = ${quote(entity.bytes)}`;
      }
    }
  }

  private function(handle: FunctionHandle, head: string): string {
    const { body } = handle;
    if (body === undefined) return head + this.origin(handle);
    try {
      return new FunctionPrinter(this.names, this.options).print(body.kind === "ir" ? body : body.lift());
    } catch (error) {
      if (!(error instanceof UnsupportedError) || body.kind === "ir") throw error;
      const references = body.references().map((at) => `${at.position} ${at.length} ${this.external(at.entity)}`);
      return `${head} encoded ${quote(body.bytes)} [${references.join(", ")}]`;
    }
  }

  private elements({ type, mode, items }: ElementsHandle): string {
    const active =
      typeof mode === "string" ? undefined : `${this.external(mode.table)} (${this.expression(mode.offset)})`;
    const place = mode === "passive" ? "" : ` ${active ?? mode}`;
    const printed = items.map((item) => {
      const [step] = item;
      const isFunction = item.length === 1 && step.imm.kind === "function";
      return isFunction ? this.names.reference(step.imm as FunctionHandle) : `(${this.expression(item)})`;
    });
    return `${typeName(type)}${place} = [${printed.join(", ")}]`;
  }

  private origin(entity: ExternalHandle): string {
    if (entity.import !== undefined) return ` import ${quote(entity.import.module)} ${quote(entity.import.name)}`;
    return "init" in entity && entity.init !== undefined ? ` = ${this.expression(entity.init)}` : "";
  }

  private external(entity: ExternalHandle): string {
    return `${keywordOf(entity)} ${this.names.reference(entity)}`;
  }

  private expression(steps: ConstantExpression): string {
    return steps.map((step) => printOperator(this.names, step.op, step.imm, [])).join(", ");
  }
}

function keywordOf({ kind }: Entity): string {
  return kind === "function" ? "func" : kind;
}

function printLimits({ addressType, min, max }: MemoryHandle | TableHandle): string {
  return `${addressType === "i64" ? "i64 " : ""}${min}${max === undefined ? "" : ` ${max}`}`;
}
