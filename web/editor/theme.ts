// Every colour is one of the page's variables, so the editor follows the page's theme.
import { EditorView } from '@codemirror/view';

const tint = (colour: string, percent: number) => `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;

const underline = (style: string, colour: string) => ({
  backgroundImage: 'none',
  textDecoration: `underline ${style} var(${colour})`,
  textDecorationSkipInk: 'none',
  textUnderlineOffset: '3px',
});

const control = {
  backgroundColor: 'var(--bg)',
  backgroundImage: 'none',
  border: '1px solid var(--line)',
  borderRadius: '6px',
  color: 'var(--text)',
  fontSize: '12px',
};

export const theme = EditorView.theme({
  '&': { height: '100%', backgroundColor: 'var(--bg)', color: 'var(--text)', fontSize: '12.5px' },
  '&.cm-focused': { outline: '2px solid var(--accent)', outlineOffset: '-2px' },
  '.cm-scroller': { overflow: 'auto', fontFamily: 'var(--mono)', fontVariantLigatures: 'none', lineHeight: '1.6' },
  '.cm-content': { caretColor: 'var(--text)', padding: '8px 0' },
  '.cm-content ::selection': { backgroundColor: tint('--accent', 28) },
  '.cm-placeholder': { color: 'var(--muted)' },
  '.cm-specialChar': { color: 'var(--red)' },
  '.cm-gutters': { backgroundColor: 'var(--panel)', color: 'var(--muted)', borderColor: 'var(--line)' },
  '.cm-activeLine': { backgroundColor: tint('--accent', 6) },
  '.cm-activeLineGutter': { backgroundColor: 'var(--accent-soft)', color: 'var(--text)' },
  '.cm-lintRange-error': underline('wavy', '--red'),
  '.cm-lintRange-warning': underline('dashed', '--amber'),
  '.cm-lintRange-info': underline('dotted', '--muted'),
  '.cm-diagnostic-error': { borderLeftColor: 'var(--red)' },
  '.cm-diagnostic-warning': { borderLeftColor: 'var(--amber)' },
  '.cm-diagnostic-info': { borderLeftColor: 'var(--muted)' },
  '.cm-tooltip': { ...control, backgroundColor: 'var(--panel)', maxWidth: '36rem', overflow: 'hidden' },
  '.cm-panels': { backgroundColor: 'var(--panel)', color: 'var(--text)', borderColor: 'var(--line)' },
  '.cm-part': { padding: '5px 14px', backgroundColor: 'var(--accent-soft)' },
  '.cm-button, .cm-button:active, .cm-textfield': control,
  '.cm-panel.cm-search [name=close]': { color: 'var(--text)' },
  '.cm-searchMatch': { backgroundColor: tint('--amber', 25) },
  '.cm-searchMatch-selected': { outline: '1px solid var(--amber)' },
});
