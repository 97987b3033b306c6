// Turns static/lessons into course.json, and lists the files of examples for rules, in the folder that it is given.
// docs/lessons.md describes the format. Whether a lesson is true is for core/tests/command/lessons to say.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { Marked } from 'marked';

import { withTerms } from './terms';

const SCENE = /^```scene\n(.*?)^```\n/ms;
const CHOICE = /^- \[([ x])\] (.+?) <!-- .+? -->\n {2}(.+)\n/gm;
const TABS: Record<string, string> = { text: 'input', check: 'check', decoder: 'reference', overview: 'overview' };

const markdown = new Marked({
  renderer: {
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      if (href.startsWith('rule:')) return `<button class="link" data-rule="${href.slice('rule:'.length)}">${text}</button>`;
      if (href.startsWith('figure:')) return `<b>${text}</b>`;
      return href === 'says:' ? text : false;
    },
  },
});

const read = (path: string) => readFileSync(join('static', path), 'utf8');
const inline = (text = '') => `<span>${markdown.parseInline(text, { async: false })}</span>`;
const pairs = (lines: string[], separator: string) =>
  Object.fromEntries(lines.filter(Boolean).map((line) => line.split(separator))) as Partial<Record<string, string>>;

function page(section: string, earlier: { file: string; options: { compiler: string } } | undefined) {
  const [title, ...rest] = section.split('\n');
  const body = rest.join('\n');
  const scene = pairs(SCENE.exec(body)?.[1]?.split('\n') ?? [], ': ');
  const file = scene.file ?? earlier?.file;
  const compiler = scene.compiler ?? earlier?.options.compiler;
  if (!file || !compiler) throw new Error(`the page "${title}" names no file, or no compiler`);
  const [rule, occurrence = '1'] = (scene.step ?? scene.before)?.split(' ') ?? [];
  return {
    title,
    html: `<div class="prose">${withTerms(markdown.parse(body.replace(SCENE, '').replace(CHOICE, ''), { async: false }))}</div>`,
    file,
    options: { ...pairs(scene.set?.split(' ') ?? [], '='), compiler },
    details: { compare: scene.compare, 'lesson-picture': scene.picture && 'yes' },
    tab: scene.compare ? 'compare' : (TABS[scene.view ?? ''] ?? 'steps'),
    also: scene.also,
    picture: scene.picture,
    step: rule && { rule, occurrence: Number(occurrence), stops_short: !scene.step },
    choices: [...body.matchAll(CHOICE)].map(([, mark, text, reply]) => ({
      html: inline(text),
      reply: withTerms(inline(reply)),
      is_right: mark === 'x',
    })),
    solution: scene.solution && read(scene.solution),
    exercise: scene.solution && { original: read(file), goal: scene.goal ?? 'safe' },
  };
}

function lesson(name: string) {
  const [head = '', ...sections] = read(`lessons/${name}`).split(/^## /m);
  const [, chapter, title, about] = /^# (.+?): (.+)\n\n(.+)\n/.exec(head) ?? [];
  if (!about || sections.length === 0) throw new Error(`${name} needs "# Chapter: Title", a line about it, and a page`);
  const pages: ReturnType<typeof page>[] = [];
  for (const section of sections) pages.push(page(section, pages.at(-1)));
  // Without its number, so that links and progress survive a new order.
  return { id: name.replace(/^\d+-|\.md$/g, ''), chapter, title, about, pages };
}

const out = process.argv[2] ?? '.';
const names = (folder: string, ending: string) => readdirSync(join('static', folder)).filter((name) => name.endsWith(ending)).sort();
writeFileSync(join(out, 'course.json'), JSON.stringify(names('lessons', '.md').map(lesson)));
const specimens = ['examples/hazards', 'examples/waits'].flatMap((folder) => names(folder, '.txt').map((name) => `static/${folder}/${name}\n`));
writeFileSync(join(out, 'specimens.txt'), specimens.join(''));
