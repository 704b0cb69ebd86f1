import type { Reason } from "@reknit/ir-core";

export const reasons = {
  proved: { code: "straight-line", message: "made stores to adjacent places, and what they store, vectors" },
  guarded: {
    code: "straight-line-guarded",
    message: "made stores to adjacent places, and what they store, vectors, behind a check of their addresses",
  },
  needsSimd: { code: "needs-simd", message: "these stores would be faster as vectors; allow that with --simd" },
  unlikeLanes: { code: "unlike-lanes", message: "these adjacent stores have too little work in common" },
  stall: { code: "store-forwarding", message: "a vector load here would wait for narrower stores just before it" },
  dependence: { code: "lanes-depend", message: "an access between these stores touches what one of them writes" },
  costlyGuard: { code: "guard-too-costly", message: "checking these addresses would cost more than vectors save" },
  sharedMemory: { code: "shared-memory", message: "another thread could see a vector access tear where these do not" },
  recursive: {
    code: "recursive-frame",
    message: "vectors save too little here to enlarge a recursive function's frame",
  },
} satisfies Record<string, Reason>;
