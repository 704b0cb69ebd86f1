packages:
  - packages/*
  - fuzz
  - tools
  - examples/*

  - esbuild
  - koffi
