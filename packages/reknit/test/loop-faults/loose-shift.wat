;; p = k & 15, on one of two paths; s = (p << 27) - p * 0x7ffffff; b[i] = s < 5 ? 4 : x << p
(module (memory (export "m") 1) (data (i32.const 0) "\01\ff\80\7f\10\20\30\40\aa\bb\cc\dd\00\00\fe\03")
 (func (export "f") (param $a i32) (param $b i32) (param $k i32) (param $n i32) (local $i i32) (local $p i32) (local $q i32) (local $x i32)
  (loop
   (local.set $p (if (result i32) (i32.and (local.get $k) (i32.const 256)) (then (i32.and (local.get $k) (i32.const 15))) (else (i32.const 3))))
   (local.set $x (i32.load (i32.add (local.get $a) (i32.shl (local.get $i) (i32.const 2)))))
   (local.set $q (i32.shr_u (local.get $x) (i32.const 2)))
   (i32.store (i32.add (local.get $b) (i32.shl (local.get $i) (i32.const 2)))
    (select (i32.const 4) (i32.shl (local.get $x) (local.get $p))
     (i32.lt_s (i32.sub (i32.shl (local.get $p) (i32.const 27)) (i32.mul (local.get $p) (i32.const 0x7ffffff))) (i32.const 5))))
   (br_if 0 (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))))
