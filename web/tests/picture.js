import { PNG } from "pngjs";

export class Picture {
  /** @param {Buffer} png */
  constructor(png) {
    const { width, height, data } = PNG.sync.read(png);
    this.width = width;
    this.height = height;
    this.data = data;
  }

  /**
   * Red, green, blue and alpha.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.data.subarray(start, start + 4)];
  }

  /**
   * How many pixels are further than `tolerance` from the other picture's, where the mask is not black.
   * @param {Picture} other
   * @param {Picture} [mask]
   */
  differences(other, tolerance = 0, mask = undefined) {
    if (this.width !== other.width || this.height !== other.height) return Infinity;
    let count = 0;
    for (let start = 0; start < this.data.length; start += 4) {
      const isOff = [0, 1, 2, 3].some(
        (part) => Math.abs(this.data[start + part] - other.data[start + part]) > tolerance,
      );
      if (isOff && mask?.data[start] !== 0) count += 1;
    }
    return count;
  }
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number[]} color Red, green and blue.
 */
export function paint(width, height, color) {
  const png = new PNG({ width, height });
  for (let index = 0; index < width * height; index++) {
    png.data.set([...color(index % width, Math.floor(index / width)), 255], 4 * index);
  }
  return PNG.sync.write(png);
}
