import { expect, test } from "vitest";
import { readableMessage, readableName } from "../dist/report/names.js";

const vector = "std::__2::vector<std::__2::pair<int, float>, std::__2::allocator<std::__2::pair<int, float>>>";

test.each([
  ["_ZN5image13Grid$LT$T$GT$11column_sums17h13fa1b975ed62ed7E", "image::Grid<T>::column_sums"],
  ["_ZN5image5total17h9045693779599e6dE.llvm.18384167912567049192", "image::total"],
  ["_RNvCs1234_5image5total", "image::total"],
  // As wasm-ld and wasm-bindgen leave them.
  [
    "_$LT$image..Grid$u20$as$u20$core..fmt..Debug$GT$::fmt::h13fa1b975ed62ed7",
    "<image::Grid as core::fmt::Debug>::fmt",
  ],
  ["<image::Grid as core::fmt::Debug>::fmt::h13fa1b975ed62ed7", "<image::Grid as core::fmt::Debug>::fmt"],
  ["image[13fa1b975ed62ed7]::total", "image::total"],
  ["_ZNK3gfx6MatrixIfE3sumEv", "gfx::Matrix<float>::sum() const"],
  ["_Z4swapIiEvRT_S1_", "swap<int>(int&, int&)"],
  [
    `${vector}::operator<<[abi:ne220108](${vector} const&)`,
    "std::vector<std::pair<…>, std::allocator<…>>::operator<<(…)",
  ],
  ["_Zebra", "_Zebra"],
  ["_Reset", "_Reset"],
  ["main.(*parser).next", "main.(*parser).next"],
  ["red\u001b[31m", "red\\u{1b}[31m"],
])("%j reads as %s", (symbol, name) => expect(readableName(symbol)).toBe(name));

test("the names in a message are demangled", () => {
  expect(readableMessage("inlined _ZN5image5total17h9045693779599e6dE.")).toBe("inlined image::total.");
});

test("a symbol that stands for an enormous name stays as it is", () => {
  // Each parameter is a pair of the one before.
  const pairs = Array.from({ length: 14 }, (_, index) => `S${index.toString(36).toUpperCase()}_`);
  const symbol = `_Z1f1PIiiE${pairs.map((last) => `S_I${last}${last}E`).join("")}`;
  expect(readableName("_Z1f1PIiiES_IS0_S0_E")).toMatch(/^f\(P<int, int>, P<P<int, int>, P<int, int> ?>\)$/);
  expect(readableName(symbol)).toBe(symbol);
});
