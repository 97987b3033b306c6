import { expect, test } from '@playwright/test';

import { firstLoadBytes } from './support/load';
import { open, program, toSteps } from './support/page';

test('the first load of a release build is at most 1.1 MB, gzipped', async ({ page }) => {
  expect(await firstLoadBytes(page)).toBeLessThanOrEqual(1_100_000);
});

test('the rest of the engine comes with the first assembly, and can be asked for again', async ({ page }) => {
  await page.context().route(/rest\.wasm$/, (route) => route.abort(), { times: 1 });
  await open(page);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', '; gpu: gfx1100\nv_rcp_f32 v1, v0\nv_mul_f32 v2, v1, v3\ns_endpgm\n');
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(page.getByRole('alert')).toContainText('A part of it could not be loaded');
  await page.getByRole('alert').getByRole('button').click();
  await toSteps(page);
  await expect(program(page)).toContainText('v_rcp_f32');
});
