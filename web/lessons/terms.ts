// Marks the glossary's terms in a lesson's HTML, as web/src/widgets/terms.rs does in the engine's sentences.
import { readFileSync } from 'node:fs';

const glossary = JSON.parse(readFileSync('static/glossary.json', 'utf8')) as { term: string; forms: string[] }[];
const capital = (form: string) => form.charAt(0).toUpperCase() + form.slice(1);
const terms = new Map(glossary.flatMap(({ term, forms }) => forms.flatMap((form) => [[form, term], [capital(form), term]] as const)));
const forms = [...terms.keys()].sort((a, b) => b.length - a.length).join('|');
/** What is left as it is, or else a term. */
const PIECE = new RegExp(`<(button|pre|code)\\b.*?</\\1>|<[^>]*>|(?<![\\w-])(${forms})(?![\\w-])`, 'gs');

/** Only the first use of each term is marked. */
export function withTerms(html: string): string {
  const seen = new Set<string>();
  return html.replace(PIECE, (piece, tag: string | undefined, form: string | undefined) => {
    const term = terms.get(form ?? (tag === 'code' ? piece.replace(/<\/?code>/g, '') : ''));
    if (!term || seen.has(term)) return piece;
    seen.add(term);
    return `<span class="term" tabindex="0" data-term="${term}">${piece}</span>`;
  });
}
