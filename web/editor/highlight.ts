// Colours the visible lines with tokens from the Rust side, so that there is one grammar.
import { type Extension, RangeSetBuilder } from '@codemirror/state';
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view';

/** The tokens of a line in order, with offsets in UTF-16 units. */
export type Tokenise = (line: string) => [from: number, to: number, className: string][];

/** The rest of a longer line stays plain. */
const COLOURED_COLUMNS = 4000;

function decorate(view: EditorView, tokenise: Tokenise): DecorationSet {
  const { doc } = view.state;
  const marks = new RangeSetBuilder<Decoration>();
  const last = doc.lineAt(view.viewport.to).number;
  for (let number = doc.lineAt(view.viewport.from).number; number <= last; number++) {
    const line = doc.line(number);
    for (const [from, to, className] of tokenise(line.text.slice(0, COLOURED_COLUMNS))) {
      marks.add(line.from + from, line.from + to, Decoration.mark({ class: className }));
    }
  }
  return marks.finish();
}

export function highlight(tokenise: Tokenise): Extension {
  return ViewPlugin.define(
    (view) => ({
      marks: decorate(view, tokenise),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.marks = decorate(update.view, tokenise);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}
