// Stepping through a game: buttons, a slider and autoplay.
import { useEffect, useRef, useState } from "preact/hooks";
import { keepsKeys, useHost } from "../context";
import { isTextField } from "../keys";
import type { Blocks } from "../snapshot";
import { Push } from "./controls";

const AUTOPLAY_MS = 900;
const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M11 2.5L5.5 8l5.5 5.5-1.4 1.4L2.7 8l6.9-6.9z",
  forward: "M5 2.5L10.5 8 5 13.5l1.4 1.4L13.3 8 6.4 1.1z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
  autoplay: "M4 2v12l10-6z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
};

function icon(name: keyof typeof ICONS) {
  return (
    <svg class="stack5-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function Steps({ ply, last, autoplay }: Blocks["steps"]) {
  const { say, send } = useHost();
  // The ply at which autoplay began, so that starting from the end first rewinds.
  const [playingFrom, setPlayingFrom] = useState<number | null>(null);
  const [dragged, setDragged] = useState<number | null>(null);
  const box = useRef<HTMLDivElement>(null);
  const latest = useRef(send);
  latest.current = send;

  useEffect(() => {
    if (playingFrom === null) return;
    if (ply === last) return playingFrom === last ? undefined : setPlayingFrom(null);
    if (playingFrom === last) return setPlayingFrom(ply);
    const timer = setTimeout(() => latest.current({ do: "step", by: 1 }), AUTOPLAY_MS);
    return () => clearTimeout(timer);
  }, [playingFrom, ply, last]);

  // The fields would change under the hands of somebody who starts to write.
  useEffect(() => {
    const root = box.current?.closest(".stack5");
    const pause = ({ target }: Event) => isTextField(target) && setPlayingFrom(null);
    root?.addEventListener("focusin", pause);
    return () => root?.removeEventListener("focusin", pause);
  }, []);

  function toggleAutoplay(): void {
    if (playingFrom === null && ply === last) send({ do: "seek", ply: 0 });
    setPlayingFrom(playingFrom === null ? ply : null);
  }

  const step = (name: keyof typeof ICONS, by: number) => (
    <Push
      label={icon(name)}
      name={say(name)}
      repeats
      enabled={by < 0 ? ply > 0 : ply < last}
      onPush={() => {
        setPlayingFrom(null);
        send({ do: "step", by });
      }}
    />
  );
  const toggle = playingFrom === null ? "autoplay" : "pause";
  return (
    <div ref={box} class="stack5-steps">
      {autoplay && (
        <input
          type="range"
          min={0}
          max={last}
          value={dragged ?? ply}
          aria-label={say("position")}
          onInput={({ currentTarget: { valueAsNumber } }) => {
            setDragged(valueAsNumber);
            send({ do: "seek", ply: valueAsNumber });
          }}
          onPointerUp={() => setDragged(null)}
          onKeyUp={() => setDragged(null)}
          onBlur={() => setDragged(null)}
          {...keepsKeys}
        />
      )}
      <div class="stack5-buttons">
        {step("first", -999)}
        {step("back", -1)}
        {autoplay && (
          <Push label={icon(toggle)} name={say(toggle)} enabled={last > 0} onPush={toggleAutoplay} />
        )}
        {step("forward", 1)}
        {step("last", 999)}
      </div>
    </div>
  );
}
