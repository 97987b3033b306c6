// Keeps texts so that no tab can overwrite another's.
//
// A page writes a text only under a key that it made itself since it was loaded. To edit any other text, it stores the
// result under a new key and notes which revision that replaces. So a write never has to read first, and can start even
// as the page closes. If two tabs edit one text there are two texts; if only one does, tidying deletes the older.
import { Database } from './database';
import { type About, erase, noRecords, preview, PREVIEWED_CHARACTERS, readRecords, readText, type Records, type Revision, settle, type Store, touched } from './records';
import { type Change, type Splice, startOf } from './splice';
import { follow, tidy } from './tidy';

/** Where the edits of an open text go. */
interface Handle {
  key: string;
  /** For another page's text, the revision that was read. It is the page's own once this is gone. */
  borrows?: Revision;
  replaces?: Revision;
}

/** The last save, which the next edit of a large text builds on. */
interface Saved {
  key: string;
  text: string;
  cut?: object;
  /** The stamp with which the text was last written whole, and the changes since. */
  of: string;
  changes: Change[];
}

/** Reading a text copies it once for each change, so after this many it is written whole again. */
const MOST_CHANGES = 16;
/** A second copy of a text of this length is not left until the next tidy-up. */
const LONG = 1_000_000;

/** A text as the list shows it. */
interface Entry {
  key: string;
  name: string;
  is_own: boolean;
  is_edited: boolean;
  saved: number;
  length: number;
  preview: string;
  /** JSON. */
  place: string;
}

const unique = () => `${Date.now().toString(16)}-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;

/** Each field gets its type here, so that one odd record cannot keep the page from reading the rest. */
function entryOf(records: Records, key: string, about: About): Entry {
  // Half of a surrogate pair is the one string that JSON can hold and the page cannot read.
  const words = (value: unknown) => (typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\ufffd') : '');
  return {
    key,
    name: words(records.title.get(key) ?? about.name),
    is_own: Boolean(about.isOwn),
    is_edited: Boolean(about.isEdited),
    saved: Number(about.saved) || 0,
    length: about.length >>> 0,
    preview: words(about.preview),
    place: words(records.visit.get(key)?.place),
  };
}

/** Each opening of a text has an id, which the page passes to these methods. A key names what is stored. */
export class Shelf {
  private readonly database = new Database();
  private readonly handles = new Map<string, Handle>();
  /** By key, the handles of the texts that this page writes. */
  private readonly own = new Map<string, Handle>();
  /** By key, the successor that this page has made or seen. Two tabs may each have made one. */
  private readonly successors = new Map<string, string>();
  /** By key, what the browser would not store. It lasts as long as the page. */
  private readonly refused = new Map<string, { text: string; about: About }>();
  /** By key, the stamp of the last save that was begun. */
  private readonly newest = new Map<string, string>();
  private last: Saved | undefined;
  private hasAskedToPersist = false;
  private lastVisit = 0;

  constructor() {
    addEventListener('beforeunload', (event) => {
      if ([...this.refused.values()].some(({ about }) => about.isOwn)) event.preventDefault();
    });
  }

  keyOf(id: string): string {
    return this.handles.get(id)?.key ?? id;
  }

  isStoredUnder(id: string, key: string): boolean {
    return this.keyOf(id) === key || this.keyOf(id) === this.latestOf(key);
  }

  /** Stores a text that has just been opened, unless it came from here. Gives whether it is stored. */
  async keep(id: string, text: string, name: string, isOwn: boolean): Promise<boolean> {
    if (this.handles.has(id)) return true;
    const isStored = await this.save(id, text, name, isOwn);
    if (text.length > LONG) settle(this.database.transact(tidy));
    return isStored;
  }

  /** With a `splice`, nothing here reads `text` unless it must be written whole. */
  async save(id: string, text: string, name: string, isOwn: boolean, splice?: Splice): Promise<boolean> {
    // Emptying the editor is how people start on another text, and must not cost them this one.
    if (!splice && !/\S/.test(text)) return true;
    const isEdited = this.handles.has(id);
    const { key, replaces } = this.ownHandle(id);
    const start = splice ? startOf(splice, PREVIEWED_CHARACTERS) : text;
    const about = { name, isOwn, isEdited, stamp: unique(), saved: Date.now(), length: text.length, preview: preview(start), replaces };
    const whole: Saved = { key, text, cut: splice?.cut, of: about.stamp, changes: [] };
    this.newest.set(key, about.stamp);
    const edited = splice && this.editedBy(splice, whole);
    try {
      if (!edited) await this.writeWhole(whole, about);
      else if (!(await this.writeEdits(edited, about))) {
        // A later edit has the newer text, and finds the same fault.
        if (this.newest.get(key) !== about.stamp) return true;
        await this.writeWhole(whole, about);
      }
      this.refused.delete(key);
      if (isOwn) this.askToPersist();
      return true;
    } catch {
      this.refused.set(key, { text, about });
      // Edits of a text that is not there would take the place of the edits that are stored.
      this.last = undefined;
      return false;
    }
  }

  visit(id: string, place: string): void {
    // Leaving one text and opening the next can fall in one millisecond, and their order must survive that.
    this.lastVisit = Math.max(Date.now(), this.lastVisit + 1);
    this.put({ place, touched: this.lastVisit }, 'visit', this.keyOf(id));
  }

  rename(key: string, title: string): void {
    this.put(title, 'title', key);
  }

  /** Opens under `id` the text that had `key`, or else the one last seen. Gives its entry as JSON, and the text. */
  async load(id: string, key: string | undefined): Promise<[string, string] | undefined> {
    const found = await this.read(key === undefined ? undefined : this.latestOf(key));
    if (!found) return undefined;
    const { entry, about, text } = found;
    if (about.replaces) this.successors.set(about.replaces.key, entry.key);
    this.handles.set(id, this.own.get(entry.key) ?? { key: entry.key, borrows: { key: entry.key, stamp: about.stamp } });
    return [JSON.stringify(entry), text];
  }

  /** Opens exactly the text with `key`, which the list has just shown, even if this page has edited an earlier state of it. */
  pick(id: string, key: string): Promise<[string, string] | undefined> {
    this.successors.delete(key);
    return this.load(id, key);
  }

  /** The user's own texts as JSON, the last seen first. */
  async list(): Promise<string> {
    const records = await this.withRecords((_, records) => records).catch(noRecords);
    for (const [key, { about }] of this.refused) records.about.set(key, about);
    const own = [...records.about].filter(([, about]) => about.isOwn).sort(([a], [b]) => touched(records, b) - touched(records, a));
    return JSON.stringify(own.map(([key, about]) => entryOf(records, key, about)));
  }

  remove(key: string): void {
    this.refused.delete(key);
    settle(this.withRecords((store, records) => erase(store, records, key)));
  }

  /** `next` as changes to what is stored, if `splice` follows from the last save. */
  private editedBy({ cut, base, change }: Splice, next: Saved): Saved | undefined {
    const { last } = this;
    if (last?.key !== next.key || (last.cut !== cut && last.text !== base)) return undefined;
    const previous = last.changes.at(-1);
    const supersedes = previous?.[0] === change[0] && previous[1] === change[1];
    const changes = [...last.changes.slice(0, supersedes ? -1 : undefined), change];
    return changes.length > MOST_CHANGES ? undefined : { ...next, of: last.of, changes };
  }

  private writeWhole(saved: Saved, about: About): Promise<void> {
    const { key, text } = (this.last = saved);
    return this.database.transact((store) => {
      settle(store.put(text, key));
      settle(store.put(about, ['about', key]));
      settle(store.delete(['edits', key]));
      store.transaction.commit();
    });
  }

  /** Gives whether the text that they change was there. Its write may have failed, or another tab may have deleted it. */
  private writeEdits(saved: Saved, about: About): Promise<boolean> {
    const { key, of, changes } = (this.last = saved);
    return this.database.transact(async (store) => {
      const stored = store.get(['about', key]) as Promise<About | undefined>;
      settle(store.put({ of, changes, about }, ['edits', key]));
      store.transaction.commit();
      return (await stored)?.stamp === of;
    });
  }

  private async read(wanted: string | undefined): Promise<{ entry: Entry; about: About; text: string } | undefined> {
    const refused = wanted === undefined ? undefined : this.refused.get(wanted);
    if (wanted !== undefined && refused) return { entry: entryOf(noRecords(), wanted, refused.about), ...refused };
    const reading = this.withRecords(async (store, records) => {
      const latest = () => [...records.about.keys()].sort((a, b) => touched(records, b) - touched(records, a))[0];
      const key = wanted === undefined ? latest() : follow(records, wanted);
      const about = key === undefined ? undefined : records.about.get(key);
      if (key === undefined || !about) return undefined;
      const text = await readText(store, records, key);
      return text === undefined ? undefined : { entry: entryOf(records, key, about), about, text };
    });
    return reading.catch(() => undefined);
  }

  /** Tidies first. That writes, and a full disk must not keep what is stored from being read. */
  private withRecords<Result>(act: (store: Store, records: Records) => Result | Promise<Result>): Promise<Result> {
    const after = (prepare: typeof tidy) => this.database.transact(async (store) => act(store, await prepare(store)));
    return after(tidy).catch(() => after(readRecords));
  }

  private latestOf(key: string): string {
    const next = this.successors.get(key);
    return next === undefined ? key : this.latestOf(next);
  }

  private ownHandle(id: string): Handle {
    const known = this.handles.get(id);
    if (known && !known.borrows) return known;
    const handle = { key: known ? unique() : id, replaces: known?.borrows };
    if (known) this.successors.set(known.key, handle.key);
    this.handles.set(id, handle);
    this.own.set(handle.key, handle);
    return handle;
  }

  private put(value: unknown, kind: 'visit' | 'title', key: string): void {
    settle(
      this.database.transact((store) => {
        settle(store.put(value, [kind, key]));
        store.transaction.commit();
      }),
    );
  }

  /** Without this, a browser that is short of space may drop all that the site has stored. */
  private askToPersist(): void {
    // Over plain HTTP there is no such call.
    if (!this.hasAskedToPersist && isSecureContext) settle(navigator.storage.persist());
    this.hasAskedToPersist = true;
  }
}
