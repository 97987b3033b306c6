import { expect, test } from '@playwright/test';

import { firstLoadBytes } from './support/load';

test('the first load of a release build is at most 1.1 MB, gzipped', async ({ page }) => {
  expect(await firstLoadBytes(page)).toBeLessThanOrEqual(1_100_000);
});
