import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { classes, keepsKeys, useHost } from "../context";
import type { Scene, Snapshot, Spot, Tile } from "../snapshot";
import { moveOf, nameOf, spotOf, stacksOf } from "./cells";
import { Cheer } from "./cheer";
import { cameraFor } from "./geometry";
import { asMove, type Pair, partners } from "./hand";
import { Legend } from "./heat";
import { useBoardInput } from "./input";
import { Annotations, CellFrame, Ghost, HalfTile } from "./overlay";
import { Table, Tiles } from "./picture";
import { Targets } from "./targets";
import { Tools } from "./tools";

const WIDEST_CELL_PIXELS = 76;

interface Props {
  snapshot: Snapshot;
  scene: Scene;
  /** Whether the last tile of the scene is not confirmed yet. */
  landing: boolean;
  preview: Tile[];
  /** What goes between the board and its tools. */
  children: ComponentChildren;
}

export function Board({ snapshot, scene, landing, preview, children }: Props) {
  const { say, view, sight } = useHost();
  const { input, mover, picked, studying } = snapshot.board;
  const { heat, bare, size } = snapshot;
  const legal = snapshot.board.legal.split(" ");
  const [turn, setTurn] = useState<number | null>(null);
  // A peel lasts only while the same tiles lie there, or a new tile could land unseen.
  const [peel, setPeel] = useState<{ level: number; revision: number } | null>(null);
  const tallest = Math.max(0, ...scene.tiles.map(([, , level]) => level));
  const ceiling = peel?.revision === snapshot.revision ? Math.min(peel.level, tallest) : tallest;
  sight.levels = ceiling < tallest ? ceiling : 0;

  // The same camera for as long as it sees the same, so that what was drawn with it can be kept.
  const wanted = cameraFor(scene, turn);
  const camera = useMemo(() => wanted, [`${wanted.box} ${wanted.matrix} ${wanted.at([0, 0], 0)}`]);
  const table = useMemo(() => <Table camera={camera} scene={scene} />, [camera]);
  const stacks = useMemo(() => stacksOf(scene.tiles, ceiling), [scene, ceiling]);
  const tiles = useMemo(
    () => <Tiles camera={camera} scene={scene} ceiling={ceiling} heat={heat} />,
    [camera, scene, ceiling, heat],
  );
  const surface = { camera, heightOf: (spot: Spot) => stacks.get(nameOf(spot))?.length ?? 0 };

  const { handlers, cursor, pointed, usingKeys, pen, first } = useBoardInput(snapshot, {
    tilted: turn !== null,
    turnBy: (degrees) => setTurn((now) => (now ?? 0) + degrees),
    unpeel: () => setPeel(null),
  });
  const grid = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The browser follows only the focus, and that stays on the grid as a whole.
    const cell = grid.current?.querySelector(`[data-cell="${cursor}"]`);
    if (usingKeys) cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [usingKeys, cursor]);
  const laying = input === "lay" && !pen;
  const drawing = input === "draw" || pen !== null;
  const open = laying && first ? partners(first, mover, legal) : [];

  function ghostOf(pair: Pair) {
    const [cross, ring] = asMove(pair, mover).map(spotOf) as [Spot, Spot];
    const tile: Tile = [cross, ring, surface.heightOf(cross) + 1];
    return legal.includes(moveOf(tile)) && <Ghost surface={surface} tile={tile} />;
  }

  function inHand() {
    if (first && pointed && open.includes(pointed)) return ghostOf([first, pointed]);
    if (first) return <HalfTile surface={surface} cell={first} side={mover} partners={open} />;
    const room = pointed && !usingKeys && !stacks.has(pointed) && partners(pointed, mover, legal).length;
    return room ? <HalfTile surface={surface} cell={pointed} side={mover} partners={null} /> : null;
  }

  let annotated = scene;
  if (preview.length) annotated = { ...annotated, ghosts: [] };
  if (ceiling < tallest) annotated = { ...annotated, lines: [], losing_lines: [], ghosts: [] };
  if (drawing && first) {
    const [start, colour] = [spotOf(first), pen ?? "green"];
    annotated =
      pointed && pointed !== first
        ? { ...annotated, arrows: [...scene.arrows, [start, spotOf(pointed), colour]] }
        : { ...annotated, marks: [...scene.marks, [start, colour]] };
  }

  const viewBox = camera.box.join(" ");
  const [, , width, height] = camera.box;
  const widest = size
    ? "100%"
    : `min(var(--s5-side) * ${width / height}, ${(WIDEST_CELL_PIXELS * width) / 100}px)`;
  return (
    <div class={classes("table", heat && "heated", heat?.stale && "stale")}>
      <div
        class={classes("board", camera.tilted && "tilted", input !== "tap" && "live", studying && "studying")}
        style={`max-width:calc(${widest} * var(--s5-growth, 1));aspect-ratio:${width / height};--cell:${1e4 / width}%;--lie:matrix(${camera.matrix},0,0)`}
      >
        {/* Three sheets, so that a change on one leaves the others painted. */}
        <svg viewBox={viewBox} aria-hidden="true">
          {table}
        </svg>
        <svg viewBox={viewBox} aria-hidden="true">
          {tiles}
        </svg>
        <svg viewBox={viewBox} aria-hidden="true">
          {picked.map((cell) => (
            <CellFrame key={cell} surface={surface} spot={spotOf(cell)} kind="stack5-picked" />
          ))}
          <Annotations surface={surface} scene={annotated} heated={!!heat} />
          {preview.map((tile, index) => (
            <Ghost key={`${moveOf(tile)} ${tile[2]}`} surface={surface} tile={tile} order={index + 1} />
          ))}
          {laying && (first || !landing) && inHand()}
          {usingKeys && <CellFrame surface={surface} spot={spotOf(cursor)} kind="stack5-cursor" />}
        </svg>
        {/* biome-ignore lint/a11y/useSemanticElements: table cells cannot follow the tilted view */}
        <div
          ref={grid}
          role="grid"
          tabIndex={0}
          aria-label={say("board")}
          aria-description={say(studying ? "keys_replay" : "keys")}
          aria-activedescendant={`${view}-${cursor}`}
          aria-multiselectable={input === "tap"}
          {...handlers}
          {...keepsKeys}
        >
          <Targets
            camera={camera}
            scene={scene}
            stacks={stacks}
            selected={first ? [first] : picked}
            partners={open}
            heat={heat}
          />
        </div>
        <Cheer snapshot={snapshot} />
      </div>
      {heat && <Legend {...heat} />}
      {children}
      {!bare && (
        <Tools
          turn={turn}
          setTurn={setTurn}
          ceiling={ceiling}
          tallest={tallest}
          setCeiling={(level) => setPeel({ level, revision: snapshot.revision })}
          cell={pointed}
          stack={(pointed && stacksOf(scene.tiles).get(pointed)) || []}
        />
      )}
    </div>
  );
}
