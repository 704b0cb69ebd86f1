/** Counts the columns whose sum exceeds their sum of squares. Interchange keeps sixteen columns of both in locals. */
export const nest = `
  (loop $columns
    (local.set $sum (f64.const 0)) (local.set $squares (f64.const 0)) (local.set $row (i32.const 0))
    (loop $rows
      (local.set $x (f64.load (i32.shl (i32.add (i32.mul (local.get $row) (local.get $n)) (local.get $column)) (i32.const 3))))
      (local.set $sum (f64.add (local.get $sum) (local.get $x)))
      (local.set $squares (f64.add (local.get $squares) (f64.mul (local.get $x) (local.get $x))))
      (br_if $rows (i32.lt_s (local.tee $row (i32.add (local.get $row) (i32.const 1))) (local.get $n))))
    (local.set $count (i32.add (local.get $count) (f64.gt (local.get $sum) (local.get $squares))))
    (br_if $columns (i32.lt_s (local.tee $column (i32.add (local.get $column) (i32.const 1))) (local.get $n))))`;
