// The browser's part of `./dev bench`.
import { readFileSync, writeFileSync } from 'node:fs';

import { expect, test } from '@playwright/test';

import { firstLoadBytes } from '../tests/support/load';
import { open, openExample, position, toSteps } from '../tests/support/page';
import { jumps, percentile, steps, time } from './timing';

const { BENCH_SHADER = '', BENCH_LOG = '', BENCH_RESULT = '' } = process.env;

test('the page on the largest shader', async ({ page }) => {
  const bytes = await firstLoadBytes(page);
  const pastes = [];
  for (let run = 0; run < 5; run++) {
    await open(page);
    // Each paste must replace the small example, not the last round's paste.
    await expect(position(page)).toHaveText(/of \d{1,3}$/);
    await page.keyboard.press('End');
    await page.waitForTimeout(500);
    pastes.push(...(await time(page, [{ paste: readFileSync(BENCH_SHADER, 'utf8') }])));
    await expect(position(page)).toHaveText(/^Step 1 of \d+,/);
    if (run < 4) await page.evaluate(() => history.go(-2));
    if (run < 4) await expect(position(page)).toHaveText(/of \d{1,3}$/);
  }
  const jumpTimes = await time(page, jumps(100));
  const step = async (count = 200) => time(page, steps(count));
  const stepTimes = await step();
  const inMode = async (mode: string) => {
    await page.locator(`#graph-mode-${mode}`).click();
    return percentile(await step(), 0.95);
  };
  const [pathStep, blockStep] = [await inMode('path'), await inMode('block')];

  const openLog = async () => {
    const start = Date.now();
    await page.getByLabel('Open file').setInputFiles(BENCH_LOG);
    // A locator would look again only every half second.
    await page.waitForFunction(() => document.querySelector('.shader-table tbody tr'));
    return start;
  };
  const start = await openLog();
  const list = Date.now() - start;
  await page.waitForFunction(() => document.querySelector('.shader-table h3')?.textContent?.includes('match'), null, { polling: 50, timeout: 0 });
  const fill = Date.now() - start;
  const shaders = await page.locator('#shader-picker option').count();

  await openExample(page, 'Hiding a load');
  await openLog();
  await toSteps(page);
  await expect(position(page)).toHaveText(/^Step 1 of/);
  const busySteps = await step(20);
  await page.keyboard.press('O');
  await expect(page.locator('.shader-table h3'), 'the table was still being filled in').toContainText('done');

  const firstPaste = pastes[0];
  const [paste, jump, busyStep] = [percentile(pastes, 0.5), percentile(jumpTimes, 0.95), percentile(busySteps, 0.95)];
  const ofSteps = { step: percentile(stepTimes, 0.95), usualStep: percentile(stepTimes, 0.5), pathStep, blockStep, busyStep };
  writeFileSync(BENCH_RESULT, JSON.stringify({ bytes, paste, firstPaste, ...ofSteps, jump, list, fill, shaders }));
});
