// Polly's run-time checks multiply 128-bit integers, and there is no runtime library to link with.
typedef unsigned long long u64;
typedef union { __int128 whole; struct { u64 low, high; }; } Wide;

// Optimized, it would become a call of itself.
__attribute__((optnone)) __int128 __multi3(__int128 left, __int128 right) {
  Wide a = {left}, b = {right}, product;
  u64 middle = (a.low >> 32) * (u32)b.low + ((u64)(u32)a.low * (u32)b.low >> 32);
  u64 other = (u32)a.low * (b.low >> 32) + (u32)middle;
  product.low = a.low * b.low;
  product.high = (a.low >> 32) * (b.low >> 32) + (middle >> 32) + (other >> 32) + a.high * b.low + a.low * b.high;
  return product.whole;
}
