// Under the board: the tilted view, the peeling slider, two switches, and the stack under the pointer.
import { keepsKeys, useHost } from "../context";
import { Push, SideChip } from "../panel/controls";
import { type Layer, moveNumber, moveOf } from "./cells";
import { DEFAULT_TURN } from "./geometry";
import { FullScreenSwitch, SoundSwitch } from "./switches";

interface Props {
  turn: number | null;
  setTurn(turn: number | null): void;
  ceiling: number;
  tallest: number;
  setCeiling(level: number): void;
  cell: string | null;
  stack: Layer[];
}

export function Tools({ turn, setTurn, ceiling, tallest, setCeiling, cell, stack }: Props) {
  const { say } = useHost();
  return (
    <div class="stack5-tools">
      <div class="stack5-buttons">
        <Push
          label="3D"
          hint={say("tilt")}
          pressed={turn !== null}
          onPush={() => setTurn(turn === null ? DEFAULT_TURN : null)}
        />
        {turn !== null && (
          <>
            <Push label="↺" name={say("turn_left")} repeats onPush={() => setTurn(turn - 30)} />
            <Push label="↻" name={say("turn_right")} repeats onPush={() => setTurn(turn + 30)} />
          </>
        )}
        <label class="stack5-peel">
          {say("levels")}
          <input
            type="range"
            min={1}
            max={Math.max(tallest, 2)}
            value={tallest > 1 ? ceiling : 2}
            aria-disabled={tallest < 2}
            aria-valuetext={say("levels_shown", { shown: ceiling, count: tallest })}
            onInput={(event) => setCeiling(event.currentTarget.valueAsNumber)}
            {...keepsKeys}
          />
          <span aria-hidden="true">{`${ceiling}/${tallest}`}</span>
        </label>
        <SoundSwitch />
        <FullScreenSwitch />
      </div>
      <div class="stack5-stack">
        {cell && <b>{cell}</b>}
        {[...stack].reverse().map(({ side, ply, tile }) => (
          <span key={ply}>
            <SideChip side={side} />
            {`${moveNumber(ply)} ${moveOf(tile)}`}
          </span>
        ))}
      </div>
    </div>
  );
}
