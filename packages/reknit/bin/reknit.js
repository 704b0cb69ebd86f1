#!/usr/bin/env node
// From Node 22 on. It covers only what is imported afterwards.
process.getBuiltinModule("node:module").enableCompileCache?.();
const { main } = await import("../dist/bundle/main.js");

process.exitCode = await main(process.argv.slice(2));
