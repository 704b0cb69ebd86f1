;; for (i = 0; i < n; i++) *sum += a[i];
(module (memory (export "m") 1) (data (i32.const 0) "\01\00\00\00\02\00\00\00\03")
 (func (export "f") (param $n i32) (param $a i32) (param $sum i32) (result i32) (local $i i32)
  (loop
   (i32.store (local.get $sum) (i32.add (i32.load (local.get $sum)) (i32.load (i32.add (local.get $a) (i32.shl (local.get $i) (i32.const 2))))))
   (br_if 0 (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
  (i32.load (local.get $sum))))
