// Reads what src/report/sheet.cpp writes. A missing value is NaN.

const CONSTANT = 0;
const DOUBLES = 1;
const SLOPES = 3;

// A constant is kept as one number.
type Column = Float64Array | number;

class Reader {
  private offset = 0;
  private readonly view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  get done(): boolean {
    return this.offset >= this.bytes.length;
  }

  // Shifts would cut it to 32 bits.
  varint(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.offset++];
      value += (byte & 127) * scale;
      if (!(byte >= 128)) {
        return value;
      }
    }
  }

  double(): number {
    this.offset += 8;
    return this.view.getFloat64(this.offset - 8, true);
  }

  text(): string {
    const size = this.varint();
    this.offset += size;
    return new TextDecoder().decode(this.bytes.subarray(this.offset - size, this.offset));
  }
}

function readMultiples(reader: Reader, rows: number, slopes: boolean): Float64Array {
  const step = reader.double();
  const bits = new Int32Array(1);
  const float = new Float32Array(bits.buffer);
  const values = new Float64Array(rows).fill(Number.NaN);
  let last = 0;
  let slope = 0;

  for (let row = 0; row < rows; ++row) {
    const token = reader.varint();
    if (token > 0) {
      const change = slope + (token % 2 === 1 ? (token - 1) / 2 : -token / 2);
      slope = slopes ? change : 0;
      last += change;
      bits[0] = last;
      values[row] = step === 0 ? float[0] : last * step;
    }
  }
  return values;
}

function readColumn(reader: Reader, rows: number): Column {
  const coding = reader.varint();
  if (coding === CONSTANT) {
    return reader.double();
  }
  if (coding === DOUBLES) {
    return Float64Array.from({ length: rows }, () => reader.double());
  }
  return readMultiples(reader, rows, coding === SLOPES);
}

// The last index whose value is at most `value`, or -1.
export function lastAtOrBefore(sorted: ArrayLike<number>, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low - 1;
}

// Times are rounded in the pack, by less than this.
export const TIME_SLACK = 1e-4;

export class Sheet {
  private readonly columns = new Map<string, { rows: number; values: Column }>();
  readonly at: Float64Array;

  constructor(bytes: Uint8Array = new Uint8Array()) {
    for (const reader = new Reader(bytes); !reader.done; ) {
      const name = reader.text();
      const rows = reader.varint();
      this.columns.set(name, { rows, values: readColumn(reader, rows) });
    }
    this.at = this.column("at");
  }

  get rows(): number {
    return this.at.length;
  }

  get names(): string[] {
    return [...this.columns.keys()];
  }

  // Empty if there is no such column.
  column(name: string): Float64Array {
    const { rows, values } = this.columns.get(name) ?? { rows: 0, values: 0 };
    return typeof values === "number" ? new Float64Array(rows).fill(values) : values;
  }

  value(name: string, row: number): number {
    const column = this.columns.get(name);
    if (!column || !(row >= 0 && row < column.rows)) {
      return Number.NaN;
    }
    return typeof column.values === "number" ? column.values : column.values[row];
  }

  isAlways(name: string, value: number): boolean {
    return this.columns.get(name)?.values === value;
  }

  // The last row at or before `time`, or -1.
  rowAt(time: number): number {
    return lastAtOrBefore(this.at, time + TIME_SLACK);
  }

  // The nearest row if it is within `reach` seconds, or else -1.
  rowNear(time: number, reach: number): number {
    const before = this.rowAt(time);
    const gap = (row: number) => Math.abs((this.at[row] ?? Number.POSITIVE_INFINITY) - time);
    const row = gap(before + 1) < gap(before) ? before + 1 : before;
    return gap(row) <= reach ? row : -1;
  }

  // Those from the first up to, but not including, the second.
  rowsBetween(from: number, to: number): [number, number] {
    return [lastAtOrBefore(this.at, from - TIME_SLACK) + 1, this.rowAt(to) + 1];
  }
}
