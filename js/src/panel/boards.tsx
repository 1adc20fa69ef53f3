// All of a room's games at once, sized to fit a projector.
import { useMemo } from "preact/hooks";
import { nameOf, spotOf } from "../board/cells";
import { cameraFor } from "../board/geometry";
import { Annotations } from "../board/overlay";
import { Table, Tiles } from "../board/picture";
import { FullScreenSwitch } from "../board/switches";
import { HostContext, keepsKeys, useHost } from "../context";
import type { Blocks, Scene, SmallBoard, Spot, Tile } from "../snapshot";
import { Players } from "./controls";

/** A screen is about this much wider than high, counted in boards with their names. */
const SCREEN_SHAPE = 2.3;

export function Boards({ boards }: Blocks["boards"]) {
  const host = useHost();
  const rows = Math.max(1, Math.round(Math.sqrt(boards.length / SCREEN_SHAPE)));
  return (
    // Python sends every move by itself, so a dozen clocks need not ask for it.
    <HostContext.Provider value={{ ...host, poll() {} }}>
      <div class="stack5-boards" style={`--rows:${rows};--columns:${Math.ceil(boards.length / rows)}`}>
        <FullScreenSwitch />
        {boards.map((board) => (
          <button
            key={board.action.game}
            type="button"
            class="stack5-small"
            aria-label={board.label}
            onClick={() => host.send(board.action)}
            {...keepsKeys}
          >
            <Picture {...board} />
            <Players players={board.players} supply="" share={0} />
          </button>
        ))}
      </div>
    </HostContext.Provider>
  );
}

function Picture({ width, height, moves, lines }: SmallBoard) {
  return useMemo(() => {
    const heights = new Map<string, number>();
    const tiles = (moves.match(/\S+/g) ?? []).map((move): Tile => {
      const [cross = "", ring = ""] = move.split("-");
      const level = (heights.get(cross) ?? 0) + 1;
      heights.set(cross, level).set(ring, level);
      return [spotOf(cross), spotOf(ring), level];
    });
    const nothing = { losing_lines: [], arrows: [], marks: [], ghosts: [] };
    const scene: Scene = { width, height, tiles, lines, show_last: true, ...nothing };
    const camera = cameraFor(scene, null);
    const heightOf = (spot: Spot) => heights.get(nameOf(spot)) ?? 0;
    return (
      <div class="stack5-board" style={`aspect-ratio:${camera.box[2] / camera.box[3]}`}>
        <svg viewBox={camera.box.join(" ")} aria-hidden="true">
          <Table camera={camera} scene={scene} />
          <Tiles camera={camera} scene={scene} ceiling={Math.max(0, ...heights.values())} />
          <Annotations surface={{ camera, heightOf }} scene={scene} />
        </svg>
      </div>
    );
  }, [width, height, moves]);
}
