// Inputs, the same on every run.
import { readFileSync } from "node:fs";

/** A file of `texts/`. */
export function textNamed(name: string): string {
  return readFileSync(new URL(`../../src/workloads/texts/${name}`, import.meta.url), "utf8");
}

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

/** A web server's log, one JSON object to a line: far more repetitive than prose, and full of numbers. */
export function serverLog(lineCount: number): string {
  const random = randomIntegers(11);
  const pick = (...choices: string[]): string => choices[random(1 + random(choices.length))];
  let time = Date.UTC(2024, 1, 28);
  const line = (): string => {
    time += random(9000);
    return JSON.stringify({
      time: new Date(time).toISOString(),
      client: `10.${random(3)}.${random(40)}.${random(256)}`,
      method: pick("GET", "POST", "PUT", "DELETE"),
      path: `/${pick("items", "users", "static/img", "search", "admin")}/${random(1 + random(5000))}`,
      status: Number(pick("200", "304", "404", "500")),
      seconds: random(4000) / 1000,
      trace: random(2 ** 32).toString(16),
    });
  };
  return Array.from({ length: lineCount }, line).join("\n");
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

/** An opaque picture like a photograph: soft hills under a sky, with fine grain. */
export function landscape(width: number, height: number): Picture {
  const random = randomIntegers(13);
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const horizon = height * (0.4 + 0.1 * Math.sin(x / 47) + 0.03 * Math.sin(x / 9));
      const cloud = 40 * Math.max(0, Math.sin(x / 31 + Math.sin(y / 11)) * Math.sin(y / 17));
      const shade = 25 * Math.sin(x / 5 + y / 3) * Math.sin(y / 7 - x / 23) + random(14);
      const color = y < horizon ? [110 + cloud + y / 4, 150 + cloud, 225] : [70 + shade, 130 + shade - y / 8, 45];
      data.set([...color, 255], (y * width + x) * 4);
    }
  }
  return { data, width, height };
}
