// Fields that are sent together by a button, or one by one as they change.
import { useLayoutEffect, useRef } from "preact/hooks";
import { classes, keepsKeys, useHost } from "../context";
import type { Blocks, Field } from "../snapshot";
import { ActionButton, Push } from "./controls";

type Control = HTMLInputElement & HTMLTextAreaElement & HTMLSelectElement;

const read = (control: Control) => (control.matches("[type=checkbox]") ? control.checked : control.value);

export function Form({ fields, action, submit, cancel }: Blocks["form"]) {
  const { send } = useHost();
  const box = useRef<HTMLDivElement>(null);

  const controls = () => [...(box.current?.querySelectorAll<Control>("[name]") ?? [])];

  function sendAll(): void {
    send({ ...action, ...Object.fromEntries(controls().map((control) => [control.name, read(control)])) });
  }

  return (
    <div ref={box} class="stack5-form">
      {fields.map((field, index) => (
        <Input
          key={field.name}
          field={field}
          onEdit={(value) => submit || send({ ...action, name: field.name, value })}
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
  onEdit(value: string | boolean): void;
  onEnter(): void;
}

function Input({ field: { name, label, kind, value, options }, onEdit, onEnter }: InputProps) {
  const control = useRef<Control>(null);
  // Python's echo of older text must not overwrite what is being typed.
  useLayoutEffect(() => {
    const element = control.current;
    if (!element || element.matches(":focus")) return;
    if (typeof value === "boolean") element.checked = value;
    else element.value = value;
  }, [value]);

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
