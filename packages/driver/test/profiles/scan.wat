(module
  (import "env" "report" (func $report (param i32)))
  (memory (export "memory") 1)
  (func $scan (export "scan") (param $count i32) (result i32) (local $i i32) (local $sum i32)
    (loop $next
      (if (i32.eq (local.get $i) (i32.const 500)) (then (call $report (local.get $i))))
      (i32.store8 (local.get $i) (local.get $sum))
      (local.set $sum (i32.add (local.get $sum) (call $weigh (local.get $i))))
      (br_if $next (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $count))))
    (local.get $sum))
  (func $weigh (param $i i32) (result i32)
    (block $other
      (block $zero (br_table $zero $other $zero $other (i32.and (local.get $i) (i32.const 7))))
      (return (i32.const 0)))
    (select (i32.const 5) (i32.const 1) (i32.lt_u (local.get $i) (i32.const 8))))
  (func $idle (export "idle") (param $x i32) (if (local.get $x) (then unreachable))))
