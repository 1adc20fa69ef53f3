// Python's folder of learners, mirrored in IndexedDB: a file's path is its key, and its bytes the value.
import type { StorageProblem } from "./messages";
import type { Bytes } from "./payloads";
import { type Files, write } from "./python";

export const FOLDER = "/stack5";
const DATABASE = "stack5";
const FORMAT = 1;
const STORE = "files";

type Tree = Map<string, Bytes>;

function answer<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

function differences(one: Tree, other: Tree): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((path) => {
    const [a, b] = [one.get(path), other.get(path)];
    return !a || !b || indexedDB.cmp(a, b) !== 0;
  });
}

export class Storage {
  private database: IDBDatabase | null = null;
  /** What the database held when we last saw it. */
  private known: Tree = new Map();
  /** Hears when one of them has stored something. */
  readonly otherTabs = new BroadcastChannel(DATABASE);

  constructor(private readonly files: Files) {
    files.mkdirTree(FOLDER);
  }

  /**
   * Takes in other tabs' files, lets `flush` write, and stores the result. It is all one transaction, so to
   * Python another tab is just another writer of a file. `flush` is called even if nothing can be stored.
   */
  async sync(flush: () => void): Promise<StorageProblem | null> {
    let flushed = false;
    try {
      this.database ??= await this.open();
      const transaction = this.database.transaction(STORE, "readwrite");
      const ended = new Promise((done) => {
        transaction.oncomplete = () => done(null);
        transaction.onabort = () => done(transaction.error ?? new Error("aborted"));
      });
      const store = transaction.objectStore(STORE);
      const [paths, contents] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
      this.takeIn(new Map(paths.map((path, index) => [`${path}`, contents[index]])));
      flushed = true;
      flush();
      const local = new Map(this.read());
      const changed = differences(local, this.known);
      for (const path of changed) local.has(path) ? store.put(local.get(path), path) : store.delete(path);
      const error = await ended;
      if (error) throw error;
      this.known = local;
      if (changed.length) this.otherTabs.postMessage(null);
      return null;
    } catch (error) {
      if (!flushed) flush();
      this.database?.close(); // a browser may cut the connection of a tab that sleeps
      this.database = null;
      return (error as Error).name === "QuotaExceededError" ? "storage_full" : "storage_forbidden";
    }
  }

  private open(): Promise<IDBDatabase> {
    const request = indexedDB.open(DATABASE, FORMAT);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    return answer(request).then((database) => {
      database.onversionchange = () => database.close(); // so that a later release can upgrade it
      return database;
    });
  }

  private takeIn(stored: Tree): void {
    for (const path of differences(stored, this.known)) {
      const [file, content] = [`${FOLDER}/${path}`, stored.get(path)];
      if (this.files.analyzePath(file).exists) this.files.unlink(file); // Python notices a new file for sure
      if (content) write(this.files, file, content.slice());
    }
    this.known = stored;
    for (const name of this.names("")) if (!this.names(name).length) this.files.rmdir(`${FOLDER}/${name}`);
  }

  private read(): [string, Bytes][] {
    const paths = this.names("").flatMap((learner) =>
      this.names(learner).map((name) => `${learner}/${name}`),
    );
    return paths.map((path) => [path, this.files.readFile(`${FOLDER}/${path}`)]);
  }

  private names(folder: string): string[] {
    return this.files.readdir(`${FOLDER}/${folder}`).filter((name) => !name.startsWith("."));
  }
}
