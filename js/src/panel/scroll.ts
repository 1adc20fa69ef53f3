import { useEffect, useRef } from "preact/hooks";

/** Keeps a list's current entry in sight. `scrollIntoView` would move the notebook too. */
export function useFollowing(current: unknown) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = list.current;
    if (!box) return;
    // Fires once at the start, and again whenever a notice takes room from the list.
    const observer = new ResizeObserver(() => {
      const entry = box.querySelector<HTMLElement>("[aria-current=true]");
      const top = entry?.offsetTop ?? 0;
      const bottom = top + (entry?.offsetHeight ?? 0);
      if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) {
        box.scrollTop = top - box.clientHeight / 2;
      }
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, [current]);
  return list;
}
