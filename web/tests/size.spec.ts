import { expect, test } from '@playwright/test';

import { firstLoadBytes } from './support/load';

test('the first load of a release build is at most 900 kB, gzipped', async ({ page }) => {
  expect(await firstLoadBytes(page)).toBeLessThanOrEqual(900_000);
});
