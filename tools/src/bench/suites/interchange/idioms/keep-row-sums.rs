// Already walks along the rows. A swap would lose.
use crate::*;
pub type Data = Vec<Vec<f64>>;

pub fn setup() -> Data {
    random_rows(3000, 2000)
}

pub fn run(table: &mut Data) -> Vec<f64> {
    let mut sums = Vec::new();
    for i in 0..table.len() {
        let mut sum = 0.0;
        for j in 0..table[i].len() {
            sum += table[i][j];
        }
        sums.push(sum);
    }
    sums
}
