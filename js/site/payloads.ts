// Fetching and unpacking what `stack5_widget/site/payloads.py` makes.
import { openCache } from "./cache";

export type Bytes = Uint8Array<ArrayBuffer>;

export class NotLoaded extends Error {}

/** From the cache, or else into it. `arrived` hears of every few bytes. */
export async function load(base: string, path: string, arrived: (bytes: number) => void): Promise<Bytes> {
  const [cache, url] = [await openCache(base), base + path];
  try {
    const kept = await cache?.match(url).catch(() => undefined);
    const response = kept ?? (await fetch(url));
    if (!response.ok || !response.body) throw new Error(`${response.status}`);
    const copy = kept ? null : response.clone();
    const counter = new TransformStream<Bytes, Bytes>({
      transform(chunk, next) {
        arrived(chunk.length);
        next.enqueue(chunk);
      },
    });
    const unzipped = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(unzipped).arrayBuffer());
    if (copy) await cache?.put(url, copy).catch(() => {}); // only now: gzip's checksum has shown it whole
    return bytes;
  } catch (error) {
    await cache?.delete(url).catch(() => {});
    throw new NotLoaded(`${path}: ${error}`);
  }
}

export function unpack(pack: Bytes): Map<string, Bytes> {
  let end = 4 + new DataView(pack.buffer).getUint32(0);
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(pack.subarray(4, end)));
  return new Map(
    index.map(([path, size]) => {
      end += size;
      return [path, pack.subarray(end - size, end)];
    }),
  );
}
