(module (memory (export "m") 1) (data (i32.const 0) "\01\ff\80\7f\10\20\30\40\aa\bb\cc\dd\00\00\fe\03")
 (func (export "f") (param $a i32) (param $b i32) (param $k i32) (param $n i32) (local $i i32) (local $p i32)
  (loop
   (local.set $p (if (result i32) (i32.and (local.get $k) (i32.const 256)) (then (i32.and (local.get $k) (i32.const 255))) (else (i32.const 3))))
   (i32.store16 (i32.add (local.get $b) (i32.shl (local.get $i) (i32.const 1)))
    (i32.lt_s (i32.load16_u (i32.add (local.get $a) (i32.shl (local.get $i) (i32.const 1))))
     (i32.sub (i32.shl (local.get $p) (i32.const 8)) (local.get $p))))
   (br_if 0 (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))))
