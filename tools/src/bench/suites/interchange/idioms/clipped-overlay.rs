// Adds one image to another at an offset, as far as both reach.
use crate::*;
use std::ops::{Index, IndexMut};
pub type Data = (Image, Image, usize, usize);

pub struct Image {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
}

impl Index<(usize, usize)> for Image {
    type Output = u32;
    fn index(&self, (x, y): (usize, usize)) -> &u32 {
        &self.pixels[y * self.width + x]
    }
}

impl IndexMut<(usize, usize)> for Image {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut u32 {
        &mut self.pixels[y * self.width + x]
    }
}

impl Digest for Image {
    fn digest(&self) -> u32 {
        self.pixels.digest()
    }
}

fn overlay(canvas: &mut Image, top: &Image, left: usize, up: usize) {
    let width = top.width.min(canvas.width.saturating_sub(left));
    let height = top.height.min(canvas.height.saturating_sub(up));
    if cfg!(swapped) {
        for y in 0..height {
            for x in 0..width {
                canvas[(left + x, up + y)] ^= top[(x, y)];
            }
        }
    } else {
        for x in 0..width {
            for y in 0..height {
                canvas[(left + x, up + y)] ^= top[(x, y)];
            }
        }
    }
}

pub fn setup() -> Data {
    let image = |width, height| Image { width, height, pixels: random(width * height) };
    (image(1920, 1440), image(1600, 1500), 400, 30)
}

pub fn run((canvas, top, left, up): &mut Data) {
    overlay(canvas, top, *left, *up)
}
