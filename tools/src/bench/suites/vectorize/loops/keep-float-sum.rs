// A sum of floats, whose rounding depends on its order.
use crate::*;
pub type Data = (Vec<f32>, Vec<f32>);

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn setup() -> Data {
    (random(4099), random(4099))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(4000, data, |(a, b)| dot(a, b))
}
