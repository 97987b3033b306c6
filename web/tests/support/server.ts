// A plain static server for dist/, on a free port and below a sub-path, as a site of project pages would have it.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

// `WAVELENS_DIST` names another build, such as a released one, to try the tests on.
export const DIST = process.env.WAVELENS_DIST ?? join(import.meta.dirname, '../../../dist');
const SUB_PATH = '/tools/wavelens/';
const TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
  '.xz': 'application/x-xz',
};

async function find(folder: string, url: string) {
  // Parsing resolves every `..`, so what starts with the sub-path lies inside the folder.
  const { pathname } = new URL(url, 'http://localhost');
  if (!pathname.startsWith(SUB_PATH)) throw new Error('outside the site');
  const name = pathname.slice(SUB_PATH.length) || 'index.html';
  return { body: await readFile(join(folder, name)), type: TYPES[extname(name)] ?? 'text/plain; charset=utf-8' };
}

export async function serveFolder(folder: string) {
  const server = createServer((request, response) => {
    find(folder, request.url ?? '/').then(
      ({ body, type }) => response.writeHead(200, { 'content-type': type }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`, close };
}

export default async function serve() {
  const { url, close } = await serveFolder(DIST);
  process.env.WAVELENS_URL = url;
  return close;
}
