// This page beside the released one. They take turns, so that a machine whose speed drifts treats them alike.
import { readFileSync, writeFileSync } from 'node:fs';

import { type Browser, test } from '@playwright/test';

import { DIST, serveFolder } from '../tests/support/server';
import { jumps, percentile, steps, time } from './timing';

const { BENCH_SHADER = '', BENCH_RELEASED = '', BENCH_RIVALS = '' } = process.env;

/** In a context of its own, where the browser has compiled nothing yet. */
async function firstVisit(browser: Browser, url: string) {
  const page = await (await browser.newContext()).newPage();
  await page.addInitScript(() => localStorage.setItem('wavelens.v1.welcomed', 'yes'));
  await page.goto(url);
  await page.waitForSelector('.headline p');
  await page.keyboard.press('End');
  await page.waitForTimeout(500);
  return { page, pasted: await time(page, [{ paste: readFileSync(BENCH_SHADER, 'utf8') }]) };
}

test('the first paste and a step, beside the released page', async ({ browser }) => {
  const servers = await Promise.all([DIST, BENCH_RELEASED].map(serveFolder));
  const rivals = servers.map(({ url }) => ({ url, pastes: [] as number[], steps: [] as number[] }));
  for (let round = 0; round < 5; round++) {
    for (const rival of rivals) {
      const { page, pasted } = await firstVisit(browser, rival.url);
      rival.pastes.push(...pasted);
      await time(page, jumps(20 + round));
      rival.steps.push(...(await time(page, steps(100))));
      await page.context().close();
    }
  }
  servers.forEach(({ close }) => close());
  const figures = rivals.map((rival) => ({ firstPaste: percentile(rival.pastes, 0.5), step: percentile(rival.steps, 0.95) }));
  writeFileSync(BENCH_RIVALS, JSON.stringify(figures));
});
