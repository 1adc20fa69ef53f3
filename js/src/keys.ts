// Keys that work anywhere in the widget.
import type { Action } from "./snapshot";

export const STEP_KEYS: Record<string, Action> = {
  ArrowLeft: { do: "step", by: -1 },
  ArrowRight: { do: "step", by: 1 },
  PageUp: { do: "step", by: -1 },
  PageDown: { do: "step", by: 1 },
  Home: { do: "step", by: -999 },
  End: { do: "step", by: 999 },
  ArrowUp: { do: "sibling", by: -1 },
  ArrowDown: { do: "sibling", by: 1 },
};

export function isTextField(target: EventTarget | null): boolean {
  return (target as Element | null)?.matches("textarea, input[type=text]") ?? false;
}

/** Presses the button that has this key, or lets the notebook save. False if the key is neither. */
export function takeShortcut(event: KeyboardEvent, root: HTMLElement): boolean {
  const control = event.ctrlKey || event.metaKey;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const chord = [control && "Control", event.altKey && "Alt", event.shiftKey && "Shift", key].filter(Boolean);
  if (chord.join("+") === "Control+S") {
    // The host ignores keys from inside the widget, so it gets this one again from outside.
    const { code, keyCode, ctrlKey, metaKey } = event;
    const same = {
      key: event.key,
      code,
      keyCode,
      ctrlKey,
      metaKey,
      bubbles: true,
      cancelable: true,
      composed: true,
    };
    return root.parentElement?.dispatchEvent(new KeyboardEvent("keydown", same)) === false;
  }
  if (isTextField(event.target)) return false; // a text field has its own undo
  const button = [...root.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")].find((each) =>
    each.getAttribute("aria-keyshortcuts")?.split(" ").includes(chord.join("+")),
  );
  button?.click();
  return button !== undefined;
}
