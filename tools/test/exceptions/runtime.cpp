// As much of the C++ ABI as program.cpp needs. A handler matches its exact type only.

using Destructor = void *(*)(void *);
using Byte = unsigned char;

namespace {

struct Exception {
  int object[4];
  const void *type;
  Destructor destroy;
  int handlers;
  bool isLive, isRethrown;
};

Exception pool[8];
Exception *caught[8];
int depth;

unsigned readUnsigned(const Byte *&at) {
  unsigned value = 0;
  for (int shift = 0;; shift += 7) {
    Byte byte = *at++;
    value |= (byte & 127u) << shift;
    if (byte < 128) return value;
  }
}

// The action table of so small a program has only one-byte numbers.
int readSigned(const Byte *at) { return (*at ^ 64) - 64; }

}  // namespace

asm(".globl __cpp_exception\n.tagtype __cpp_exception i32\n__cpp_exception:");

extern "C" {

// The type_info objects point into this, and nothing reads it.
void *_ZTVN10__cxxabiv117__class_type_infoE[4];

struct {
  unsigned landingPad;
  const Byte *table;
  int selector;
} __wasm_lpad_context;

void _ZSt9terminatev() { __builtin_trap(); }

void *__cxa_allocate_exception(unsigned long) {
  for (Exception &slot : pool) {
    if (!slot.isLive) return &(slot = {.isLive = true});
  }
  __builtin_trap();
}

void __cxa_throw(Exception *exception, const void *type, Destructor destroy) {
  exception->type = type;
  exception->destroy = destroy;
  __builtin_wasm_throw(0, exception);
}

void *__cxa_begin_catch(Exception *exception) {
  exception->handlers++;
  exception->isRethrown = false;
  return caught[depth++] = exception;
}

void __cxa_rethrow() {
  caught[depth - 1]->isRethrown = true;
  __builtin_wasm_throw(0, caught[depth - 1]);
}

void __cxa_end_catch() {
  Exception *exception = caught[--depth];
  if (--exception->handlers > 0 || exception->isRethrown) return;
  if (exception->destroy) exception->destroy(exception);
  exception->isLive = false;
}

// Finds the landing pad's first handler for the exception, in the table that the compiler wrote for its function.
int _Unwind_CallPersonality(Exception *exception) {
  const Byte *at = __wasm_lpad_context.table + 2;
  unsigned typesDistance = readUnsigned(at);
  auto types = reinterpret_cast<const void *const *>(at++ + typesDistance);
  unsigned padsLength = readUnsigned(at);
  const Byte *actions = at + padsLength;
  unsigned first = 0;
  for (unsigned pad = 0; pad <= __wasm_lpad_context.landingPad; pad++) {
    readUnsigned(at);
    first = readUnsigned(at);
  }
  __wasm_lpad_context.selector = 0;
  for (const Byte *action = actions + first - 1; first != 0; action += 1 + readSigned(action + 1)) {
    int selector = readSigned(action);
    if (selector > 0 && (!types[-selector] || types[-selector] == exception->type)) {
      __wasm_lpad_context.selector = selector;
      break;
    }
    if (readSigned(action + 1) == 0) break;
  }
  return 0;
}
}
