// The textbook product of matrices that are vectors of rows.
use crate::*;
type Matrix = Vec<Vec<f64>>;
pub type Data = (Matrix, Matrix, Matrix);

fn multiply(a: &Matrix, b: &Matrix, c: &mut Matrix) {
    let (n, m, p) = (a.len(), b.len(), b[0].len());
    for i in 0..n {
        if cfg!(swapped) {
            c[i][..p].fill(0.0);
            for k in 0..m {
                for j in 0..p {
                    c[i][j] += a[i][k] * b[k][j];
                }
            }
        } else {
            for j in 0..p {
                let mut sum = 0.0;
                for k in 0..m {
                    sum += a[i][k] * b[k][j];
                }
                c[i][j] = sum;
            }
        }
    }
}

pub fn setup() -> Data {
    (random_rows(4, 1400), random_rows(1400, 1100), random_rows(4, 1100))
}

pub fn run((a, b, c): &mut Data) {
    multiply(a, b, c)
}
