// CodeMirror behind the few calls that web/src/editor.rs makes.
import { defaultKeymap, history, historyField, historyKeymap, isolateHistory, redo, undo } from '@codemirror/commands';
import { lintGutter, nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { Annotation, type EditorState } from '@codemirror/state';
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

/** The editor that was closed last. One that opens on the same work takes over what can be undone. */
let closed: { work: string; state: EditorState; startedBlank: boolean } | undefined;

/** Blank lines at either end do not count: a selection with the pointer often misses them. */
function isAllSelected({ doc, selection: { main } }: EditorState): boolean {
  const isBlank = (from: number, to: number) => to - from < 100 && doc.sliceString(from, to).trim() === '';
  return isBlank(0, main.from) && isBlank(main.to, doc.length);
}

class Editor {
  private readonly view: EditorView;
  /** Runs while there are edits that the page has not been told of. */
  private timer: number | undefined;
  private readonly listening = new AbortController();
  private readonly startedBlank: boolean;

  constructor(
    parent: Element,
    private readonly work: string,
    text: string,
    tokenise: Tokenise,
    private readonly onChange: (text: string) => void,
    private readonly onSelect: (firstLine: number, lastLine: number) => void,
  ) {
    const earlier = closed?.work === work && closed.state.doc.eq(closed.state.toText(text)) ? closed : undefined;
    closed = undefined;
    const extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      highlight(tokenise),
      history(),
      earlier ? historyField.init(() => earlier.state.field(historyField)) : [],
      search({ top: true }),
      placeholder('Paste a RADV log, ACO IR, AMD GPU assembly or MIR'),
      // Tab is left unbound, so it moves the focus.
      keymap.of([{ key: 'Mod-z', run: () => this.undo() }, ...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: 'F8', run: nextDiagnostic }]),
      theme,
      EditorView.contentAttributes.of({ 'aria-label': 'Program text', tabindex: '0' }),
      // Tells the page that a paste would replace the whole text.
      EditorView.contentAttributes.compute(['doc', 'selection'], (state): Record<string, string> =>
        isAllSelected(state) ? { 'data-all-selected': '' } : {},
      ),
      EditorView.updateListener.of((update) => this.updated(update)),
      EditorView.domEventHandlers({
        blur: () => this.flush(),
        // A dropped file is the page's to open, not text to insert at the pointer.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
    this.startedBlank = earlier?.startedBlank ?? text === '';
    // Captured, so that the page has the last edit before it acts on the same event.
    const { signal } = this.listening;
    for (const leaving of ['popstate', 'beforeunload', 'pagehide', 'visibilitychange', 'paste', 'drop']) {
      addEventListener(leaving, () => this.flush(), { capture: true, signal });
    }
    addEventListener('keydown', (event) => this.keyElsewhere(event), { signal });
  }

  /** Replaces the part of the text that differs, as one step that can be undone. */
  setText(text: string) {
    this.stopTimer();
    const [old, wanted] = [this.view.state.doc.toString(), this.view.state.toText(text).toString()];
    const shorter = Math.min(old.length, wanted.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === wanted[from]) from++;
    while (kept < shorter - from && old.at(-1 - kept) === wanted.at(-1 - kept)) kept++;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: wanted.slice(from, wanted.length - kept) },
      selection: { anchor: from },
      annotations: [fromPage.of(true), isolateHistory.of('full')],
    });
  }

  select(firstLine: number, lastLine: number) {
    const [{ from }, { to }] = [this.line(firstLine), this.line(lastLine)];
    const effects = EditorView.scrollIntoView(from, { y: 'center' });
    this.view.dispatch({ selection: { anchor: from, head: to }, effects, annotations: fromPage.of(true) });
    this.view.focus();
  }

  setProblems(json: string) {
    const { state } = this.view;
    this.view.dispatch(setDiagnostics(state, place(JSON.parse(json) as Problem[], state.doc)));
  }

  reveal(line: number) {
    const { from } = this.line(line);
    // The page may be echoing the user's own selection, which must stay as it is.
    const [first, last] = this.selectedLines();
    if (line >= first && line <= last && this.view.hasFocus) return;
    const effects = EditorView.scrollIntoView(from, { y: 'center' });
    this.view.dispatch({ selection: { anchor: from }, effects, annotations: fromPage.of(true) });
  }

  destroy() {
    this.flush();
    this.listening.abort();
    closed = { work: this.work, state: this.view.state, startedBlank: this.startedBlank };
    this.view.destroy();
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  /** Each text has a history of its own. What comes before a new, blank one is the text that was open until then. */
  private undo(): boolean {
    if (!undo(this.view) && this.startedBlank && this.view.state.doc.length === 0) window.history.back();
    return true;
  }

  /** A fix is made with a button, and can be undone without first going back into the editor. */
  private keyElsewhere(event: KeyboardEvent) {
    const hasOwnUndo = event.target instanceof Element && event.target.closest('input, textarea, dialog, .cm-editor');
    const key = event.key.toLowerCase();
    if (hasOwnUndo || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    if (key === 'z' && !event.shiftKey) this.undo();
    else redo(this.view);
    this.flush();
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
