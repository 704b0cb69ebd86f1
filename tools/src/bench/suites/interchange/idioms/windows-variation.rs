// How far each series moves from one day to the next, in all.
use crate::*;
pub type Data = (Vec<Vec<f64>>, Vec<f64>);

fn variation(days: &[Vec<f64>], totals: &mut [f64]) {
    if cfg!(swapped) {
        totals.fill(0.0);
        for pair in days.windows(2) {
            for (s, total) in totals.iter_mut().enumerate() {
                *total += (pair[1][s] - pair[0][s]).abs();
            }
        }
    } else {
        for (s, total) in totals.iter_mut().enumerate() {
            *total = days.windows(2).map(|pair| (pair[1][s] - pair[0][s]).abs()).sum();
        }
    }
}

pub fn setup() -> Data {
    (random_rows(2500, 1500), random(1500))
}

pub fn run((days, totals): &mut Data) {
    variation(days, totals)
}
