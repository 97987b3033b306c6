// Deletes what is stored twice or no longer wanted. It runs inside one transaction, so it never acts on a stale view.
import { erase, readRecords, readText, type Records, type Store, touched, write } from './records';
import { adopt } from './version1';

/** Unchanged examples and links are kept only for the back button. The user's own texts stay until they are removed. */
const MOST_BORROWED = 30;

export async function tidy(store: Store): Promise<Records> {
  const records = await readRecords(store);
  await adopt(store, records);
  const merge = (old: string, into: string) => {
    write(store, records, 'title', into, records.title.get(into) ?? records.title.get(old));
    erase(store, records, old);
    write(store, records, 'moved', old, into);
  };

  // A text goes once it has been edited under another key, unless it has itself been edited since.
  for (const [key, { replaces }] of [...records.about].sort(([, a], [, b]) => a.saved - b.saved)) {
    if (replaces && records.about.has(key) && records.about.get(replaces.key)?.stamp === replaces.stamp) merge(replaces.key, key);
  }

  const latestFirst = [...records.about].sort(([a], [b]) => touched(records, b) - touched(records, a));
  const alike = new Map<string, string>();
  for (const [key, { name, length, preview }] of latestFirst.filter(([, about]) => about.isOwn)) {
    const look = JSON.stringify([name, length, preview]);
    const later = alike.get(look);
    if (later !== undefined && (await readText(store, records, later)) === (await readText(store, records, key))) merge(key, later);
    else alike.set(look, later ?? key);
  }

  for (const [key] of latestFirst.filter(([, about]) => !about.isOwn).slice(MOST_BORROWED)) erase(store, records, key);
  for (const key of [...records.visit.keys()].filter((key) => !records.about.has(key))) write(store, records, 'visit', key);
  for (const key of [...records.moved.keys()]) {
    if (records.about.has(key) || follow(records, key) === undefined) write(store, records, 'moved', key);
  }
  return records;
}

/** The key under which the text that once had `key` is now. */
export function follow(records: Records, key: string): string | undefined {
  const seen = new Set<string>();
  let now: string | undefined = key;
  while (now !== undefined && !records.about.has(now)) {
    if (seen.has(now)) return undefined;
    seen.add(now);
    now = records.moved.get(now);
  }
  return now;
}
