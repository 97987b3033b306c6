// Trunk names the page's own files by their contents, but not the worker's or the editor's. This does, and tells the page.
import { createHash } from 'node:crypto';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';

process.chdir(process.env.TRUNK_STAGING_DIR ?? 'dist');

const hash = createHash('sha256');
for (const name of ['worker.js', 'worker_bg.wasm', 'editor.js']) hash.update(readFileSync(name));
const id = hash.digest('hex').slice(0, 16);

// Only an error that is thrown reaches the page; a rejected promise does not.
const start = `wasm_bindgen({ module_or_path: './worker-${id}.wasm' }).catch((error) => setTimeout(() => { throw error; }));`;
writeFileSync(`worker-${id}.js`, `${readFileSync('worker.js', 'utf8')}\n${start}\n`);
rmSync('worker.js');
renameSync('worker_bg.wasm', `worker-${id}.wasm`);
renameSync('editor.js', `editor-${id}.js`);
writeFileSync('index.html', readFileSync('index.html', 'utf8').replace('<html', `<html data-build="${id}"`));
