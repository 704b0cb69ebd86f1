;; for (i = 0; i < n; i++) { if (i >= cap) cap = grow(cap); total += a[i] + 2; }
(module (func $grow (param i32) (result i32) (i32.add (memory.grow (i32.const 0)) (i32.add (local.get 0) (i32.const 50))))
 (memory (export "m") 1) (global $g (export "g") (mut i32) (i32.const 0))
 (func (export "f") (param $n i32) (param $cap i32) (result i32 i32) (local $i i32)
  (loop
   (if (i32.ge_u (local.get $i) (local.get $cap)) (then (local.set $cap (call $grow (local.get $cap)))))
   (global.set $g (i32.add (global.get $g) (i32.add (i32.load8_u (local.get $i)) (i32.const 2))))
   (br_if 0 (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
  (local.get $cap) (local.get $i)))
