// The report's data, which is inflated a sheet at a time.
import type { Manifest, Place } from "./data";
import { Sheet } from "./sheet";

// Of inflated bytes. Those used longest ago are let go beyond it.
const CACHE_BYTES = 24e6;

async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export class Pack {
  private readonly cache = new Map<number, { sheet: Sheet; size: number }>();
  private cached = 0;

  constructor(private readonly bytes: Uint8Array<ArrayBuffer>) {}

  static fromBase64(base64: string): Pack {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; ++index) {
      bytes[index] = text.charCodeAt(index);
    }
    return new Pack(bytes);
  }

  async manifest(): Promise<Manifest> {
    const end = this.bytes.length - 4;
    const size = new DataView(this.bytes.buffer).getUint32(end, true);
    const text = new TextDecoder().decode(await inflate(this.bytes.subarray(end - size, end)));
    return JSON.parse(text);
  }

  // An empty one for no place.
  async sheet(place: Place | undefined): Promise<Sheet> {
    if (!place) {
      return new Sheet();
    }

    const [offset, size] = place;
    let entry = this.cache.get(offset);
    if (!entry) {
      const bytes = await inflate(this.bytes.subarray(offset, offset + size));
      entry = { sheet: new Sheet(bytes), size: bytes.length };
    }

    this.forget(offset);
    this.cache.set(offset, entry);
    this.cached += entry.size;
    for (const oldest of this.cache.keys()) {
      if (this.cached <= CACHE_BYTES || oldest === offset) {
        break;
      }
      this.forget(oldest);
    }
    return entry.sheet;
  }

  private forget(offset: number): void {
    this.cached -= this.cache.get(offset)?.size ?? 0;
    this.cache.delete(offset);
  }
}
