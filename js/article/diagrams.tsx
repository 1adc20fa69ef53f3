// For paper, which cannot step: each position that has arrows or marks, with its move and its comment.
import { moveNumber, nameOf, stacksOf } from "../src/board/cells";
import { cameraFor } from "../src/board/geometry";
import { Annotations } from "../src/board/overlay";
import { Table, Tiles } from "../src/board/picture";
import type { Scene, Spot } from "../src/snapshot";
import type { Article } from "./article";

const MOST_DIAGRAMS = 60;

export function Diagrams({ article }: { article: Article }) {
  const drawnOn = [...article.data.steps.entries()].filter(([, { over }]) => over.arrows || over.marks);
  return drawnOn.slice(0, MOST_DIAGRAMS).map(([number, { mark, comment }]) => {
    const scene = article.sceneAt(number);
    return (
      <figure key={number}>
        <Diagram scene={scene} />
        <figcaption>
          {number > 0 && <b>{`${moveNumber(scene.tiles.length)} ${article.moveAt(number)}${mark} `}</b>}
          {comment}
        </figcaption>
      </figure>
    );
  });
}

function Diagram({ scene }: { scene: Scene }) {
  const camera = cameraFor(scene, null);
  const stacks = stacksOf(scene.tiles);
  const heightOf = (spot: Spot) => stacks.get(nameOf(spot))?.length ?? 0;
  return (
    <svg viewBox={camera.box.join(" ")} aria-hidden="true">
      <Table camera={camera} scene={scene} />
      <Tiles camera={camera} scene={scene} ceiling={Math.max(0, ...scene.tiles.map((tile) => tile[2]))} />
      <Annotations surface={{ camera, heightOf }} scene={scene} />
    </svg>
  );
}
