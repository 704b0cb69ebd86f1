/** Options with which control height reduction acts on weak biases, in code too small to repay it. */
export const eagerChr = { force: true, biasThreshold: 0.55, jointThreshold: 0, hotCount: 0 } as const;
