import { expect, test } from '@playwright/test';

import { firstLoadBytes } from './support/load';

const BUDGET_BYTES = 900_000;

test('the first load of a release build fits its budget', async ({ page }) => {
  expect(await firstLoadBytes(page)).toBeLessThanOrEqual(BUDGET_BYTES);
});
