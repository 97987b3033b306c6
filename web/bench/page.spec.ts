// The browser's part of `./dev bench`. Times run from the user's action until the page has changed and been laid out.
import { readFileSync, writeFileSync } from 'node:fs';

import { expect, type Page, test } from '@playwright/test';

import { firstLoadBytes } from '../tests/support/load';
import { open, position } from '../tests/support/page';

const { BENCH_SHADER = '', BENCH_LOG = '', BENCH_RESULT = '' } = process.env;

type Deed = { paste: string } | { key: string } | { jump: number };

/** Does each deed, and times it until the decision on screen is another. */
function time(page: Page, deeds: Deed[]): Promise<number[]> {
  return page.evaluate(async (all) => {
    const shown = () => {
      const headline = document.querySelector('.headline');
      return `${headline?.getAttribute('data-step')} ${headline?.textContent}`;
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
          if (shown() === before) return;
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
    await expect(position(page)).toHaveText(/of \d{1,3}\b/);
    await page.keyboard.press('End');
    await page.waitForTimeout(500);
    pastes.push(...(await time(page, [{ paste: readFileSync(BENCH_SHADER, 'utf8') }])));
    await expect(position(page)).toHaveText(/^Step 1 of \d{4,}/);
    if (run < 4) await page.goBack();
  }
  const jumps = await time(page, Array.from({ length: 100 }, (_, n) => ({ jump: ((n + 1) * 0.618034) % 1 })));
  const steps = await time(page, Array.from({ length: 200 }, () => ({ key: 'ArrowRight' })));

  const start = Date.now();
  await page.getByLabel('Open file').setInputFiles(BENCH_LOG);
  // A locator would look again only every half second.
  await page.waitForFunction(() => document.querySelector('#shader-picker'));
  const list = Date.now() - start;
  const shaders = await page.locator('#shader-picker option').count();

  const firstPaste = pastes[0];
  const [paste, step, jump] = [percentile(pastes, 0.5), percentile(steps, 0.95), percentile(jumps, 0.95)];
  writeFileSync(BENCH_RESULT, JSON.stringify({ bytes, paste, firstPaste, usualStep: percentile(steps, 0.5), step, jump, list, shaders }));
});
