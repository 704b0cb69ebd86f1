// Generated inputs, the same on every run.

/** A source of integers below the bound that it is given. */
export function randomIntegers(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const syllables = ["ka", "re", "mi", "to", "sun", "al", "ver", "no", "ish", "pla", "con", "de", "é", "ur", "the"];

/** Sentences of made-up words, a few of them common and most rare. */
export function prose(wordCount: number): string {
  const random = randomIntegers(1);
  const word = (): string => Array.from({ length: 1 + random(4) }, () => syllables[random(syllables.length)]).join("");
  const vocabulary = Array.from({ length: 2000 }, word);
  const next = (): string => vocabulary[random(1 + random(1 + random(2000)))] + (random(12) === 0 ? ".\n" : " ");
  return Array.from({ length: wordCount }, next).join("");
}

export interface Picture {
  readonly data: Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

/** RGBA pixels with gradients, hard edges, noise and a translucent corner, so that a codec uses all its modes. */
export function picture(width: number, height: number): Picture {
  const random = randomIntegers(7);
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const ring = ((x - 90) ** 2 + (y - 70) ** 2) >> 9;
      const noise = x > width / 2 ? random(48) : 0;
      const alpha = x + y < 96 ? 2 * (x + y) : 255;
      const pixel = [(x * 255) / width + noise, ring % 2 === 0 ? 40 + y : 200 - noise, (x ^ y) & 0xf0, alpha];
      data.set(pixel, (y * width + x) * 4);
    }
  }
  return { data, width, height };
}
