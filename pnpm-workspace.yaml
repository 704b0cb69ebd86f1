packages:
  - packages/*
  - fuzz
  - tools
  - examples/*

ignoredBuiltDependencies:
  - esbuild
  - koffi

# Only the assembler of this package is used, which needs none of these.
overrides:
  "@bytecodealliance/jco-transpile>@bytecodealliance/preview3-shim": "-"
  "@bytecodealliance/jco-transpile>binaryen": "-"
  "@bytecodealliance/jco-transpile>oxc-minify": "-"
