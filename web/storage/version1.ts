// Takes over the texts of storage version 1, which kept its list in local storage. That list is only ever read.
import { preview, type Records, type Store, write } from './records';

const LIST = 'wavelens.v1.shelf';
const STAMP = 'v1:';

interface Item {
  id: string;
  is_own?: boolean;
  place?: { name?: string };
  touched?: number;
}

function items(): Map<string, Item> {
  try {
    const list = JSON.parse(localStorage.getItem(LIST) ?? '[]') as (Item | null)[];
    return new Map(list.flatMap((item) => (typeof item?.id === 'string' ? [[item.id, item]] : [])));
  } catch {
    return new Map();
  }
}

/** Describes each text that has no description yet, or that a page of version 1 has worked on since it got one. */
export async function adopt(store: Store, records: Records): Promise<void> {
  const listed = items();
  for (const key of (await store.getAllKeys(IDBKeyRange.upperBound([], true))) as string[]) {
    const [item, known] = [listed.get(key), records.about.get(key)];
    const stamp = `${STAMP}${item?.touched}`;
    if (known && (!item || known.stamp === stamp || !known.stamp.startsWith(STAMP))) continue;
    const text: unknown = await store.get(key);
    if (typeof text !== 'string') continue;
    // Version 1 could lose a text's entry, and then nothing says that it was not the user's.
    const isOwn = (item?.is_own !== false || known?.isOwn === true) && text.trim() !== '';
    const saved = Number(item?.touched) || 0;
    const name = String(item?.place?.name ?? 'Recovered text');
    write(store, records, 'about', key, { name, isOwn, stamp, saved, length: text.length, preview: preview(text) });
    if (item?.place) write(store, records, 'visit', key, { place: JSON.stringify(item.place), touched: saved });
  }
}
