// Spreads a mono signal over interleaved stereo, and limits it.
use crate::*;
pub type Data = (Vec<f32>, Vec<f32>, f32, f32);

fn pan(stereo: &mut [f32], mono: &[f32], left: f32, right: f32) {
    for (frame, &sample) in stereo.chunks_exact_mut(2).zip(mono) {
        frame[0] = (sample * left).clamp(-1.0, 1.0);
        frame[1] = (sample * right).clamp(-1.0, 1.0);
    }
}

pub fn setup() -> Data {
    (random(2 * 2401), random(2401), 1.05, 0.6)
}

pub fn run(data: &mut Data) -> u32 {
    repeat(3000, data, |(stereo, mono, left, right)| pan(stereo, mono, *left, *right))
}
