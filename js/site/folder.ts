// Python's folder of learners, in memory. Paths are from that folder, and names that start with a dot are left out.
import type { Bytes } from "./payloads";
import { type Files, write } from "./python";

export const FOLDER = "/stack5";

export type Tree = Map<string, Bytes>;

export class Folder {
  /** What was read of each file, and the file's stamp then. */
  private seen = new Map<string, { stamp: string; content: Bytes }>();

  constructor(private readonly files: Files) {
    files.mkdirTree(FOLDER);
  }

  /** All the files. One that has not changed is not read again, and gives the very same array. */
  read(): Tree {
    const before = this.seen;
    const now = Date.now();
    this.seen = new Map();
    for (const path of this.paths(FOLDER)) {
      const { ino, size, mtime } = this.files.stat(path);
      const stamp = `${ino} ${size} ${+mtime}`;
      const known = before.get(path);
      const content = known?.stamp === stamp ? known.content : this.files.readFile(path);
      // A file of this very millisecond could change again and keep its stamp.
      this.seen.set(path, { stamp: +mtime < now ? stamp : "", content });
    }
    return new Map([...this.seen].map(([path, { content }]) => [path.slice(FOLDER.length + 1), content]));
  }

  /** Puts a new file in a path's place, which Python is sure to notice. With no content, only deletes. */
  replace(path: string, content: Bytes | undefined): void {
    const file = `${FOLDER}/${path}`;
    const wasThere = this.files.analyzePath(file).exists;
    if (wasThere) this.files.unlink(file);
    if (content) write(this.files, file, content.slice());
    else if (wasThere) this.removeEmptied(file);
  }

  private removeEmptied(path: string): void {
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent === FOLDER || this.files.readdir(parent).some((name) => !/^\.\.?$/.test(name))) return;
    this.files.rmdir(parent);
    this.removeEmptied(parent);
  }

  private paths(folder: string): string[] {
    const names = this.files.readdir(folder).filter((name) => !name.startsWith("."));
    return names.flatMap((name) => {
      const path = `${folder}/${name}`;
      return this.files.isDir(this.files.stat(path).mode) ? this.paths(path) : [path];
    });
  }
}
