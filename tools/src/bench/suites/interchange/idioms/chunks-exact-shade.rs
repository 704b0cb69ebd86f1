// Darkens each column of an RGBA image by its own factor.
use crate::*;
pub type Data = (Vec<u8>, Vec<u8>, Vec<u8>);

fn shade(to: &mut [u8], from: &[u8], factors: &[u8]) {
    let stride = 4 * factors.len();
    let pixel = |to: &mut [u8], from: &[u8], x: usize, factor: u8| {
        for c in 0..3 {
            to[4 * x + c] = (from[4 * x + c] as u32 * factor as u32 >> 8) as u8;
        }
    };
    if cfg!(swapped) {
        for (to, from) in to.chunks_exact_mut(stride).zip(from.chunks_exact(stride)) {
            for (x, &factor) in factors.iter().enumerate() {
                pixel(to, from, x, factor);
            }
        }
    } else {
        for (x, &factor) in factors.iter().enumerate() {
            for (to, from) in to.chunks_exact_mut(stride).zip(from.chunks_exact(stride)) {
                pixel(to, from, x, factor);
            }
        }
    }
}

pub fn setup() -> Data {
    (random(1920 * 1080 * 4), random(1920 * 1080 * 4), random(1920))
}

pub fn run((to, from, factors): &mut Data) {
    shade(to, from, factors)
}
