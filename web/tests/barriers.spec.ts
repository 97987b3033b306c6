import { expect, type Page, test } from '@playwright/test';

import { choose, file, open, passTab, paste, picture, stepUntil } from './support/page';

const row = (page: Page, opcode: string) => picture(page).locator('.row', { hasText: opcode });

async function showBarriers(page: Page, text: string): Promise<void> {
  await open(page);
  await paste(page, text);
  await passTab(page, 'Pre-RA').click();
  await picture(page).getByRole('button', { name: 'Barriers' }).click();
}

test('an interlock section holds its accesses until the rules are switched off', async ({ page }) => {
  await showBarriers(page, file('core/tests/data/tiny-interlock.navi31.w64.log'));
  await stepUntil(page, /enters the interlock section/);
  await expect(picture(page).locator('.in-section code')).toHaveText([
    's_wait_event',
    'buffer_load_dword',
    'buffer_store_dword',
    'p_barrier',
    'exp',
  ]);
  await expect(row(page, 's_wait_event')).toContainText('stays');
  await expect(picture(page).locator('.row', { hasText: 'blocks it' })).toContainText('63');
  await expect(row(page, 'p_barrier').getByRole('img', { name: 'releases and acquires: image' })).toBeVisible();

  await row(page, 'buffer_store_dword').click();
  await expect(picture(page).getByRole('group', { name: 'The chosen row' })).toContainText(
    /may not move below p_barrier.*Access before a release/,
  );

  await choose(page, 'Interlock rules', 'off');
  await page.getByRole('slider', { name: 'Step' }).press('End');
  await expect(picture(page).locator('.row', { hasText: 'unsafe' })).toContainText('63');
});

test('a long block draws only the rows in view, and scrolls to its end', async ({ page }) => {
  const writes = 'ds_write_b32 %1, %1 storage:shared\n'.repeat(900);
  await showBarriers(page, `v1: %1 = p_startpgm\n${writes}p_barrier storage:shared semantics:release`);
  await expect(picture(page)).toContainText('900 memory accesses and 1 barrier');
  expect(await picture(page).locator('.row').count()).toBeLessThan(60);
  await picture(page).locator('.rows').hover();
  await page.mouse.wheel(0, 30000);
  await expect(row(page, 'p_barrier')).toBeVisible();
});
