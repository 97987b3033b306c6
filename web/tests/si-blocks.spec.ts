import { expect, test } from '@playwright/test';

import { choose, decision, file, open, openExample, paste, picture, program, sentence, stepUntil } from './support/page';

test('pasted MIR steps to a group’s verdict, which the old rule reverses', async ({ page }) => {
  await open(page);
  await paste(page, file('core/tests/data/mir/store_between.gfx900.mir'));
  await choose(page, 'Variant', 'grouped-latency');
  await page.getByRole('slider', { name: 'Step' }).press('Home');
  await expect(sentence(page)).toContainText('A region of 15 instructions');

  await stepUntil(page, /share group 1/);
  await expect(sentence(page)).toContainText('Compatible: only ordered');
  await expect(decision(page)).toContainText('would refuse this pair');
  await expect(program(page).getByText('between', { exact: true })).toHaveCount(1);
  await stepUntil(page, /joins group 1/);
  await expect(sentence(page)).toContainText('absorbs GLOBAL_STORE_DWORD_SADDR');

  await choose(page, 'Loads are kept apart by', 'order');
  await page.getByRole('slider', { name: 'Step' }).press('Home');
  await expect(sentence(page)).toContainText('A region of 15 instructions');
  await stepUntil(page, /share group 1/);
  await expect(sentence(page)).toContainText('Refused: any dependency');
});

test('an example shows its variants, then its blocks being picked', async ({ page }) => {
  await open(page);
  await openExample(page, 'Pointer chasing');
  await expect(sentence(page)).toContainText('Refused: needs the value');

  await stepUntil(page, /is forced/, 'ArrowLeft');
  await expect(decision(page)).toContainText('not the variant that llc would pick');
  await expect(decision(page).getByRole('row', { name: /alone-latency/ })).toContainText('picked');

  await stepUntil(page, /Block 2 placed/);
  await expect(decision(page)).toContainText('3 → 1 → 2');
  await expect(picture(page)).toContainText('Block 2 · pick 3');
});
