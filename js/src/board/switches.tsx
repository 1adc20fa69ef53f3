// Sound and full screen, which are the browser's business and not Python's.
import { useEffect, useRef, useState } from "preact/hooks";
import { useHost } from "../context";
import { Push } from "../panel/controls";
import { SOUND_TURNED, soundIsOn, turnSound } from "../settings";
import { play, wakeSound } from "../sounds";

const SPEAKER = "M1 6h2.5L7 3v10L3.5 10H1z";
const [WAVES, STRUCK_OUT] = ["M10 5.5q2 2.5 0 5M12.5 3.5q3.5 4.5 0 9", "M10.5 6l4 4m0-4l-4 4"];
const [OUTWARDS, INWARDS] = ["M2 6V2h4m4 0h4v4m0 4v4h-4m-4 0H2v-4", "M2 6h4V2m4 0v4h4m0 4h-4v4m-4 0v-4H2"];

export function SoundSwitch() {
  const { say, view } = useHost();
  const [, redraw] = useState(0);
  const on = soundIsOn();
  useEffect(() => {
    const follow = () => redraw((count) => count + 1);
    window.addEventListener(SOUND_TURNED, follow);
    return () => window.removeEventListener(SOUND_TURNED, follow);
  }, []);
  function turn(): void {
    turnSound(!on);
    wakeSound(view);
    play("tile", view);
  }
  const sign = (
    <svg class="stack5-sign" viewBox="0 0 16 16" aria-hidden="true">
      <path d={SPEAKER + (on ? WAVES : STRUCK_OUT)} />
    </svg>
  );
  return <Push label={sign} name={say("sound")} pressed={on} repeats onPush={turn} />;
}

/** Absent where the host forbids it, as some frames and phones do. */
export function FullScreenSwitch() {
  const { say } = useHost();
  const icon = useRef<SVGSVGElement>(null);
  const root = () => icon.current?.closest(".stack5");
  const [full, setFull] = useState(false);
  useEffect(() => {
    const [board, follow] = [root(), () => setFull(root()?.matches(":fullscreen") ?? false)];
    board?.addEventListener("fullscreenchange", follow);
    return () => board?.removeEventListener("fullscreenchange", follow);
  }, []);
  const turn = () => (full ? document.exitFullscreen() : root()?.requestFullscreen())?.catch(() => {});
  const sign = (
    <svg ref={icon} class="stack5-sign" viewBox="0 0 16 16" aria-hidden="true">
      <path d={full ? INWARDS : OUTWARDS} />
    </svg>
  );
  return document.fullscreenEnabled ? (
    <Push label={sign} name={say("full_screen")} pressed={full} onPush={turn} />
  ) : null;
}
