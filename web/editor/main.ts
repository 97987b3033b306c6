// CodeMirror behind the few calls that web/src/editor.rs makes.
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { lintGutter, nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { Annotation } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from '@codemirror/view';

import { highlight, type Tokenise } from './highlight';
import { place, type Problem } from './problems';
import { theme } from './theme';

const TYPING_PAUSE_MS = 300;

/** Marks a change that the page asked for, and so need not hear of. */
const fromPage = Annotation.define<true>();

class Editor {
  private readonly view: EditorView;
  /** Runs while there are edits that the page has not been told of. */
  private timer: number | undefined;

  constructor(
    parent: Element,
    text: string,
    tokenise: Tokenise,
    private readonly onChange: (text: string) => void,
    private readonly onSelect: (firstLine: number, lastLine: number) => void,
  ) {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      highlight(tokenise),
      history(),
      search({ top: true }),
      placeholder('Paste a RADV log, ACO IR, AMD GPU assembly or MIR'),
      // Tab is left unbound, so it moves the focus.
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: 'F8', run: nextDiagnostic }]),
      theme,
      EditorView.contentAttributes.of({ 'aria-label': 'Program text', tabindex: '0' }),
      // Tells the page that a paste would replace the whole text.
      EditorView.contentAttributes.compute(['doc', 'selection'], ({ doc, selection: { main } }): Record<string, string> =>
        main.from === 0 && main.to === doc.length ? { 'data-all-selected': '' } : {},
      ),
      EditorView.updateListener.of((update) => this.updated(update)),
      EditorView.domEventHandlers({
        blur: () => this.flush(),
        // A dropped file is the page's to open, not text to insert at the pointer.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  /** Replaces the text, as one step that can be undone. */
  setText(text: string) {
    this.stopTimer();
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: [fromPage.of(true), isolateHistory.of('full')],
    });
  }

  setProblems(json: string) {
    const { state } = this.view;
    this.view.dispatch(setDiagnostics(state, place(JSON.parse(json) as Problem[], state.doc)));
  }

  reveal(line: number) {
    const { doc } = this.view.state;
    const { from } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    // The page may be echoing the user's own selection, which must stay as it is.
    const [first, last] = this.selectedLines();
    if (line >= first && line <= last && this.view.hasFocus) return;
    const effects = EditorView.scrollIntoView(from, { y: 'center' });
    this.view.dispatch({ selection: { anchor: from }, effects, annotations: fromPage.of(true) });
  }

  destroy() {
    this.flush();
    this.view.destroy();
  }

  private selectedLines(): [number, number] {
    const { doc, selection } = this.view.state;
    const { from, to } = selection.main;
    // A selection that ends at the start of a line holds nothing of that line.
    return [doc.lineAt(from).number, doc.lineAt(Math.max(from, to - 1)).number];
  }

  private updated({ transactions, docChanged, selectionSet }: ViewUpdate) {
    if (transactions.some((transaction) => transaction.annotation(fromPage))) return;
    if (docChanged) {
      const pasted = transactions.some((transaction) => transaction.isUserEvent('input.paste'));
      this.stopTimer();
      this.timer = window.setTimeout(() => this.flush(), pasted ? 0 : TYPING_PAUSE_MS);
    }
    if (selectionSet) this.onSelect(...this.selectedLines());
  }

  private flush() {
    if (this.timer === undefined) return;
    this.stopTimer();
    this.onChange(this.view.state.doc.toString());
  }

  private stopTimer() {
    window.clearTimeout(this.timer);
    this.timer = undefined;
  }
}

export function open(...settings: ConstructorParameters<typeof Editor>) {
  return new Editor(...settings);
}
