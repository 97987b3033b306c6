import { readFileSync } from 'node:fs';

import { expect, type Page, test } from '@playwright/test';

import { choose, copyLink, downloaded, file, open, openExample, passTab, paste, position, program, sentence, share } from './support/page';

const OWN = '; gpu: navi31 wave: 32\nv7 = v_rcp_f32 v0\nv8 = v_mul_f32 v7, v42\ns_endpgm\n';

async function expectFrozenWork(page: Page) {
  await expect(passTab(page, 'Hazards')).toHaveAttribute('aria-current', 'page');
  await expect(position(page)).toHaveText(/^Step 2 of/);
  await expect(page.locator('#target-button')).toHaveText(/^navi31 · wave32 · Mesa 2/);
  await expect(page.locator('#switches-button')).toContainText('1 set');
  await expect(program(page).locator('.selected')).toContainText('v2 = v_mul_f32 v1, v3');
}

test('a link restores the text, the switches, the pass, the step and the selection', async ({ browser, page }) => {
  await open(page);
  await paste(page, OWN);
  await choose(page, 'Force all waits', 'on');
  await passTab(page, 'Hazards').click();
  await page.keyboard.press('ArrowRight');
  await expect(position(page)).toHaveText(/^Step 2 of/);
  await program(page).getByText('v_mul_f32').click();
  const link = await copyLink(page);

  const other = await browser.newPage();
  await other.goto(link);
  await expect(position(other)).toHaveText(await position(page).innerText());
  await expect(program(other).locator('.selected')).toContainText('v8 = v_mul_f32 v7, v42');
  await expect(other.locator('#switches-button')).toContainText('1 set');
  await other.close();
});

test('a link and a file of version 1 open whole', async ({ page }) => {
  await page.goto(`./#${file('core/tests/data/saved/v1.link').trim()}`);
  await expectFrozenWork(page);
  await openExample(page, 'Hiding a load');
  await expect(passTab(page, 'Pre-RA')).toHaveAttribute('aria-current', 'page');
  await page.getByLabel('Open file').setInputFiles('../core/tests/data/saved/v1.json');
  await expectFrozenWork(page);
});

test('a damaged link is named as such, and the page still opens', async ({ page }) => {
  await page.goto(`./#${file('core/tests/data/saved/v1.link').slice(0, 120)}`);
  await expect(page.getByRole('alert')).toContainText('This link is damaged');
  await expect(sentence(page)).not.toBeEmpty();
});

test('a text too long for a link goes into a file, which opens again', async ({ page }) => {
  await open(page);
  let seed = 1;
  const noise = () => (seed = (seed * 48271) % 2147483647).toString(36);
  await paste(page, OWN + Array.from({ length: 3000 }, () => `; ${Array.from({ length: 8 }, noise).join('')}\n`).join(''));
  await share(page, 'Copy a link');
  await expect(page.getByText('too long for a link')).toBeVisible();
  const saved = await downloaded(page, 'Save as a file');
  await page.keyboard.press('Escape');

  await openExample(page, 'Hiding a load');
  await expect(program(page)).not.toContainText('v42');
  await page.getByLabel('Open file').setInputFiles(saved);
  await expect(program(page)).toContainText('v8 = v_mul_f32 v7, v42');
});

test('the listing and the trace can be exported', async ({ page }) => {
  await open(page);
  await paste(page, OWN);
  await passTab(page, 'Hazards').click();
  await page.keyboard.press('End');
  await expect(program(page)).toContainText('s_waitcnt_depctr');
  expect(readFileSync(await downloaded(page, 'The listing'), 'utf8')).toContain('s_waitcnt_depctr va_vdst(0)\n\tv8 =');
  await passTab(page, 'Waits').dispatchEvent('click');
  await expect(program(page)).not.toContainText('s_waitcnt_depctr');
  expect(readFileSync(await downloaded(page, 'The listing'), 'utf8')).toMatch(/^; Unfinished/);
  expect(readFileSync(await downloaded(page, 'The finished code'), 'utf8')).toContain('s_waitcnt_depctr');
  const trace = readFileSync(await downloaded(page, 'The trace'), 'utf8');
  expect(JSON.parse(trace)).toMatchObject({ version: 1 });
  expect(trace).toContain('"rule":"valu-trans-use"');
});

test('work survives a reload, an example and a link, and the back button returns to it', async ({ page }) => {
  await open(page);
  await paste(page, OWN);
  await passTab(page, 'Hazards').click();
  await page.keyboard.press('End');
  await expect(program(page)).toContainText('s_waitcnt_depctr');
  const step = await position(page).innerText();

  await page.reload();
  await expect(program(page)).toContainText('v42');
  await expect(position(page)).toHaveText(step);

  await openExample(page, 'Hiding a load');
  await expect(program(page)).not.toContainText('v42');
  await page.goBack();
  await expect(program(page)).toContainText('v42');
  await expect(position(page)).toHaveText(step);
  await page.goForward();
  await expect(program(page)).toContainText('buffer_load_dword');

  await page.goto(`./#${file('core/tests/data/saved/v1.link').trim()}`);
  await expectFrozenWork(page);
  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('button', { name: /^Pasted text/ }).click();
  await expect(program(page)).toContainText('v42');
});

test('a link that is pasted opens, with its selection in view', async ({ page }) => {
  await open(page);
  await paste(page, `; gpu: navi21\n${'v_mov_b32 v1, v2\n'.repeat(300)}v_mov_b32 v77, 0\ns_endpgm\n`);
  await page.keyboard.press('/');
  await page.getByRole('searchbox').fill('v77');
  await page.keyboard.press('Enter');
  await expect(program(page).locator('.selected')).toBeInViewport();
  const link = await copyLink(page);
  await openExample(page, 'Hiding a load');
  await paste(page, `${link}\n`);
  await expect(program(page).locator('.selected')).toContainText('v77');
  await expect(program(page).locator('.selected')).toBeInViewport();
});
