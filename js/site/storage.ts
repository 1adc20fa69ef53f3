// Python's folder of learners, mirrored in IndexedDB: a file's path is its key, and its bytes the value.
import type { Folder, Tree } from "./folder";
import type { StorageProblem } from "./messages";
import type { Bytes } from "./payloads";

const DATABASE = "stack5";
const FORMAT = 1;
const STORE = "files";
/** The key of a random text that each write renews. While it stays the same, no file need be read. */
const LAST_WRITE = ".last-write";

/** Joins another tab's version of a file with the one in the folder. Both began as `base`. */
export type Merge = (path: string, base: Bytes | undefined, theirs: Bytes) => void;

function answer<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

function isSame(one: Bytes | undefined, other: Bytes | undefined): boolean {
  return one === other || (!!one && !!other && indexedDB.cmp(one, other) === 0);
}

function differences(one: Tree, other: Tree): string[] {
  const paths = new Set([...one.keys(), ...other.keys()]);
  return [...paths].filter((path) => !isSame(one.get(path), other.get(path)));
}

async function allFiles(store: IDBObjectStore): Promise<Tree> {
  const [paths, contents] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
  const files: Tree = new Map(paths.map((path, index) => [`${path}`, contents[index]]));
  files.delete(LAST_WRITE);
  return files;
}

export class Storage {
  private database: IDBDatabase | null = null;
  /** What the database held when we last saw it. */
  private known: Tree = new Map();
  private lastWrite: string | undefined;
  /** Whether this tab has stored anything. */
  hasWritten = false;
  /** Hears when one of them has stored something. */
  readonly otherTabs = new BroadcastChannel(DATABASE);

  constructor(
    private readonly folder: Folder,
    private readonly merge: Merge,
  ) {}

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
      let lastWrite = await answer<string | undefined>(store.get(LAST_WRITE));
      if (!lastWrite || lastWrite !== this.lastWrite) this.takeIn(await allFiles(store));
      this.lastWrite = lastWrite;
      flushed = true;
      flush();
      const local = this.folder.read();
      const changed = differences(local, this.known);
      if (changed.length) {
        lastWrite = crypto.getRandomValues(new Uint32Array(2)).join("-");
        store.put(lastWrite, LAST_WRITE); // first, so that no change is ever stored without it
      }
      for (const path of changed) local.has(path) ? store.put(local.get(path), path) : store.delete(path);
      const error = await ended;
      if (error) throw error;
      this.known = local;
      this.lastWrite = lastWrite;
      if (changed.length) {
        this.hasWritten = true;
        this.otherTabs.postMessage(null);
      }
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

  /** Brings others' changes into the folder. Ours that could not be stored stay, even if they deleted the file. */
  private takeIn(stored: Tree): void {
    const local = this.folder.read();
    for (const path of differences(stored, this.known)) {
      const [base, ours, theirs] = [this.known.get(path), local.get(path), stored.get(path)];
      if (!ours || isSame(ours, base)) this.folder.replace(path, theirs);
      else if (theirs && !isSame(ours, theirs)) this.merge(path, base, theirs);
    }
    this.known = stored;
  }
}
