// Turns what Trunk built into the files that are served, and names them all by one hash of their contents, so that no
// cache can mix two builds.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { resolve } from 'node:path';

import { split } from './split';

const site = (name: string) => resolve(process.env.TRUNK_STAGING_DIR ?? 'dist', name);
const output = (program: string, ...options: string[]) => execFileSync(program, options, { maxBuffer: Infinity });

const built = (await readdir(site('.'))).filter((name) => name.startsWith('wavelens-web-'));
const [bindings, module] = ['.js', '.wasm'].map((ending) => site(built.find((name) => name.endsWith(ending)) ?? ending)) as [string, string];

// wasm-bindgen's own functions take no further imports.
appendFileSync(bindings, `
export function addImports(more) { const own = __wbg_get_imports; __wbg_get_imports = () => ({ ...own(), ...more }); }`);

const bundle = (entry: string, ...options: string[]) =>
  output('web/node_modules/.bin/esbuild', entry, '--bundle', '--minify', '--log-level=warning', ...options);
const script = bundle('web/boot/main.ts', `--alias:bindings=${bindings}`, '--define:import.meta.url=location.href');
const styles = bundle('static/css/index.css', '--external:*.woff2');
const isRelease = process.env.TRUNK_PROFILE === 'release';
const [first, rest] = isRelease ? split(module) : [readFileSync(module)];
// A quarter smaller than gzip makes it, and as small on a server that compresses nothing.
const xz = ['--stdout', '--check=crc32', '--threads=1', `--lzma2=${isRelease ? 'preset=6e,lc=4,pb=0' : 'preset=0'}`];
const packed = execFileSync('xz', xz, { input: first, maxBuffer: Infinity });

const files = { js: script, css: styles, 'wasm.xz': packed, ...(rest && { 'rest.wasm': rest }) };
const contents = Buffer.concat([...Object.values(files), readFileSync(site('editor.js'))]);
const id = createHash('sha256').update(contents).digest('hex').slice(0, 16);
Object.entries(files).forEach(([ending, bytes]) => writeFileSync(site(`wavelens-${id}.${ending}`), bytes));
renameSync(site('editor.js'), site(`editor-${id}.js`));
[...built, 'static/css'].forEach((name) => rmSync(site(name), { recursive: true }));

const tags = `<link rel="stylesheet" href="./wavelens-${id}.css">
<link rel="preload" as="fetch" crossorigin href="./wavelens-${id}.wasm.xz">
<script defer src="./wavelens-${id}.js"></script>
`;
const page = readFileSync(site('index.html'), 'utf8').replace(/<link[^>]*rel="rust"[^>]*>/, '');
writeFileSync(site('index.html'), page.replace('<html', `<html data-build="${id}"`).replace('</head>', `${tags}</head>`));
