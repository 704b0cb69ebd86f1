// A dense layer of a neural network, with a row of weights for each input.
use crate::*;
pub type Data = (Vec<Vec<f32>>, Vec<f32>, Vec<f32>, Vec<f32>);

fn forward(weights: &[Vec<f32>], bias: &[f32], input: &[f32], output: &mut [f32]) {
    if cfg!(swapped) {
        output.copy_from_slice(bias);
        for (row, x) in weights.iter().zip(input) {
            for (j, out) in output.iter_mut().enumerate() {
                *out += row[j] * x;
            }
        }
        output.iter_mut().for_each(|out| *out = out.max(0.0));
    } else {
        for (j, out) in output.iter_mut().enumerate() {
            *out = weights.iter().zip(input).fold(bias[j], |sum, (row, x)| sum + row[j] * x).max(0.0);
        }
    }
}

pub fn setup() -> Data {
    (random_rows(3000, 1600), random(1600), random(3000), random(1600))
}

pub fn run((weights, bias, input, output): &mut Data) {
    forward(weights, bias, input, output)
}
