// The lines of one shader, which are all that the editor holds of a large text.
import { Text } from '@codemirror/state';

import type { Splice } from '../storage/splice';

/** The offset of the line that lies `lines` below the one at `offset`. */
function skip(text: string, offset: number, lines: number): number | undefined {
  for (let left = lines; left > 0; left--) {
    offset = text.indexOf('\n', offset) + 1;
    if (offset === 0) return undefined;
  }
  return offset;
}

/** The shader that a line belongs to. The first also has whatever stands above it. */
export function shaderAt(starts: number[], line: number): number {
  const next = starts.findIndex((start) => start > line);
  return next < 0 ? starts.length - 1 : Math.max(next - 1, 0);
}

/** The first line in which two texts differ. */
export function firstDifference(a: string, b: string): number {
  const CHUNK = 1 << 16;
  let at = 0;
  while (at < a.length && a.slice(at, at + CHUNK) === b.slice(at, at + CHUNK)) at += CHUNK;
  while (at < a.length && a[at] === b[at]) at++;
  let line = 1;
  for (let end = a.indexOf('\n'); end >= 0 && end < at; end = a.indexOf('\n', end + 1)) line++;
  return line;
}

/** As in the core, a carriage return alone ends no line, so that both count alike. */
const linesOf = (text: string) => Text.of(text.split(/\r?\n/));

/** Where a part lay. Unlike the part, it does not keep the whole text in memory. */
export interface Bounds {
  head: number;
  tail: number;
  shader: number;
  shaders: number;
  linesAbove: number;
}

export class Part {
  /** Its lines when it was cut. */
  readonly doc: Text;
  private readonly head: string;
  /** It starts with the end of the part's last line, so that no edit can join that line to the next. */
  private readonly tail: string;
  private readonly lineEnd: string;

  private constructor(
    private readonly base: string,
    from: number,
    to: number,
    readonly shader: number,
    readonly shaders: number,
    readonly linesAbove: number,
  ) {
    [this.head, this.tail] = [base.slice(0, from), base.slice(to)];
    const middle = base.slice(from, to);
    this.doc = linesOf(middle);
    this.lineEnd = middle.includes('\r\n') || base[to] === '\r' ? '\r\n' : '\n';
  }

  /** `starts` has the first line of each shader. There is no part if they share lines, as the sides of a diff do. */
  static of(text: string, starts: number[], shader: number): Part | undefined {
    if (starts.length < 2 || starts.some((start, index) => start <= (starts[index - 1] ?? 0))) return undefined;
    const [first, next] = [shader === 0 ? 1 : (starts[shader] ?? 1), starts[shader + 1]];
    const from = skip(text, 0, first - 1);
    if (from === undefined) return undefined;
    if (next === undefined) return new Part(text, from, text.length, shader, starts.length, first - 1);
    const end = skip(text, from, next - first);
    return end === undefined ? undefined : new Part(text, from, end - (text[end - 2] === '\r' ? 2 : 1), shader, starts.length, first - 1);
  }

  /** The part of `text` within `bounds`, if it reads as `doc`. */
  static again(text: string, { head, tail, shader, shaders, linesAbove }: Bounds, doc: Text): Part | undefined {
    const part = head + tail <= text.length ? new Part(text, head, text.length - tail, shader, shaders, linesAbove) : undefined;
    return part?.doc.eq(doc) ? part : undefined;
  }

  get bounds(): Bounds {
    const { head, tail, shader, shaders, linesAbove } = this;
    return { head: head.length, tail: tail.length, shader, shaders, linesAbove };
  }

  /** The whole text with `doc` in the place of this part, and how it was made. */
  join(doc: Text): [string, Splice] {
    const { base, head, tail } = this;
    const middle = doc.sliceString(0, doc.length, this.lineEnd);
    return [head + middle + tail, { cut: this, base, change: [head.length, tail.length, middle] }];
  }

  /** What `text` has in the place of this part, if all else is the same. */
  within(text: string): Text | undefined {
    const { head, tail } = this;
    const [from, to] = [head.length, text.length - tail.length];
    // For a long text, this is much faster than `startsWith`.
    const [above, below] = [text.slice(0, from), text.slice(to)];
    return from <= to && above === head && below === tail ? linesOf(text.slice(from, to)) : undefined;
  }
}
