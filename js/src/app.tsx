import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board } from "./board/board";
import { useFrames } from "./board/frames";
import { Hand } from "./board/hand";
import { unconfirmed, withTile } from "./board/landing";
import { classes, type Host, HostContext, keepsKeys } from "./context";
import { useDownload, usePolling, useSilence } from "./kernel";
import { STEP_KEYS, takeShortcut } from "./keys";
import type { Intent } from "./outbox";
import { Buttons, SideChip } from "./panel/controls";
import { Copy, sendFiles } from "./panel/files";
import { Panel } from "./panel/panel";
import { ReadAloud } from "./read_aloud";
import type { Action, Ending, Snapshot, Tile } from "./snapshot";
import { useSounds, wakeSound } from "./sounds";
import { say } from "./words";

interface Props extends Pick<Host, "components" | "tellHand"> {
  snapshot: Snapshot;
  view: string;
  waiting: Intent[];
  send(action: Action): boolean;
}

export function App({ snapshot, view, waiting, send, ...given }: Props) {
  const { head, panel, below, bare, size } = snapshot;
  const [preview, setPreview] = useState({ tiles: [] as Tile[], revision: 0 });
  const [complaint, complain] = useState("");
  const scene = useFrames(snapshot.board);
  const laid = unconfirmed(snapshot.board, scene, waiting);
  const shown = useMemo(() => withTile(scene, laid), [scene, `${laid}`]);
  const silent = useSilence(waiting);
  const isUploading = waiting.some(({ action }) => action.do === "open");
  const root = useKeptFocus();
  useResultInSight(root, head.ending);
  const [kept] = useState(() => ({
    hand: new Hand(),
    drafts: new Map<string, string>(),
    sight: { levels: 0 },
  }));
  usePolling(snapshot.busy && !waiting.length, send);
  useDownload(snapshot.download, view, send);
  useSounds(shown.tiles.length, snapshot, view);

  const host: Host = {
    view,
    complain,
    silent,
    poll: () => send({ do: "poll" }),
    ...kept,
    ...given,
    send(action) {
      kept.hand.drop();
      const { levels } = kept.sight;
      complain(send(action.do === "export" && levels ? { ...action, levels } : action) ? "" : "too_large");
    },
    say: (key, fields) => say(snapshot, key, fields),
    preview: (tiles) => setPreview({ tiles, revision: snapshot.revision }),
  };
  const notice = complaint ? { text: host.say(complaint), tone: "bad", buttons: [] } : snapshot.notice;

  function onKey(event: KeyboardEvent): void {
    event.stopPropagation();
    wakeSound(view);
    if (takeShortcut(event, event.currentTarget as HTMLElement)) event.preventDefault();
    const step = STEP_KEYS[event.key];
    const typing = (event.target as Element).matches("input, textarea, select");
    if (
      step &&
      !typing &&
      !event.defaultPrevented &&
      [...panel, ...below].some(({ kind }) => kind === "steps")
    ) {
      event.preventDefault();
      host.send(step);
    }
  }

  /** A file that is dropped elsewhere makes the browser leave the page. */
  function onDrag(event: DragEvent): void {
    const upload = panel.find((block) => block.kind === "upload");
    if (!upload || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop")
      sendFiles([...event.dataTransfer.files].slice(0, upload.many ? undefined : 1), host);
  }

  return (
    <HostContext.Provider value={host}>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset would bring the host's form styles */}
      <div
        ref={root}
        class="stack5"
        style={size ? `--s5-size:${size}px` : undefined}
        role="group"
        aria-label="Stack5"
        lang={snapshot.lang}
        tabIndex={-1}
        data-ply={scene.tiles.length}
        data-bare={bare || undefined}
        data-size={size}
        data-mode={snapshot.mode}
        data-settled={!snapshot.busy && scene === snapshot.board.scene}
        data-ending={head.ending}
        onClickCapture={() => wakeSound(view)}
        onDragOver={onDrag}
        onDrop={onDrag}
        onKeyDown={onKey}
        onKeyUp={(event) => event.stopPropagation()}
        onKeyPress={(event) => event.stopPropagation()}
        {...keepsKeys}
      >
        {snapshot.bar.length > 0 && <Panel blocks={snapshot.bar} place="top" />}
        <div class="stack5-layout">
          <div class="stack5-head">
            <div class="stack5-title">
              {head.side && <SideChip side={head.side} />}
              <span>{head.title}</span>
              {(head.thinking || isUploading) && <span class="stack5-thinking" aria-hidden="true" />}
              {head.spoken && <ReadAloud text={head.spoken} lang={snapshot.lang} />}
            </div>
            {head.detail && <div class="stack5-detail">{head.detail}</div>}
          </div>
          <Board
            snapshot={snapshot}
            scene={shown}
            landing={laid !== undefined}
            preview={preview.revision === snapshot.revision ? preview.tiles : []}
          >
            {!bare && <Panel blocks={below} place="below" />}
          </Board>
          <div class="stack5-notices" role="status">
            {silent && (
              <div class={classes("notice", "warning", "silent")}>
                {host.say("silent")}
                {snapshot.rescue && <Copy label={host.say("moves_so_far")} text={snapshot.rescue} />}
              </div>
            )}
            {notice && (
              <div class={classes("notice", notice.tone)}>
                <div>{notice.text}</div>
                {notice.buttons.length > 0 && <Buttons buttons={notice.buttons} look="plain" />}
              </div>
            )}
          </div>
          {!bare && <Panel blocks={panel} place="panel" />}
        </div>
        <div class="stack5-spoken" aria-live="polite" aria-atomic="true">
          {snapshot.announcement}
        </div>
      </div>
    </HostContext.Provider>
  );
}

/** Scrolls to the notice that tells how a game has ended, unless the player has turned to something else. */
function useResultInSight(root: RefObject<HTMLElement | null>, ending: Ending | null): void {
  useEffect(() => {
    const view = root.current;
    if (!ending || !view?.matches(":focus-within")) return;
    const { top, bottom } = view.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) {
      view.querySelector(".stack5-notices")?.scrollIntoView({ block: "nearest" });
    }
  }, [ending]);
}

/** If a redraw removes the focused control, the next key would reach the notebook: focus the board. */
function useKeptFocus() {
  const root = useRef<HTMLDivElement>(null);
  const hadFocus = root.current?.matches(":focus-within");
  useLayoutEffect(() => {
    if (hadFocus && !root.current?.matches(":focus-within")) {
      root.current?.querySelector<HTMLElement>("[role=grid]")?.focus({ preventScroll: true });
    }
  });
  return root;
}
