// Paints on one lane of the timeline, in seconds across and shares of its height down.
import type { Sheet } from "./sheet";

const TEXT_PADDING = 4;

export class Brush {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly range: [number, number],
    private readonly box: { top: number; width: number; height: number },
  ) {}

  // The rows of a sheet that are in sight, and one more on each side.
  rows(sheet: Sheet): [number, number] {
    const [first, end] = sheet.rowsBetween(...this.range);
    return [Math.max(first - 1, 0), Math.min(end + 1, sheet.rows)];
  }

  bar(from: number, to: number, colour: string, top = 0, bottom = 1, leastWidth = 1): void {
    const { height } = this.box;
    const left = Math.round(this.x(from));
    const width = Math.max(Math.round(this.x(to)) - left, leastWidth);
    this.context.fillStyle = colour;
    this.context.fillRect(left, this.box.top + top * height, width, (bottom - top) * height);
  }

  // Calls `paint` for each row in sight, but for no more than one a pixel.
  sample(sheet: Sheet, paint: (row: number, from: number, to: number) => void): void {
    const [first, end] = this.rows(sheet);
    for (let row = first, next = row + 1; row < end; row = next++) {
      const pixel = Math.round(this.x(sheet.at[row]));
      while (next < end && Math.round(this.x(sheet.at[next])) === pixel) {
        ++next;
      }
      paint(row, sheet.at[row], sheet.at[next] ?? sheet.at[row]);
    }
  }

  // Calls `paint` for each stretch of rows in sight over which `read` gives the same.
  stretches(
    sheet: Sheet,
    read: (row: number) => number,
    paint: (value: number, from: number, to: number) => void,
  ): void {
    const [first, end] = this.rows(sheet);
    for (let row = first, next = row + 1; row < end; row = next++) {
      const value = read(row);
      while (next < end && read(next) === value) {
        ++next;
      }
      if (!Number.isNaN(value)) {
        paint(value, sheet.at[row], sheet.at[next] ?? sheet.at[next - 1]);
      }
    }
  }

  // Leaves it out if it does not fit between the two times.
  text(text: string, from: number, to: number, colour: string): void {
    const left = Math.max(this.x(from), 0) + TEXT_PADDING;
    const room = Math.min(this.x(to), this.box.width) - left - 1;
    if (room > TEXT_PADDING && this.context.measureText(text).width <= room) {
      this.context.fillStyle = colour;
      this.context.fillText(text, left, this.box.top + this.box.height / 2 + 0.5);
    }
  }

  diamond(time: number, colour: string, scale = 1): void {
    const { context } = this;
    const [x, y] = [this.x(time), this.box.top + this.box.height / 2];
    const radius = (this.box.height / 2) * scale;
    context.fillStyle = colour;
    context.beginPath();
    context.moveTo(x - radius, y);
    context.lineTo(x, y - radius);
    context.lineTo(x + radius, y);
    context.lineTo(x, y + radius);
    context.fill();
  }

  private x(time: number): number {
    const [from, to] = this.range;
    return ((time - from) / (to - from)) * this.box.width;
  }
}
