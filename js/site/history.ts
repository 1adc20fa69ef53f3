// The tab's place, which it keeps in `history.state`.
import type { Bookmark } from "./messages";

const LEFT_AT = "stack5.left-at";
const LONGEST_RELOAD_MS = 10_000;

/** Whether this tab was alive a moment ago and has been reloaded. Some browsers call a restored tab reloaded. */
export function wasJustReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    // Counted to the start of loading, however long that then takes.
    const away = Date.now() - performance.now() - Number(sessionStorage.getItem(LEFT_AT));
    sessionStorage.removeItem(LEFT_AT);
    return navigation?.type === "reload" && away < LONGEST_RELOAD_MS;
  } catch {
    return false; // the browser forbids storage
  }
}

/** For `wasJustReloaded`, when the page goes. */
export function noteLeaving(): void {
  try {
    sessionStorage.setItem(LEFT_AT, `${Date.now()}`);
  } catch {
    // The browser forbids storage, or that is full.
  }
}

/**
 * A link is used once. From then on, a reload finds the tab where it is, and Back leads to the menu.
 * `returned` says that Back or Forward has led here, which must add no step.
 */
export function keepPlace(place: Bookmark, returned: boolean): void {
  const [learner, link] = place;
  if (!location.hash && `${history.state}` === `${place}`) return;
  const entersOrLeavesMenu = history.state && (history.state[1] === "menu") !== (link === "menu");
  const isStep = entersOrLeavesMenu && !location.hash && !returned;
  const waitingLink = learner ? "" : location.hash; // it stays until a learner is chosen
  const address = location.pathname + location.search + waitingLink;
  try {
    history[isStep ? "pushState" : "replaceState"](place, "", address);
  } catch {
    // Safari allows only so many in a row. The next one mends it.
  }
}
