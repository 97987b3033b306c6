import { expect, test } from '@playwright/test';

import { decision, file, open, passTab, paste, position, program, sentence } from './support/page';

test.beforeEach(({ page }) => open(page));

test('a selected instruction has a story, and each entry jumps to its step', async ({ page }) => {
  await program(page).getByText('buffer_load_dword').click();
  await expect(decision(page)).toContainText(/other work hides \d+ of its 320 cycles/);
  await expect(decision(page).getByRole('button', { name: /ends its scan/ })).toHaveCount(2);

  await decision(page).getByRole('button', { name: /caused by it.*vmcnt\(0\)/ }).first().click();
  await expect(passTab(page, 'Waits')).toHaveAttribute('aria-current', 'page');
  await expect(program(page).locator('.row.changed')).toContainText('s_waitcnt');
});

test('a move can be tried by key and by dragging', async ({ page }) => {
  await program(page).getByText('v_sub_u32').click();
  await page.keyboard.press('u');
  await expect(decision(page)).toContainText(/Up by 1.*Most VGPRs along the way/s);
  await expect(decision(page)).toContainText(/cannot move down.*v_lshlrev_b32.*reads its result.*move-ssa/s);

  const row = (text: string) => program(page).locator('.row', { hasText: text });
  await row('ds_read_b32').dragTo(row('buffer_store_dword'));
  await expect(row('v_add_u32')).toContainText('stops it');
  await expect(decision(page)).toContainText('Down by 1');

  await passTab(page, 'Delays').click();
  await row('ds_write_b32').click();
  await page.keyboard.press('u');
  await expect(decision(page)).toContainText(/It (cannot|can) move up/);
  await row('v_mul_u32_u24').click();
  await page.keyboard.press('u');
  await expect(decision(page)).toContainText(/Estimated cycles: \d+/);
});

test('search finds opcodes, registers and rules, and runs to a firing', async ({ page }) => {
  await page.keyboard.press('/');
  const search = page.getByRole('searchbox', { name: 'Search' });
  await search.fill('%3');
  await expect(decision(page)).toContainText('Instructions after this pass: 4');
  await search.fill('ds_');
  await decision(page).getByRole('button', { name: /ds_read_b32/ }).click();
  await expect(program(page).locator('.selected')).toContainText('ds_read_b32');

  await search.fill('wait-read');
  await decision(page).getByRole('button', { name: /wait-read · \d+ steps/ }).click();
  await expect(passTab(page, 'Waits')).toHaveAttribute('aria-current', 'page');
});

test('the summary lists refusals, and leads to the Overview for stalls', async ({ page }) => {
  await page.keyboard.press('y');
  await decision(page).getByRole('button', { name: /move-ssa · \d+ steps/ }).click();
  await expect(position(page)).toHaveText(/^Step 37 of/);
  await decision(page).getByRole('button', { name: 'The Overview' }).click();
  await expect(program(page)).toHaveCount(0);
});

test('r runs to the next firing of the rule on screen', async ({ page }) => {
  await page.keyboard.press('Home');
  await page.keyboard.press('n');
  await expect(sentence(page)).toContainText('Moved down');
  await page.keyboard.press('r');
  await expect(position(page)).toHaveText(/^Step 12 of/);
});

test('repeated refusals are one entry, with a way to each', async ({ page }) => {
  await paste(page, file('static/examples/matmul-tiled.log'));
  await page.keyboard.press('/');
  await page.getByRole('searchbox', { name: 'Search' }).fill('ds_read');
  await decision(page).locator('.hit').first().click();
  await decision(page).getByRole('button', { name: 'Selection' }).click();
  const entry = await decision(page).getByRole('button', { name: /\d+ times, first at step/ }).first().innerText();
  const repeats = decision(page).locator('.repeats').first();
  await repeats.locator('summary').click();
  await expect(repeats.getByRole('button')).toHaveCount(Number(/(\d+) times/.exec(entry)?.[1]) - 1);

  const last = repeats.getByRole('button').last();
  await last.click();
  await expect(position(page)).toHaveText(new RegExp(`^Step ${await last.innerText()} of`));
  await expect(last).toHaveAttribute('aria-current', 'step');
});
