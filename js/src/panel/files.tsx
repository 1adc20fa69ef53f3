// Text out through the clipboard or a camera, and files in.
import { useRef, useState } from "preact/hooks";
import { classes, type Host, keepsKeys, useHost } from "../context";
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

export function sendFiles(files: Iterable<File>, { send, complain }: Host): void {
  for (const file of files) {
    const reader = new FileReader();
    reader.onload = () =>
      send({ do: "open", name: file.name, base64: `${reader.result}`.split(",")[1] ?? "" });
    reader.onerror = () => complain("unreadable");
    if (file.size > UPLOAD_LIMIT) complain("too_large");
    else reader.readAsDataURL(new Blob([file]));
  }
}

export function Upload({ label, many }: Blocks["upload"]) {
  const host = useHost();
  const input = useRef<HTMLInputElement>(null);

  function open({ currentTarget: picker }: { currentTarget: HTMLInputElement }): void {
    sendFiles([...(picker.files ?? [])], host);
    picker.value = "";
  }

  return (
    <div class={classes("buttons", many && "drop")}>
      <Push label={label} onPush={() => input.current?.click()} />
      <input ref={input} type="file" hidden multiple={many} onChange={open} {...keepsKeys} />
    </div>
  );
}

export function QrCode({ label, side, path }: Blocks["qr"]) {
  return (
    <svg class="stack5-qr" viewBox={`0 0 ${side} ${side}`} role="img" aria-label={label}>
      <path d={path} />
    </svg>
  );
}
