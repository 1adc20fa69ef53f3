import { useEffect, useState } from "preact/hooks";
import type { BoardState, Scene } from "../snapshot";

const FRAME_MS = 750;

/** The scene to show now: the frames that lead up to the board's scene, one by one, then that. */
export function useFrames({ scene, frames, showing }: BoardState): Scene {
  const [shown, setShown] = useState({ showing, count: frames.length });
  const count = shown.showing === showing ? shown.count : 0;
  const frame = frames[count];
  const more = frame !== undefined;
  useEffect(() => {
    if (!more) return;
    const timer = setTimeout(() => setShown({ showing, count: count + 1 }), FRAME_MS);
    return () => clearTimeout(timer);
  }, [showing, count, more]);
  return frame ?? scene;
}
