// A button that reads a task aloud. Only with a voice on the device: others send the text to a server.
import { useEffect, useRef, useState } from "preact/hooks";
import { useHost } from "./context";
import { Push } from "./panel/controls";
import { bestVoice } from "./voices";

const RATE = 0.9;

export function ReadAloud({ text, lang }: { text: string; lang: string }) {
  const { say } = useHost();
  const [, redraw] = useState({});
  const speaking = useRef<SpeechSynthesisUtterance | null>(null);

  function become(utterance: SpeechSynthesisUtterance | null): void {
    speaking.current = utterance;
    redraw({});
  }

  function stop(): void {
    if (speaking.current) speechSynthesis.cancel();
    become(null);
  }

  // Voices arrive late.
  useEffect(() => {
    const arrived = () => redraw({});
    window.speechSynthesis?.addEventListener("voiceschanged", arrived);
    return () => window.speechSynthesis?.removeEventListener("voiceschanged", arrived);
  }, []);
  useEffect(() => stop, [text, lang]);

  const voice = bestVoice(window.speechSynthesis?.getVoices() ?? [], lang, navigator.languages);
  if (!voice) return null;

  function speak(): void {
    const utterance = new SpeechSynthesisUtterance(text.replace(/[★☆]/g, ""));
    const ended = () => speaking.current === utterance && become(null);
    Object.assign(utterance, { voice, lang: voice?.lang, rate: RATE, onend: ended, onerror: ended });
    speechSynthesis.cancel();
    speechSynthesis.speak(utterance);
    become(utterance);
  }

  const icon = (
    <svg
      width="22"
      height="22"
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      stroke-width="2"
      aria-hidden="true"
    >
      <path d="M4 4h16v12H11l-5 4v-4H4zM8 9v2M12 7v6M16 9v2" stroke-linejoin="round" stroke-linecap="round" />
    </svg>
  );
  return (
    <Push
      label={icon}
      name={say("read_aloud")}
      pressed={!!speaking.current}
      onPush={speaking.current ? stop : speak}
    />
  );
}
