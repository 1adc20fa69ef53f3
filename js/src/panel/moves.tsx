// The move list, with its comments and variations.
import { Fragment } from "preact";
import { moveNumber } from "../board/cells";
import { classes, keepsKeys, useHost } from "../context";
import type { Blocks, MoveItem } from "../snapshot";
import { useFollowing } from "./scroll";

export const MARK_STYLES: Record<string, string> = {
  "?!": "inaccuracy",
  "?": "mistake",
  "??": "blunder",
  "!": "strong",
  "!!": "strong",
};

const interrupts = (item?: MoveItem) => item?.comment !== "" || item.variations.length > 0;

export function Moves({ moves, current, comment }: Blocks["moves"]) {
  const { say, send } = useHost();
  const list = useFollowing(current);

  // Not tab stops: the list is one, and the arrow keys step through it.
  const entry = ({ id, text, mark }: MoveItem, prefix = "") => (
    <button
      type="button"
      class={classes("move", MARK_STYLES[mark])}
      tabIndex={-1}
      aria-current={id === current}
      onClick={() => send({ do: "go", node: id })}
      {...keepsKeys}
    >
      {prefix + text + mark}
    </button>
  );

  const asides = (item: MoveItem) => (
    <>
      {item.comment && <span class="stack5-comment">{item.comment}</span>}
      {item.variations.map((line) => (
        <div key={line[0]?.id} class="stack5-variation">
          {line.map((step, index) => (
            <Fragment key={step.id}>
              {entry(step, step.ply % 2 || interrupts(line[index - 1]) ? `${moveNumber(step.ply)} ` : "")}
              {asides(step)}
            </Fragment>
          ))}
        </div>
      ))}
    </>
  );

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be a scrolling grid everywhere
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <div ref={list} class="stack5-moves" role="group" aria-label={say("moves")} tabIndex={0} {...keepsKeys}>
      {comment && <div class={classes("aside", "comment")}>{comment}</div>}
      {moves.map((item, index) => (
        <Fragment key={item.id}>
          {(item.ply % 2 === 1 || interrupts(moves[index - 1])) && (
            <span class="stack5-number">{Math.ceil(item.ply / 2)}</span>
          )}
          {item.ply % 2 === 0 && interrupts(moves[index - 1]) && <span class="stack5-gap">…</span>}
          {entry(item)}
          {interrupts(item) && <div class="stack5-aside">{asides(item)}</div>}
        </Fragment>
      ))}
    </div>
  );
}
