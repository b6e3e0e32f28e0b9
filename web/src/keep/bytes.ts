// Compression and Base64, for links and for the library that the page carries.

type Bytes = Uint8Array<ArrayBuffer>;

export class TooLarge extends Error {}

export function fromBase64(text: string): Bytes {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** In the alphabet that is safe in a URL. */
export function toBase64(bytes: Bytes): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function collect(stream: ReadableStream): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function deflate(text: string): Promise<Bytes> {
  return collect(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")));
}

/** Stops with `TooLarge` as soon as more than `limit` bytes have come out. */
export async function inflate(bytes: Bytes, limit: number): Promise<Bytes> {
  let length = 0;
  const meter = new TransformStream<Bytes, Bytes>({
    transform(chunk, controller): void {
      length += chunk.length;
      if (length > limit) throw new TooLarge();
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  try {
    return await collect(stream.pipeThrough(meter));
  } catch (error) {
    throw length > limit ? new TooLarge() : error;
  }
}
