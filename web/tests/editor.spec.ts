import { expect, type Page, test } from '@playwright/test';

import { open, passTab, program } from './support/page';

const editor = (page: Page) => page.getByRole('textbox', { name: 'Program text' });

async function edit(page: Page) {
  await page.getByRole('button', { name: 'Edit or paste' }).click();
  await expect(editor(page)).toBeVisible();
}

test('it loads on first use, highlights, and marks a bad line in place', async ({ page }) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await open(page);
  expect(requests.filter((url) => url.includes('editor.js'))).toEqual([]);
  await edit(page);
  await expect(editor(page).locator('.t-lds').first()).toHaveText('ds_write_b32');

  await editor(page).fill('v0 = v_mov_b32 0\nv1 = v_frobnicate_b32 v0\n/* é😀 */ v2 = v_mov_b32 v1');
  await expect(editor(page).locator('.cm-lintRange').first()).toContainText('v_frobnicate_b32');
  await expect(editor(page).locator('.t-comment')).toHaveText('/* é😀 */');
});

test('text that the page replaces can be brought back, and Tab leaves the editor', async ({ page }) => {
  await open(page);
  await edit(page);
  await page.getByRole('button', { name: 'New text' }).click();
  await expect(editor(page)).not.toContainText('ds_write_b32');
  await editor(page).press('Control+z');
  await expect(editor(page)).toContainText('ds_write_b32');
  await page.keyboard.press('Tab');
  await expect(editor(page)).not.toBeFocused();
});

test('an edit counts even if the editor is closed at once', async ({ page }) => {
  await open(page);
  await edit(page);
  // With the page's timers stopped, only the closing can deliver it.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await editor(page).press('Control+a');
  await page.keyboard.insertText('v77 = v_mov_b32 0');
  await passTab(page, 'Waits').dispatchEvent('click');
  await expect(program(page)).toContainText('v77 = v_mov_b32 0');
});
