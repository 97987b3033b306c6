import { expect, test } from '@playwright/test';

import { edit, editor, navigate, open, passTab, program } from './support/page';

test('it loads on first use, highlights, and marks a bad line in place', async ({ page }) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await open(page);
  const bundles = () => requests.filter((url) => /\/editor-\w+\.js$/.test(url));
  expect(bundles()).toEqual([]);
  await edit(page);
  expect(bundles()).toHaveLength(1);
  await expect(editor(page).locator('.t-lds').first()).toHaveText('ds_write_b32');

  await editor(page).fill('v0 = v_mov_b32 0\nv1 = v_frobnicate_b32 v0\n/* é😀 */ v2 = v_mov_b32 v1');
  await expect(editor(page).locator('.cm-lintRange').first()).toContainText('v_frobnicate_b32');
  await expect(editor(page).locator('.t-comment')).toHaveText('/* é😀 */');
});

test('undo in a new text returns to the one before, and Tab leaves the editor', async ({ page }) => {
  await open(page);
  await edit(page);
  await navigate(page, page.getByRole('button', { name: 'New text' }));
  await expect(editor(page)).not.toContainText('ds_write_b32');
  await editor(page).press('ControlOrMeta+z');
  await expect(editor(page)).toContainText('ds_write_b32');
  await editor(page).press('Tab');
  await expect(editor(page)).not.toBeFocused();
});

test('an edit counts even if the editor is closed at once', async ({ page }) => {
  await open(page);
  await edit(page);
  // With the page's timers stopped, only the closing can deliver it.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.insertText('v77 = v_mov_b32 0');
  await passTab(page, 'Waits').dispatchEvent('click');
  await expect(program(page)).toContainText('v77 = v_mov_b32 0');
});
