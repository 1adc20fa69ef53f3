// The files kept for offline use, which the page, its worker and the service worker share.

/** `stack5_widget/site/page.py` names each asset by the start of its SHA-256. */
const ASSET = /assets\/[\w-]+-[0-9a-f]{12}\.\w+/g;

/** Our own, since a host's may be wrong. */
const TYPES: Record<string, string> = {
  css: "text/css",
  js: "text/javascript",
  pdf: "application/pdf",
  png: "image/png",
  txt: "text/plain; charset=utf-8",
};

/** Null where the browser forbids it, or the page did not come over https. */
export async function openCache(base: string): Promise<Cache | null> {
  try {
    return await caches.open(`stack5 ${base}`);
  } catch {
    return null;
  }
}

/** The paths of all the files that a build's HTML names. */
export async function assetsOf(page: Response | undefined): Promise<string[]> {
  const text = (await page?.clone().text()) ?? "";
  return [...new Set(text.match(ASSET))];
}

/** Fetches those of the assets that the cache lacks. Throws if one is missing, or not what its name says. */
export async function keepAssets(cache: Cache, base: string, paths: string[]): Promise<void> {
  await Promise.all(paths.map((path) => keepAsset(cache, base + path)));
}

async function keepAsset(cache: Cache, url: string): Promise<void> {
  if (await cache.match(url)) return;
  const [hash = "", ending = ""] = url.slice(url.lastIndexOf("-") + 1).split(".");
  const content = await (await fetch(url)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!hex.startsWith(hash)) throw new Error(`${url} is missing or damaged.`);
  const headers = { "Content-Type": TYPES[ending] ?? "application/octet-stream" };
  await cache.put(url, new Response(content, { headers }));
}

/** Makes the running build the one that works offline. Its HTML goes in last, so that has all its files. */
export async function keepOffline(base: string, files: string[]): Promise<boolean> {
  const cache = await openCache(base);
  if (!cache || !navigator.serviceWorker) return false;
  if (!(await navigator.serviceWorker.getRegistration(base))?.scope.startsWith(base)) {
    await navigator.serviceWorker.register(`${base}offline.js`);
  }
  await keepAssets(cache, base, files);
  const isOurs = async (page?: Response) => {
    const named = await assetsOf(page);
    return files.every((file) => named.includes(file));
  };
  if (!(await isOurs(await cache.match(base)))) {
    const page = await fetch(`${base}index.html`, { cache: "no-cache" });
    if (!(await isOurs(page))) return false; // a newer build is out, and the next visit takes it
    await cache.put(base, new Response(await page.blob(), { headers: { "Content-Type": "text/html" } }));
    const wanted = new Set([base, ...files.map((file) => base + file)]);
    for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
  }
  await navigator.serviceWorker.ready;
  return true;
}

/** Whether the host sends the service worker as something other than JavaScript, which browsers refuse. */
export async function hasWrongScriptType(base: string): Promise<boolean> {
  const response = await fetch(`${base}offline.js`).catch(() => null);
  return !!response?.ok && !/(java|ecma)script/i.test(response.headers.get("Content-Type") ?? "");
}
