// The peak of each frequency in a spectrogram whose frames are typed arrays.
import { digest, randomRows } from "./harness";

function findPeaks(peaks: Float32Array, frames: Float32Array[]): void {
  if (SWAPPED) {
    peaks.fill(0);
    for (let t = 0; t < frames.length; t++) {
      const frame = frames[t];
      for (let bin = 0, bins = peaks.length; bin < bins; bin++) peaks[bin] = max(peaks[bin], abs(frame[bin]));
    }
  } else {
    for (let bin = 0; bin < peaks.length; bin++) {
      let peak: f32 = 0;
      for (let t = 0; t < frames.length; t++) peak = max(peak, abs(frames[t][bin]));
      peaks[bin] = peak;
    }
  }
}

const peaks = new Float32Array(1025);
let frames: Float32Array[] = [];
export function setup(): void {
  frames = randomRows<Float32Array>(2400, 1025);
}
export function run(): void {
  findPeaks(peaks, frames);
}
export function checksum(): u32 {
  return digest(peaks);
}
