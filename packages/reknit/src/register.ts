// Imported first, this lets a process load plugins as the command line does: a campaign's workers, and a plugin's tests.
import { installModuleHooks } from "./passes/module-hooks.js";

installModuleHooks();
