// Pushes the range of each column onto a vector that starts empty.
use crate::*;
pub type Data = (Vec<i32>, usize, usize);

fn ranges(table: &[i32], rows: usize, columns: usize) -> Vec<(i32, i32)> {
    let mut ranges = Vec::new();
    if cfg!(swapped) {
        ranges.resize(columns, (i32::MAX, i32::MIN));
        for r in 0..rows {
            for c in 0..columns {
                let value = table[r * columns + c];
                ranges[c] = (ranges[c].0.min(value), ranges[c].1.max(value));
            }
        }
    } else {
        for c in 0..columns {
            let (mut low, mut high) = (i32::MAX, i32::MIN);
            for r in 0..rows {
                let value = table[r * columns + c];
                (low, high) = (low.min(value), high.max(value));
            }
            ranges.push((low, high));
        }
    }
    ranges
}

pub fn setup() -> Data {
    (random(2400 * 1800), 2400, 1800)
}

pub fn run((table, rows, columns): &mut Data) -> Vec<(i32, i32)> {
    ranges(table, *rows, *columns)
}
