// The connection to IndexedDB, which is used since texts can be far larger than local storage allows.
import { type IDBPDatabase, openDB } from 'idb';

import type { Store } from './records';

const NAME = 'wavelens';
const STORE = 'texts';

export class Database {
  private open: IDBPDatabase | undefined;
  private opening: Promise<IDBPDatabase> | undefined;

  /** Runs `act` in one transaction. While the connection is open it starts at once, as a page that is closing needs. */
  async transact<Result>(act: (store: Store) => Result | Promise<Result>): Promise<Result> {
    const transaction = (this.open ?? (await this.connect())).transaction(STORE, 'readwrite');
    const run = async () => act(transaction.store);
    const [result] = await Promise.all([run(), transaction.done]);
    return result;
  }

  private connect(): Promise<IDBPDatabase> {
    const forget = () => {
      this.open?.close();
      this.open = this.opening = undefined;
    };
    // With no version it opens whichever there is, and it gives way to a page that wants a later one.
    this.opening ??= openDB(NAME, undefined, { upgrade: (db) => db.createObjectStore(STORE), blocking: forget, terminated: forget }).then(
      (db) => (this.open = db),
      (cause: unknown) => {
        forget();
        throw cause;
      },
    );
    return this.opening;
  }
}
