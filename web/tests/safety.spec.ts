import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';

import { expect, test } from '@playwright/test';

import { open, passTab, program, settled, toSteps } from './support/page';

const MARKUP = '<img/src=https:elsewhere.invalid/x/onerror=window.planted=1><b/id=planted>';
const TEXT = `; gpu: navi31 wave: 32
v1 = v_rcp_f32 v0 note:${MARKUP}
v2 = v_mul_f32 v1, ${MARKUP}
v3 = v_mul_f32 v1, v1 **bold**[link](https:elsewhere.invalid)
s_endpgm
`;

test('markup in a text, a name or a link stays text, and no request leaves the origin', async ({ baseURL, context, page }) => {
  const elsewhere: string[] = [];
  context.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(baseURL ?? '').origin) elsewhere.push(request.url());
  });
  const expectNothingPlanted = async () => {
    await settled(page);
    await expect(page.locator('#planted, img')).toHaveCount(0);
    expect(await page.evaluate(() => 'planted' in window)).toBe(false);
  };

  await open(page);
  await page.getByLabel('Open file').setInputFiles({ name: `${MARKUP}.s`, mimeType: 'text/plain', buffer: Buffer.from(TEXT) });
  await expect(page.getByRole('navigation', { name: 'Breadcrumb' })).toContainText(MARKUP);
  await expect(page.locator('.standout').first()).toBeVisible();
  await expectNothingPlanted();
  await toSteps(page);
  await expect(program(page)).toContainText(MARKUP);
  await passTab(page, 'Hazards').click();
  await program(page).locator('.row', { hasText: 'v_rcp_f32' }).click();
  await expect(page.locator('.story-title')).toContainText(MARKUP);
  await expectNothingPlanted();

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save as SVG' }).click();
  const svg = readFileSync(await (await download).path(), 'utf8');
  expect(svg).toContain('&lt;img');
  expect(svg).not.toMatch(/<img|<b\//);

  await passTab(page, 'Input').click();
  await expect(page.getByRole('heading', { name: `${MARKUP}.s` })).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Program text' })).toContainText(MARKUP);
  await passTab(page, 'Check').click();
  await expectNothingPlanted();

  const place = { name: MARKUP, options: { [MARKUP]: MARKUP }, picture: MARKUP, tab: MARKUP, details: { page: MARKUP, lesson: MARKUP } };
  const link = deflateSync(JSON.stringify({ format: 'wavelens-work', version: 1, place, text: TEXT })).toString('base64url');
  await page.goto(`./#v1.${link}`);
  await expect(page.getByRole('alert').filter({ hasText: MARKUP })).toBeVisible();
  await page.getByRole('button', { name: 'Examples' }).click();
  await expect(page.locator('#examples')).toContainText(MARKUP);
  await expectNothingPlanted();
  expect(elsewhere).toEqual([]);
});

test('a page whose worker is gone says so', async ({ page }) => {
  let requests = 0;
  await page.route(/\/wavelens-[0-9a-f]{16}\.js$/, (route) => (requests++ === 0 ? route.continue() : route.fulfill({ status: 404 })));
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('reload the page');
});

test('a page whose module is gone says so, and never takes that of another build', async ({ page }) => {
  await page.route(/\/wavelens-[0-9a-f]{16}\.wasm\.xz$/, (route) => route.fulfill({ status: 404 }));
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText(/status 404.*reload the page/);
});
