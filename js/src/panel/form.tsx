// Fields that are sent together by a button, or one by one as they change.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { classes, keepsKeys, useHost } from "../context";
import { isTextField } from "../keys";
import type { Blocks, Field } from "../snapshot";
import { ActionButton, Push } from "./controls";

type Control = HTMLInputElement & HTMLTextAreaElement & HTMLSelectElement;

/** Python keeps shorter text, as in `modes/view/drafts.py`. */
const LONGEST_DRAFT = 20_000;

const read = (control: Control) => (control.matches("[type=checkbox]") ? control.checked : control.value);

export function Form(form: Blocks["form"] & { id: string }) {
  const { send, drafts } = useHost();
  const box = useRef<HTMLDivElement>(null);
  // If the board steps on while somebody writes, the text still goes where it was begun.
  const held = useRef(form);
  const [, redraw] = useState({});
  const writing = isTextField(box.current?.querySelector(":focus") ?? null);
  if (!writing || JSON.stringify(form.action) === JSON.stringify(held.current.action)) held.current = form;
  const { id, fields, action, submit, cancel } = held.current;

  const controls = () => [...(box.current?.querySelectorAll<Control>("[name]") ?? [])];

  function keep(name: string, text: string): void {
    const long = text.length > LONGEST_DRAFT;
    long ? drafts.set(`${id} ${name}`, text) : drafts.delete(`${id} ${name}`);
    send({ do: "draft", form: id, name, value: long ? "" : text });
  }

  function sendAll(): void {
    send({ ...action, ...Object.fromEntries(controls().map((control) => [control.name, read(control)])) });
  }

  return (
    <div ref={box} class="stack5-form" onFocusOut={() => held.current !== form && redraw({})}>
      {fields.map((field, index) => (
        <Input
          key={field.name}
          field={{ ...field, value: drafts.get(`${id} ${field.name}`) ?? field.value }}
          subject={JSON.stringify(action)}
          onEdit={(value) => {
            if (!submit) send({ ...action, name: field.name, value });
            else if (field.kind === "area" || field.kind === "text") keep(field.name, `${value}`);
          }}
          onEnter={() => submit && (index + 1 < fields.length ? controls()[index + 1]?.focus() : sendAll())}
        />
      ))}
      {submit && (
        <div class="stack5-buttons">
          <Push label={submit} primary onPush={sendAll} />
          {cancel && <ActionButton {...cancel} />}
        </div>
      )}
    </div>
  );
}

interface InputProps {
  field: Field;
  /** Changes when the same field comes to stand for another move or game. */
  subject: string;
  onEdit(value: string | boolean): void;
  onEnter(): void;
}

function Input({
  field: { name, label, kind, value, options, caret },
  subject,
  onEdit,
  onEnter,
}: InputProps) {
  const control = useRef<Control>(null);
  // Python's echo of older text must not overwrite what is being typed.
  useLayoutEffect(() => {
    const element = control.current;
    if (!element || (isTextField(element) && element.matches(":focus"))) return;
    if (typeof value === "boolean") element.checked = value;
    else element.value = value;
  }, [value, subject]);

  useLayoutEffect(() => {
    const element = control.current;
    if (!element || !caret) return;
    const lines = element.value.split("\n").slice(0, caret[0]);
    const start = [...(lines.pop() ?? "")].slice(0, caret[1] - 1).join("");
    const offset = [...lines, start].join("\n").length;
    element.setSelectionRange(offset, offset);
    element.focus({ preventScroll: true });
    element.scrollTop = (element.scrollHeight * lines.length) / element.value.split("\n").length - 24;
  }, [caret?.[2]]);

  const shared = {
    ref: control,
    name,
    onInput: (event: Event) => onEdit(read(event.currentTarget as Control)),
    ...keepsKeys,
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: exactly one of the controls below is inside
    <label class={classes("field", kind)}>
      <span>{label}</span>
      {kind === "area" && <textarea rows={3} {...shared} />}
      {kind === "check" && <input type="checkbox" {...shared} />}
      {kind === "text" && (
        <input
          type="text"
          autocomplete="off"
          onKeyDown={({ key }) => key === "Enter" && onEnter()}
          {...shared}
        />
      )}
      {kind === "select" && (
        <select {...shared}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </label>
  );
}
