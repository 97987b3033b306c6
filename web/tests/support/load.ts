import { gzipSync } from 'node:zlib';

import { expect, type Page } from '@playwright/test';

import { open } from './page';

/** Opens the page, and adds up the gzipped size of everything that it fetches until it is idle. */
export async function firstLoadBytes(page: Page): Promise<number> {
  const urls = new Set<string>();
  page.context().on('request', (sent) => urls.add(sent.url()));
  await open(page);
  await page.waitForLoadState('networkidle');

  const fetched = [...urls].filter((url) => url.startsWith('http'));
  expect(fetched.filter((url) => url.endsWith('.wasm.xz')), 'the module is among them').toHaveLength(1);
  expect(fetched.filter((url) => url.endsWith('rest.wasm')), 'its second part is not').toEqual([]);
  let total = 0;
  for (const url of fetched) total += gzipSync(await (await page.request.get(url)).body()).length;
  return total;
}
