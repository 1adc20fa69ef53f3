// The service worker. It is the same for every build, and leaves the notebooks alone.
import { assetsOf, keepAssets, openCache } from "./cache";

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

declare function skipWaiting(): void;

const ANSWER_MS = 3000;
const UPDATE_MS = 5000;
const base = new URL(".", location.href).href;

/** The result of `work`, or null if it fails or takes longer than this. */
function within<Result>(ms: number, work: Promise<Result>): Promise<Result | null> {
  const late = new Promise<null>((done) => setTimeout(done, ms, null));
  return Promise.race([work.catch(() => null), late]);
}

/** The host's page if all its files are here, and else the one that we kept. A redirect is followed. */
async function page(event: FetchEvent): Promise<Response> {
  const fresh = fetch(event.request.url, { cache: "no-cache", redirect: "manual" });
  const cache = await openCache(base);
  const kept = await cache?.match(base);
  if (!cache || !kept) return fresh;
  // An update that is too slow for this visit goes on, and is there for the next.
  const whole = fresh.then(async (response) => {
    if (response.ok) await keepAssets(cache, base, await assetsOf(response));
    return response;
  });
  event.waitUntil(whole);
  const answer = await within(ANSWER_MS, fresh);
  if (answer?.type === "opaqueredirect") return answer;
  return (answer?.ok && (await within(UPDATE_MS, whole))) || kept;
}

async function asset(request: Request): Promise<Response> {
  const cache = await openCache(base);
  return (await cache?.match(request.url)) ?? fetch(request);
}

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (plain) => {
  const event = plain as FetchEvent;
  const { url, mode } = event.request;
  const path = url.startsWith(base) ? url.slice(base.length).replace(/[?#].*/, "") : null;
  if (mode === "navigate" && (path === "" || path === "index.html")) event.respondWith(page(event));
  else if (path?.startsWith("assets/")) event.respondWith(asset(event.request));
});
