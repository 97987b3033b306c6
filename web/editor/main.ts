// CodeMirror behind the few calls that web/src/editor.rs makes.
import { defaultKeymap, history, historyField, historyKeymap, isolateHistory, redo, redoDepth, undo, undoDepth } from '@codemirror/commands';
import { lintGutter, nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, type Extension, Text } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  showDialog,
  type ViewUpdate,
} from '@codemirror/view';

import type { Splice } from '../storage/splice';
import { banner } from './banner';
import { highlight, type Tokenise } from './highlight';
import { type Bounds, firstDifference, Part, shaderAt } from './part';
import { place, type Problem } from './problems';
import { theme } from './theme';

const TYPING_PAUSE_MS = 300;

/** Marks a change that the page asked for, and so need not hear of. */
const fromPage = Annotation.define<true>();

/** What the editor held before, the latest last. Without `bounds`, it was the whole text. */
type Left = { state: EditorState; bounds?: Bounds }[];

/** The editor that was closed last. One that opens on the same work takes over what can be undone. */
let closed: { work: string; left: Left; startedBlank: boolean } | undefined;

const isBlank = (doc: Text, from: number, to: number) => to - from < 100 && doc.sliceString(from, to).trim() === '';

/** Blank lines at either end do not count: a selection with the pointer often misses them. */
function isAllSelected({ doc, selection: { main } }: EditorState): boolean {
  return isBlank(doc, 0, main.from) && isBlank(doc, main.to, doc.length);
}

function waiting(): EditorState {
  const label = EditorView.contentAttributes.of({ 'aria-label': 'Reading the text' });
  return EditorState.create({ extensions: [theme, label, placeholder('Reading the text…'), EditorView.editable.of(false), EditorState.readOnly.of(true)] });
}

/** Lines that are passed in or out are those of the whole text, from 1. */
class Editor {
  private readonly view: EditorView;
  /** Runs while there are edits that the page has not been told of. */
  private timer: number | undefined;
  private readonly listening = new AbortController();
  private startedBlank = false;
  private readonly earlier: typeof closed;
  private left: Left;
  /** Nothing is held until the page has said where the shaders of `text` start. */
  private held: Part | 'whole' | undefined;
  /** The first line of each shader, while that is known for `text`. It is empty for a small text. */
  private starts: number[] | undefined;
  private chosen: number | undefined;
  /** What must wait until `starts` is known: going to the chosen shader, and then to a line. */
  private isChoiceDue = false;
  private dueMove: (() => void) | undefined;
  private problems: Problem[] = [];

  constructor(
    parent: Element,
    private readonly work: string,
    /** The whole text, as the page last gave it or was told of it. */
    private text: string,
    private readonly tokenise: Tokenise,
    private readonly onChange: (text: string, splice?: Splice) => void,
    private readonly onSelect: (firstLine: number, lastLine: number) => void,
  ) {
    this.earlier = closed?.work === work ? closed : undefined;
    this.left = this.earlier?.left ?? [];
    closed = undefined;
    this.view = new EditorView({ parent, state: waiting() });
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
    let wanted = this.held === 'whole' ? this.view.state.toText(text) : this.part?.within(text);
    // A fix may lie in a macro above the shader, and must be in view to be undone.
    if (!wanted && this.part && this.starts) {
      this.show(shaderAt(this.starts, firstDifference(this.text, text)));
      wanted = this.part.within(text);
    }
    [this.text, this.starts] = [text, undefined];
    if (wanted) return this.changeTo(wanted.toString());
    this.leave();
    [this.held, this.isChoiceDue] = [undefined, true];
    this.view.setState(waiting());
  }

  /** `json` has the first line of each shader of `text`, once that is known. */
  setShaders(text: string, json: string | undefined, chosen: number) {
    this.isChoiceDue ||= chosen !== this.chosen;
    const move = chosen === this.chosen ? this.dueMove : undefined;
    [this.chosen, this.dueMove] = [chosen, undefined];
    if (json !== undefined && text === this.text && !this.starts?.length) this.starts = JSON.parse(json) as number[];
    // Typing never changes what is held, even if it moves the shaders' bounds.
    if (this.isChoiceDue) this.showChosen();
    move?.();
  }

  select(firstLine: number, lastLine: number) {
    if (!this.reach(firstLine, () => this.select(firstLine, lastLine))) return;
    const [{ from }, { to }] = [this.line(firstLine), this.line(lastLine)];
    const effects = EditorView.scrollIntoView(from, { y: 'center' });
    this.view.dispatch({ selection: { anchor: from, head: to }, effects, annotations: fromPage.of(true) });
    this.view.focus();
  }

  setProblems(json: string) {
    this.problems = JSON.parse(json) as Problem[];
    this.markProblems();
  }

  reveal(line: number) {
    if (!this.reach(line, () => this.reveal(line))) return;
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
    this.leave();
    closed = { work: this.work, left: this.left, startedBlank: this.startedBlank };
    this.view.destroy();
  }

  private get part(): Part | undefined {
    return this.held === 'whole' ? undefined : this.held;
  }

  private get linesAbove(): number {
    return this.part?.linesAbove ?? 0;
  }

  /** An edit may have removed the chosen shader. */
  private chosenAmong(starts: number[]): number {
    return Math.min(this.chosen ?? 0, starts.length - 1);
  }

  private showChosen() {
    if (this.part || this.starts?.length) this.flush();
    this.isChoiceDue = !this.starts;
    if (!this.starts) return;
    const shader = this.chosenAmong(this.starts);
    this.show(shader);
    const start = this.starts[shader];
    if (!this.part && this.starts.length > 1 && start !== undefined) this.reveal(start);
  }

  private goBack() {
    this.showChosen();
    this.view.focus();
    this.onSelect(...this.selectedLines());
  }

  /** Whether `line` is held, if need be by going to its shader. If not, `again` is called when it can be. */
  private reach(line: number, again: () => void): boolean {
    const isHeld = this.held === 'whole' || (this.part && line > this.linesAbove && line <= this.linesAbove + this.view.state.doc.lines);
    this.dueMove = undefined;
    if (isHeld && (!this.isChoiceDue || this.held === 'whole')) return true;
    this.flush();
    if (this.starts) this.show(shaderAt(this.starts, line));
    else this.dueMove = again;
    return this.starts !== undefined;
  }

  /** Holds one shader of `text` or else all of it, with what could be undone when it was last held. */
  private show(shader: number) {
    const part = Part.of(this.text, this.starts ?? [], shader);
    if (part || this.held !== 'whole') this.hold(part);
  }

  private hold(part: Part | undefined) {
    this.leave();
    const doc = part?.doc ?? this.view.state.toText(this.text);
    const left = this.left.findLast(({ state, bounds }) => bounds?.shader === part?.shader && state.doc.eq(doc));
    const earlier = left?.state;
    this.left = this.left.filter((other) => other.bounds && other !== left);
    if (!this.held) this.startedBlank = earlier ? Boolean(this.earlier?.startedBlank) : this.text === '';
    this.held = part ?? 'whole';
    const extensions = [this.extensions(), earlier ? historyField.init(() => earlier.field(historyField)) : []];
    this.view.setState(EditorState.create({ doc, extensions }));
    if (part) this.view.dispatch({ effects: EditorView.scrollIntoView(0) });
    this.markProblems();
  }

  private leave() {
    const { state } = this.view;
    if (this.held === 'whole' || undoDepth(state) + redoDepth(state) > 0) this.left.push({ state, bounds: this.part?.bounds });
  }

  private extensions(): Extension {
    const { part, linesAbove } = this;
    return [
      lineNumbers({ formatNumber: (line) => String(linesAbove + line) }),
      lintGutter(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      highlight(this.tokenise),
      history(),
      part
        ? [
            banner(part, this.starts ? this.chosenAmong(this.starts) : (this.chosen ?? 0), () => this.goBack()),
            keymap.of([{ key: 'Mod-Alt-g', run: () => this.askForLine() }]),
          ]
        : placeholder('Paste a RADV log, ACO IR, AMD GPU assembly or MIR'),
      search({ top: true }),
      // Tab is left unbound, so it moves the focus.
      keymap.of([{ key: 'Mod-z', run: () => this.undo() }, ...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: 'F8', run: nextDiagnostic }]),
      theme,
      EditorView.contentAttributes.of({ 'aria-label': 'Program text', tabindex: '0' }),
      // Tells the page that a paste would replace the whole text. A shader that was cut out can be pasted back.
      EditorView.contentAttributes.compute(['doc', 'selection'], (state): Record<string, string> =>
        isAllSelected(state) && !(part && isBlank(state.doc, 0, state.doc.length)) ? { 'data-all-selected': '' } : {},
      ),
      EditorView.updateListener.of((update) => this.updated(update)),
      EditorView.domEventHandlers({
        blur: () => this.flush(),
        // A dropped file is the page's to open, not text to insert at the pointer.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
    ];
  }

  /** CodeMirror's own dialog would count from the start of the part. */
  private askForLine(): boolean {
    const { close, result } = showDialog(this.view, { label: 'Go to line', input: { type: 'text', name: 'line' }, focus: true, submitLabel: 'go' });
    void result.then((form) => {
      const line = Number(form?.querySelector('input')?.value.replaceAll(',', ''));
      this.view.dispatch({ effects: close });
      if (!Number.isInteger(line) || line < 1) return;
      this.reveal(line);
      this.view.focus();
      this.onSelect(line, line);
    });
    return true;
  }

  private changeTo(wanted: string) {
    const old = this.view.state.doc.toString();
    const shorter = Math.min(old.length, wanted.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === wanted[from]) from++;
    while (kept < shorter - from && old.at(-1 - kept) === wanted.at(-1 - kept)) kept++;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: Text.of(wanted.slice(from, wanted.length - kept).split('\n')) },
      selection: { anchor: from },
      annotations: [fromPage.of(true), isolateHistory.of('full')],
    });
  }

  private markProblems() {
    const { state } = this.view;
    if (this.held) this.view.dispatch(setDiagnostics(state, place(this.problems, state.doc, this.linesAbove)));
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number - this.linesAbove, 1), doc.lines));
  }

  /** Each text has a history of its own. What comes before a new, blank one is the text that was open until then. */
  private undo(): boolean {
    if (!undo(this.view) && !this.undoElsewhere() && this.startedBlank && this.view.state.doc.length === 0) window.history.back();
    return true;
  }

  /** Goes back to the lines that were edited last. They need not be a shader any more: it may have been deleted. */
  private undoElsewhere(): boolean {
    this.flush();
    for (const { state, bounds } of this.left.toReversed()) {
      const part = bounds && undoDepth(state) > 0 ? Part.again(this.text, bounds, state.doc) : undefined;
      if (!part) continue;
      this.hold(part);
      return undo(this.view);
    }
    return false;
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
    return [this.linesAbove + doc.lineAt(from).number, this.linesAbove + doc.lineAt(Math.max(from, to - 1)).number];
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
    const { doc } = this.view.state;
    const [text, splice] = this.part?.join(doc) ?? [doc.toString()];
    [this.text, this.starts] = [text, undefined];
    this.onChange(text, splice);
  }

  private stopTimer() {
    window.clearTimeout(this.timer);
    this.timer = undefined;
  }
}

export function open(...settings: ConstructorParameters<typeof Editor>) {
  return new Editor(...settings);
}
