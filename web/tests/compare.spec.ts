import { expect, test } from '@playwright/test';

import { navigate, open, openExample, sentence, settled } from './support/page';

test('two settings side by side, with a jump to the first decision that differs', async ({ page }) => {
  await open(page);
  await openExample(page, 'A pixel interlock ');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await page.getByRole('combobox', { name: 'Setting' }).selectOption('pops-rules');
  const differences = page.getByRole('region', { name: 'Differences' });
  await expect(differences).toContainText(/\d+ instructions? differs?/);
  await expect(page.getByRole('region', { name: 'Both results' }).getByText('moved').first()).toBeVisible();

  await differences.getByRole('button', { name: /^B: Interlock rules = off/ }).click();
  await expect(sentence(page)).toContainText(/Moved.*s_wait_event/s);
  await expect(page.locator('#switches-button')).toContainText('1 set');
});

test('two GPUs, and totals over many files', async ({ page }) => {
  await open(page);
  await openExample(page, 'A transcendental');
  await page.keyboard.press('=');
  await page.getByRole('combobox', { name: 'Setting' }).selectOption('gpu');
  await expect(page.getByRole('region', { name: 'Both results' }).locator('.row', { hasText: 'only here' }).first()).toBeVisible();

  await page.getByRole('combobox', { name: 'Setting' }).selectOption('force-waitdeps');
  await page.getByLabel('Choose files').setInputFiles(['../static/examples/pbr-forward.log', '../static/examples/dpp.aco']);
  const totals = page.locator('.totals');
  await expect(totals).toContainText('Totals from 2 (66.67% of 3) affected shaders');
  await expect(totals.getByRole('row', { name: /^Instructions/ })).toContainText(/\+\d+\.\d\d%/);
  await expect(totals.locator('.entry')).toHaveCount(2);

  await navigate(page, totals.locator('.entry').first());
  await settled(page);
  await page.goBack();
  await expect(totals).toContainText('Totals from 2 (66.67% of 3) affected shaders in 2 files');
});

test('two GPUs are compared in the finished code, whichever pass was on screen', async ({ page }) => {
  await open(page);
  await openExample(page, 'Tiled matrix multiply');
  await page.keyboard.press('=');
  await page.getByRole('combobox', { name: 'Setting' }).selectOption('gpu');
  const differences = page.getByRole('region', { name: 'Differences' });
  await expect(differences).toContainText(/\d+ instructions differ/);
  await expect(differences.getByRole('row', { name: /^Instructions/ })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Both results' })).toContainText('Delays and clauses');
});
