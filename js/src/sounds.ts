// Quiet sounds, made on the spot so that the bundle carries no recordings.
import { useEffect, useRef } from "preact/hooks";
import { soundIsOn } from "./settings";
import type { Ending, Snapshot } from "./snapshot";

type Note = readonly [hertz: number, start: number, seconds: number];

const VOLUME = 0.07;
const tune = (...pitches: number[]): Note[] => pitches.map((hertz, n) => [hertz, 0.2 + 0.13 * n, 0.45]);
const SOUNDS: Record<Ending | "tile" | "refused", Note[]> = {
  // Two short tones knock like wood, as the falling tile arrives.
  tile: [
    [310, 0.1, 0.09],
    [840, 0.1, 0.04],
  ],
  refused: [[165, 0, 0.2]],
  won: tune(523, 659, 784, 1047, 784, 1047),
  drawn: tune(523, 523),
  lost: tune(440, 392, 523),
};

let audio: AudioContext | undefined;
let lastTouched = "";

/** Browsers allow sound only from a press on. Of two views of one board, the one last pressed is heard. */
export function wakeSound(view: string): void {
  lastTouched = view;
  if (!soundIsOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

export function play(name: keyof typeof SOUNDS, view: string): void {
  if (!audio || view !== lastTouched || !soundIsOn()) return;
  for (const [frequency, start, seconds] of SOUNDS[name]) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const [swell, at] = [new GainNode(audio, { gain: 0 }), audio.currentTime + start];
    swell.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.004);
    swell.gain.exponentialRampToValueAtTime(VOLUME / 500, at + seconds);
    tone.connect(swell).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}

/** A knock for each new tile, and a low note for a refusal. */
export function useSounds(tiles: number, { notice, mode }: Snapshot, view: string): void {
  const before = useRef({ tiles, mode });
  const refusal = notice?.tone === "bad" && notice.text;
  useEffect(() => {
    const more = tiles - before.current.tiles;
    if (mode === before.current.mode && (more === 1 || more === 2)) play("tile", view);
    before.current = { tiles, mode };
  }, [tiles, mode]);
  useEffect(() => {
    if (refusal) play("refused", view);
  }, [refusal]);
}
