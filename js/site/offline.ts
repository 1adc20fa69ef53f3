// The service worker. It is the same for every build, and leaves the notebooks alone.
import { openCache } from "./cache";

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const PATIENCE_MS = 3000;
const base = new URL(".", location.href).href;

const kept = async (url: string) => (await openCache(base))?.match(url);

/** From the server if that answers soon and well, so that a new build arrives. */
async function page(url: string): Promise<Response> {
  const fresh = fetch(url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise<null>((done) => setTimeout(done, PATIENCE_MS, null));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  return answer?.ok ? answer : ((await kept(base)) ?? fresh);
}

addEventListener("fetch", (plain) => {
  const event = plain as FetchEvent;
  const { url } = event.request;
  const path = url.startsWith(base) ? url.slice(base.length).replace(/[?#].*/, "") : null;
  if (path === "" || (path === "index.html" && event.request.mode === "navigate"))
    event.respondWith(page(url));
  else if (path?.startsWith("assets/"))
    event.respondWith(kept(url).then((file) => file ?? fetch(event.request)));
});
