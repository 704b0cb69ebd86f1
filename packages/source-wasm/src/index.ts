export { describeForeignFile } from "./binary/header.js";
export { type ControlPoint, controlPointsOf } from "./code/control-points.js";
export { CoreModule, findCoreModules, type NestedSection } from "./component.js";
export { ModuleError, type ModuleSite } from "./module-error.js";
export { proposalOfKeyword } from "./proposals.js";
export { readModule } from "./read-module.js";
