// What is stored for each text. It all lies in one object store: the text under its key, the rest under [kind, key].
import type { IDBPObjectStore } from 'idb';

import { type Change, changed } from './splice';

export type Store = IDBPObjectStore<unknown, ['texts'], 'texts', 'readwrite'>;

/** One state of one stored text. */
export interface Revision {
  key: string;
  stamp: string;
}

export interface Kinds {
  /** Written together with the text, and only by the page that made its key. */
  about: {
    name: string;
    isOwn: boolean;
    /** Whether it was changed after it was pasted or opened. */
    isEdited?: boolean;
    stamp: string;
    /** Milliseconds since 1970. */
    saved: number;
    length: number;
    preview: string;
    /** What the text was when this page began to edit it. */
    replaces?: Revision;
  };
  /** Later changes to a large text, which count only while its `about` has the stamp `of`. This `about` then stands for that one. */
  edits: { of: string; changes: Change[]; about: Kinds['about'] };
  /** Where any page last left it. The place is JSON that only the page reads. */
  visit: { place: string; touched: number };
  /** The name that the user gave it. */
  title: string;
  /** For a text that is gone, the key of the one that took its place. */
  moved: string;
}

export type About = Kinds['about'];
export type Records = { [Kind in keyof Kinds]: Map<string, Kinds[Kind]> };

export function noRecords(): Records {
  return { about: new Map(), edits: new Map(), visit: new Map(), title: new Map(), moved: new Map() };
}

export async function readRecords(store: Store): Promise<Records> {
  // Arrays sort after all strings, so this range leaves out the texts.
  const range = IDBKeyRange.lowerBound([]);
  const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
  const records = noRecords();
  (keys as [keyof Kinds, string][]).forEach(([kind, key], index) => {
    // A later release may have further kinds.
    (records[kind] as Map<string, unknown> | undefined)?.set(key, values[index]);
  });
  for (const [key, { of, about }] of records.edits) {
    if (records.about.get(key)?.stamp === of) records.about.set(key, about);
    else records.edits.delete(key);
  }
  return records;
}

/** With its edits made. */
export async function readText(store: Store, records: Records, key: string): Promise<string | undefined> {
  const text: unknown = await store.get(key);
  return typeof text === 'string' ? (records.edits.get(key)?.changes ?? []).reduce(changed, text) : undefined;
}

/** Stores a record, or with `undefined` deletes it, and keeps `records` in step. */
export function write<Kind extends keyof Kinds>(store: Store, records: Records, kind: Kind, key: string, value?: Kinds[Kind]): void {
  if (value === undefined) records[kind].delete(key);
  else records[kind].set(key, value);
  settle(value === undefined ? store.delete([kind, key]) : store.put(value, [kind, key]));
}

export function erase(store: Store, records: Records, key: string): void {
  settle(store.delete(key));
  for (const kind of ['about', 'edits', 'visit', 'title'] as const) write(store, records, kind, key);
}

/** For a request that nobody waits for. If it fails, so does its transaction, and that is what gets reported. */
export function settle(request: Promise<unknown>): void {
  request.catch(() => undefined);
}

export function touched(records: Records, key: string): number {
  return Math.max(records.visit.get(key)?.touched ?? 0, records.about.get(key)?.saved ?? 0);
}

export const PREVIEWED_CHARACTERS = 20_000;
const PREVIEW_LINES = 2;
const PREVIEW_WIDTH = 80;

/** The first lines that say something. Comments, directives and a dump's headings are the same in many texts. */
export function preview(text: string): string {
  const lines = text.slice(0, PREVIEWED_CHARACTERS).split(/[\r\n]+/).map((line) => line.replace(/\s+/g, ' ').trim());
  const telling = lines.filter((line) => !/^($|[;.#/]|After |ACO shader|BB\d|live in|demand)/.test(line));
  const shown = telling.length > 0 ? telling : lines.filter(Boolean);
  return shown.slice(0, PREVIEW_LINES).map((line) => [...line].slice(0, PREVIEW_WIDTH).join('')).join('\n');
}
