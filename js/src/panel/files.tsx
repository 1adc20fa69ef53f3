// Text out through the clipboard, and files in.
import { useRef, useState } from "preact/hooks";
import { keepsKeys, useHost } from "../context";
import type { Blocks } from "../snapshot";
import { Push } from "./controls";

/** As base64 this still fits one message. */
const UPLOAD_LIMIT = 6_000_000;

/** No clipboard API over plain http or in some frames. At worst the text is left selected. */
async function toClipboard(text: string, field: { current: HTMLInputElement | HTMLTextAreaElement | null }) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    await new Promise(requestAnimationFrame); // the field may only now appear
    field.current?.select();
    return field.current?.ownerDocument.execCommand("copy") ?? false;
  }
}

export function Copy({ label, text }: Blocks["copy"]) {
  const { say } = useHost();
  const area = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  const copy = async () => (await toClipboard(text, area)) && setCopied(text);
  return (
    <div class="stack5-copy">
      <textarea ref={area} readOnly rows={4} aria-label={label} value={text} {...keepsKeys} />
      <Push label={say(copied === text ? "copied" : "copy")} onPush={copy} />
    </div>
  );
}

/** The link shows once it is asked for, and until the board changes. */
export function LinkButton({ label, address }: Blocks["link"]) {
  const { say } = useHost();
  const field = useRef<HTMLInputElement>(null);
  const [asked, setAsked] = useState({ address: "", link: "", copied: false });
  const shown = asked.address === address;

  async function copy(): Promise<void> {
    const link = address.startsWith(".") ? new URL(address, location.href).href : address;
    setAsked({ address, link, copied: false });
    setAsked({ address, link, copied: await toClipboard(link, field) });
  }

  return (
    <div class="stack5-link">
      {shown && (
        <input ref={field} type="text" readOnly aria-label={label} value={asked.link} {...keepsKeys} />
      )}
      <Push label={shown && asked.copied ? say("copied") : label} onPush={copy} />
    </div>
  );
}

export function Upload({ label }: Blocks["upload"]) {
  const { send, complain } = useHost();
  const input = useRef<HTMLInputElement>(null);

  function open({ currentTarget: picker }: { currentTarget: HTMLInputElement }): void {
    const file = picker.files?.[0];
    picker.value = "";
    if (file && file.size > UPLOAD_LIMIT) complain("too_large");
    else if (file) {
      const reader = new FileReader();
      reader.onload = () =>
        send({ do: "open", name: file.name, base64: `${reader.result}`.split(",")[1] ?? "" });
      reader.onerror = () => complain("unreadable");
      reader.readAsDataURL(new Blob([file]));
    }
  }

  return (
    <div class="stack5-buttons">
      <Push label={label} onPush={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={open} {...keepsKeys} />
    </div>
  );
}
