// A campaign's workers import this before any plugin, so that they find the same packages as the command line did.
import { lendPackages } from "../passes/lend-packages.js";

lendPackages();
