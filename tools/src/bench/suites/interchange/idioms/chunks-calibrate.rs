// Corrects each sensor's readings in a log of frames.
use crate::*;
pub type Data = (Vec<f32>, Vec<f32>, Vec<f32>);

fn calibrate(log: &mut [f32], gains: &[f32], offsets: &[f32]) {
    let sensors = gains.len();
    if cfg!(swapped) {
        for frame in log.chunks_mut(sensors) {
            for (s, (gain, offset)) in gains.iter().zip(offsets).enumerate() {
                frame[s] = frame[s] * gain + offset;
            }
        }
    } else {
        for (s, (gain, offset)) in gains.iter().zip(offsets).enumerate() {
            for frame in log.chunks_mut(sensors) {
                frame[s] = frame[s] * gain + offset;
            }
        }
    }
}

pub fn setup() -> Data {
    (random(3000 * 1200), random(1200), random(1200))
}

pub fn run((log, gains, offsets): &mut Data) {
    calibrate(log, gains, offsets)
}
