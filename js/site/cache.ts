// The files kept for offline use. The page and its worker fill the cache; `offline.ts` only serves from it.

/** Null where the browser forbids it, or the page did not come over https. */
export async function openCache(base: string): Promise<Cache | null> {
  try {
    return await caches.open(`stack5 ${base}`);
  } catch {
    return null;
  }
}

/** The page itself goes in last, so that the one in the cache always has all its files. */
export async function keepOffline(base: string, files: string[]): Promise<boolean> {
  const cache = await openCache(base);
  if (!cache || !navigator.serviceWorker) return false;
  if (!(await navigator.serviceWorker.getRegistration(base))?.scope.startsWith(base)) {
    await navigator.serviceWorker.register(`${base}offline.js`);
  }
  for (const file of files) if (!(await cache.match(base + file))) await cache.add(base + file);
  const isOurs = async (page?: Response) => {
    const text = (await page?.clone().text()) ?? "";
    return files.every((file) => text.includes(file));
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
