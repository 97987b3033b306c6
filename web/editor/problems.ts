// Turns the core's diagnostics into CodeMirror's.
import type { Diagnostic } from '@codemirror/lint';
import type { Text } from '@codemirror/state';

/** The core's `Diagnostic`. Lines and columns count from 1, and columns and lengths are in characters. */
export interface Problem {
  severity: 'error' | 'warning' | 'note';
  line: number;
  column: number;
  length: number;
  message: string;
}

/** The UTF-16 offset that lies `characters` after `offset`, or the end of `text`. */
function advance(text: string, offset: number, characters: number): number {
  for (let left = characters; left > 0 && offset < text.length; left--) {
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return offset;
}

/** The text may have been edited since the problems were found, so each is clamped to what is there. */
export function place(problems: Problem[], doc: Text, linesAbove: number): Diagnostic[] {
  return problems
    .filter(({ line }) => line > linesAbove && line <= linesAbove + doc.lines)
    .map(({ severity, line, column, length, message }) => {
      const { from, text } = doc.line(line - linesAbove);
      const start = advance(text, 0, column - 1);
      const end = advance(text, start, length);
      return { from: from + start, to: from + end, severity: severity === 'note' ? 'info' : severity, message };
    });
}
