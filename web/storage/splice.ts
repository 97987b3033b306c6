// An edit of one part of a large text, which can be sent and stored without the rest.

/** So many UTF-16 units stay at the start and at the end, and `middle` takes the place of all between them. */
export type Change = [head: number, tail: number, middle: string];

export interface Splice {
  /** Only its identity counts. The change also fits any text that was made by a splice with the same cut. */
  cut: object;
  /** The text that the part was cut from. */
  base: string;
  change: Change;
}

/** This copies nothing until the result is read. */
export function changed(text: string, [head, tail, middle]: Change): string {
  return text.slice(0, head) + middle + text.slice(text.length - tail);
}

/** The first `length` units of the result, or a few more. */
export function startOf({ base, change: [head, tail, middle] }: Splice, length: number): string {
  return head >= length ? base.slice(0, length) : base.slice(0, head) + middle + base.slice(base.length - tail).slice(0, length);
}
