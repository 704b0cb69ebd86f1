packages:
  - packages/*
  - fuzz
  - tools
  - examples/*

ignoredBuiltDependencies:
  - esbuild
  - koffi
