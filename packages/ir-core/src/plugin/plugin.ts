import { InputError } from "../errors.js";
import { type OptionSchema, type OptionValues, resolveOptions } from "./options.js";

const API_VERSION = 1;

/** What passes and targets declare alike. */
export interface PluginDefinition<Schema extends OptionSchema> {
  /** Lower-case words joined by hyphens. Flags and remarks use it. */
  readonly name: string;
  /** The version of the plugin API that it was written for. */
  readonly apiVersion: 1;
  readonly description: string;
  readonly options?: Schema;
}

/** Makes a plugin from option values, which it validates. */
export interface PluginFactory<Plugin, Schema extends OptionSchema = OptionSchema> {
  (options?: Partial<OptionValues<Schema>>): Plugin;
  readonly definition: Required<PluginDefinition<Schema>>;
}

export function definePlugin<Plugin, Schema extends OptionSchema>(
  { name, apiVersion, description, options = {} as Schema }: PluginDefinition<Schema>,
  create: (options: OptionValues<Schema>) => Plugin,
): PluginFactory<Plugin, Schema> {
  if (typeof name !== "string" || !/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(name)) {
    throw new InputError(`a plugin's name must be lower-case words joined by hyphens, not ${JSON.stringify(name)}`);
  }
  if (apiVersion !== API_VERSION) {
    throw new InputError(
      `${name} declares apiVersion ${apiVersion}, but this Reknit provides version ${API_VERSION}; ` +
        `upgrade Reknit, or use a release of ${name} written for version ${API_VERSION}`,
    );
  }
  const factory = (given?: Partial<OptionValues<Schema>>): Plugin => create(resolveOptions(name, options, given));
  return Object.assign(factory, { definition: { name, apiVersion, description, options } });
}
