// The total of each column of a flat table, collected from an iterator chain.
use crate::*;
pub type Data = (Vec<i32>, usize);

fn totals(cells: &[i32], columns: usize) -> Vec<i64> {
    if cfg!(swapped) {
        let mut totals = vec![0; columns];
        for row in cells.chunks(columns) {
            for (total, &cell) in totals.iter_mut().zip(row) {
                *total += cell as i64;
            }
        }
        totals
    } else {
        (0..columns).map(|c| cells.iter().skip(c).step_by(columns).map(|&cell| cell as i64).sum()).collect()
    }
}

pub fn setup() -> Data {
    (random(2500 * 2000), 2000)
}

pub fn run((cells, columns): &mut Data) -> Vec<i64> {
    totals(cells, *columns)
}
