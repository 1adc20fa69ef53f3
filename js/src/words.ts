import type { Snapshot } from "./snapshot";

/** One of the view's own messages. A `count` chooses the plural form, as in `stack5_widget/text`. */
export function say(
  { lang, labels }: Pick<Snapshot, "lang" | "labels">,
  key: string,
  fields: Record<string, string | number> = {},
): string {
  const form =
    "count" in fields ? new Intl.PluralRules(lang.replace("_", "-")).select(Number(fields.count)) : "other";
  const wording = labels[`${key}_${form}`] ?? labels[`${key}_other`] ?? labels[key] ?? key;
  return wording.replace(/\{(\w+)\}/g, (_, name) => `${fields[name]}`);
}
