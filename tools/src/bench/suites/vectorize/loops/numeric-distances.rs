// The distance of each point from a place.
use crate::*;
pub type Data = (Vec<f64>, Vec<f64>, Vec<f64>, (f64, f64));

fn distances(out: &mut [f64], xs: &[f64], ys: &[f64], (x, y): (f64, f64)) {
    for (i, out) in out.iter_mut().enumerate() {
        *out = ((xs[i] - x).powi(2) + (ys[i] - y).powi(2)).sqrt();
    }
}

pub fn setup() -> Data {
    (random(1501), random(1501), random(1501), (0.3, -0.2))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(4000, data, |(out, xs, ys, from)| distances(out, xs, ys, *from))
}
