// The column beside the board. Each mode lists its blocks in Python; this only draws them.
import { type FunctionComponent, h } from "preact";
import { classes, useHost } from "../context";
import type { Block } from "../snapshot";

export function Panel({ blocks, place }: { blocks: Block[]; place: "top" | "panel" | "below" }) {
  const { components } = useHost();
  return (
    <div class={classes("blocks", place)}>
      {blocks.map((block) =>
        h(components[block.kind] as FunctionComponent<Block & { id: string }>, { ...block, id: block.key }),
      )}
    </div>
  );
}
