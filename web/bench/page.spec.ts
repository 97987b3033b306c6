// The browser's part of `./dev bench`. Times run from the user's action until the page has changed and been laid out.
import { readFileSync, writeFileSync } from 'node:fs';

import { expect, type Page, test } from '@playwright/test';

import { firstLoadBytes } from '../tests/support/load';
import { open, openExample, position, toSteps } from '../tests/support/page';

const { BENCH_SHADER = '', BENCH_LOG = '', BENCH_RESULT = '' } = process.env;

type Deed = { paste: string } | { key: string } | { jump: number };

/** Does each deed, and times it until the decision on screen is another. */
function time(page: Page, deeds: Deed[]): Promise<number[]> {
  return page.evaluate(async (all) => {
    const shown = () => {
      // A paste opens in the Overview. Once that has its findings, the way goes on to the steps.
      [...document.querySelectorAll<HTMLElement>('.verdict-line button')].at(-1)?.click();
      const headline = document.querySelector('.headline');
      return headline?.textContent && `${headline.getAttribute('data-step')} ${headline.textContent}`;
    };
    const times = [];
    for (const deed of all) {
      await new Promise((resolve) => setTimeout(resolve, 60));
      const [before, start] = [shown(), performance.now()];
      if ('paste' in deed) {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', deed.paste);
        document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      } else if ('key' in deed) {
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: deed.key, bubbles: true }));
      } else {
        const slider = document.querySelector('.scrubber input') as HTMLInputElement;
        slider.value = String(Math.ceil(deed.jump * Number(slider.max)));
        slider.dispatchEvent(new InputEvent('input', { bubbles: true }));
      }
      await new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => {
          const now = shown();
          if (!now || now === before) return;
          observer.disconnect();
          resolve();
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
      });
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times;
  }, deeds);
}

const percentile = (times: number[], share: number) => times.sort((a, b) => a - b)[Math.floor(times.length * share)];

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
  const jumps = await time(page, Array.from({ length: 100 }, (_, n) => ({ jump: ((n + 1) * 0.618034) % 1 })));
  const step = async (count = 200) => time(page, Array.from({ length: count }, () => ({ key: 'ArrowRight' })));
  const steps = await step();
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
  const [paste, jump, busyStep] = [percentile(pastes, 0.5), percentile(jumps, 0.95), percentile(busySteps, 0.95)];
  const ofSteps = { step: percentile(steps, 0.95), usualStep: percentile(steps, 0.5), pathStep, blockStep, busyStep };
  writeFileSync(BENCH_RESULT, JSON.stringify({ bytes, paste, firstPaste, ...ofSteps, jump, list, fill, shaders }));
});
