import { gzipSync } from 'node:zlib';

import { expect, test } from '@playwright/test';

const BUDGET_BYTES = 900_000;

test('the first load of a release build fits its budget', async ({ context, page, request }) => {
  const urls = new Set<string>();
  context.on('request', (sent) => urls.add(sent.url()));
  await page.goto('./', { waitUntil: 'networkidle' });

  const fetched = [...urls].filter((url) => url.startsWith('http'));
  expect(fetched.filter((url) => url.endsWith('.wasm')), 'the page and the worker').toHaveLength(2);
  let total = 0;
  for (const url of fetched) total += gzipSync(await (await request.get(url)).body()).length;
  console.log(`First load: ${Math.round(total / 1000)} kB gzipped, in ${fetched.length} files`);
  expect(total).toBeLessThanOrEqual(BUDGET_BYTES);
});
