// Pairings, standings and gradebooks: cells of text, of buttons, or shaded.
import { classes, keepsKeys } from "../context";
import type { Blocks, Cell } from "../snapshot";
import { Buttons } from "./controls";

function content(cell: Cell) {
  if (typeof cell === "string") return cell;
  if (Array.isArray(cell)) return <Buttons buttons={cell} look="plain" />;
  const { text, heat, hint } = cell;
  return (
    <span
      class={classes(heat !== null && "heat", (heat ?? 0) > 0.85 && "hot")}
      style={`--heat:${heat}`}
      title={hint}
    >
      {text}
    </span>
  );
}

export function Table({ id, label, head, rows, words }: Blocks["table"] & { id: string }) {
  const row = (Tag: "th" | "td", cells: Cell[], key: number) => (
    <tr key={key}>
      {cells.map((cell, column) => (
        <Tag key={column} class={words.includes(column) ? classes("name") : undefined}>
          {content(cell)}
        </Tag>
      ))}
    </tr>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it
    <section class="stack5-sheet" data-sheet={id} aria-label={label} tabIndex={0} {...keepsKeys}>
      <table>
        {head.length > 0 && <thead>{row("th", head, 0)}</thead>}
        <tbody>{rows.map((cells, index) => row("td", cells, index))}</tbody>
      </table>
    </section>
  );
}
