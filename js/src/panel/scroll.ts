import { useEffect, useRef } from "preact/hooks";

/** Keeps a list's current entry in sight. `scrollIntoView` would move the notebook too. */
export function useFollowing(current: unknown) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = list.current;
    const entry = box?.querySelector<HTMLElement>("[aria-current=true]");
    if (!box) return;
    const top = entry?.offsetTop ?? 0;
    const bottom = top + (entry?.offsetHeight ?? 0);
    if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) {
      box.scrollTop = top - box.clientHeight / 2;
    }
  }, [current]);
  return list;
}
