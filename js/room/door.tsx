// What a device shows until it has a seat.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface QuestionProps {
  label: string;
  submit: string;
  isCode: boolean;
  onAnswer(text: string): void;
}

export function Door({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div id="door">
      <h1>Stack5</h1>
      <p role="status">{text}</p>
      {children}
    </div>
  );
}

/** One field, which Enter sends. */
export function Question({ label, submit, isCode, onAnswer }: QuestionProps) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);

  function answer(event: Event): void {
    event.preventDefault();
    const text = field.current?.value;
    if (text) onAnswer(isCode ? text.replace(/\D/g, "") || text : text);
  }

  return (
    <form onSubmit={answer}>
      <label>
        {label}
        <input
          ref={field}
          type="text"
          maxLength={40}
          inputMode={isCode ? "numeric" : "text"}
          autocomplete="off"
          spellcheck={false}
          enterKeyHint="go"
        />
      </label>
      <button type="submit">{submit}</button>
    </form>
  );
}
