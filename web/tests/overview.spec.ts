import { expect, type Page, test } from '@playwright/test';

import { file, navigate, open, openExample, overview, passTab, pasteOnly, picture, position, sentence, settled } from './support/page';

const [PBR, MATMUL] = ['pbr-forward', 'matmul-tiled'].map((name) => file(`static/examples/${name}.log`)) as [string, string];
const SMALL = file('core/tests/data/tiny-interlock.navi31.w64.log');
const LOOP = `; gpu: navi31 wave: 32
global_load_b32 v1, v0, s[0:1]
s_waitcnt vmcnt(0)
again:
ds_load_b32 v2, v1
s_waitcnt lgkmcnt(0)
v_add_f32 v1, s4, v2
s_cbranch_scc1 again
s_endpgm`;

const table = (page: Page) => page.getByRole('region', { name: 'Shaders' });
const rows = (page: Page) => table(page).locator('tbody tr');
const numbers = (page: Page) => rows(page).locator('td:first-child');
const findings = (page: Page) => overview(page).locator('.standout');
const timeMap = (page: Page) => page.getByRole('region', { name: 'Where the time goes' });
const breadcrumb = (page: Page) => page.getByRole('navigation', { name: 'Breadcrumb' });

test('in a log of 201 shaders, the cause of the costliest stall is three clicks away', async ({ page }) => {
  await open(page);
  const buffer = Buffer.from(SMALL.repeat(70) + MATMUL + SMALL.repeat(30));
  await page.getByLabel('Open file').setInputFiles({ name: 'game.log', mimeType: 'text/plain', buffer });
  await expect(table(page)).toContainText('201 shaders · 201 match the compiler', { timeout: 60_000 });
  await expect(numbers(page).first()).toHaveText('141');
  await rows(page).first().click();
  await expect(findings(page).first()).toContainText(/^\d\d%Inside a loop.*waits 310 cycles.*a barrier was in the way/);
  await navigate(page, findings(page).first().getByRole('button', { name: 'See the decision' }));
  await expect(sentence(page)).toContainText(/p_barrier.*cannot move above ds_write_b32/);
  await expect(breadcrumb(page)).toContainText(/^game\.log.*BB4 in a loop, 81% of the cycles/s);

  await breadcrumb(page).getByRole('button', { name: 'game.log' }).click();
  await expect(findings(page).first()).toHaveClass(/marked/);
  await expect(rows(page).first()).toHaveAttribute('aria-current', 'true');
  await rows(page).nth(1).click();
  await expect(findings(page).first()).not.toHaveClass(/marked/);
});

test('the table sorts and filters, keeps both over a reload, and shows what is wrong', async ({ page }) => {
  await open(page);
  await pasteOnly(page, PBR + MATMUL + MATMUL.replace(/^.*clk\).*s_waitcnt vmcnt\(0\).*\n/m, ''));
  await expect(table(page)).toContainText('4 shaders · 3 match the compiler');
  await expect(numbers(page)).toHaveText(['3', '4', '1', '2']);
  await table(page).getByRole('button', { name: 'Cycles' }).click();
  await expect(numbers(page)).toHaveText(['2', '1', '4', '3']);
  await table(page).getByRole('searchbox').fill('compute');
  await expect(numbers(page)).toHaveText(['4', '3']);
  await page.reload();
  await expect(numbers(page)).toHaveText(['4', '3']);
  await table(page).getByRole('searchbox').fill('missing');
  await expect(rows(page)).toHaveText([/^4.*2 missingdiffers$/]);
  await table(page).getByRole('searchbox').fill('nothing like it');
  await expect(table(page)).toContainText('No shader fits');
});

test('stepping goes on while the table is filled in', async ({ page }) => {
  // A shader that repeats another would be filled in at once.
  const distinct = Array.from({ length: 200 }, (_, n) => PBR.replaceAll('\nsource_blake3: ', `\ncopy: ${n}\nsource_blake3: `)).join('');
  await open(page);
  await page.getByLabel('Open file').setInputFiles({ name: 'long.log', mimeType: 'text/plain', buffer: Buffer.from(distinct) });
  await expect(table(page)).toContainText(/400 shaders · \d+ done/);
  await passTab(page, 'Pre-RA').click();
  await page.keyboard.press('ArrowRight');
  await expect(position(page)).toHaveText(/^Step 2 of/);
  await breadcrumb(page).getByRole('button', { name: 'long.log' }).click();
  await expect(table(page)).toContainText(/400 shaders · \d+ done/);
  await expect(table(page)).toContainText('400 match the compiler', { timeout: 90_000 });
});

test('a finding leads to its timeline, its critical path and the switch that tests it', async ({ page }) => {
  await open(page);
  await pasteOnly(page, PBR);
  await navigate(page, findings(page).first().getByRole('button', { name: 'Timeline' }));
  await expect(picture(page).getByRole('button', { name: 'Timeline' })).toHaveAttribute('aria-pressed', 'true');
  await expect(page.locator('.listing .row.selected')).toContainText('s_waitcnt lgkmcnt(0)');
  await page.goBack();
  await navigate(page, findings(page).getByRole('button', { name: 'Critical path' }).first());
  await expect(page.locator('#graph-mode-path')).toHaveAttribute('aria-pressed', 'true');
  await expect(picture(page)).toContainText('222 cycles');
  await page.goBack();
  await navigate(page, findings(page).getByRole('button', { name: 'Try a budget of 88' }).first());
  await expect(page.getByRole('spinbutton', { name: 'B' })).toHaveValue('88');
  await expect(page.getByRole('main')).toContainText(/estimated cycles/i);
});

test('a loop of assembly takes a trip count, which reorders the findings and lasts', async ({ page }) => {
  await open(page);
  await pasteOnly(page, LOOP);
  await expect(findings(page).first()).toContainText('global_load_b32');
  await expect(timeMap(page)).toContainText(/loop\d+ cycles a trip/);
  const trips = timeMap(page).getByRole('spinbutton', { name: 'Trips of the loop at again' });
  await trips.fill('1000');
  await trips.press('Enter');
  await expect(findings(page).first()).toContainText('ds_load_b32');
  await page.reload();
  await expect(trips).toHaveValue('1000');
  await expect(overview(page)).toContainText('counted 1000 times, as you set it');
  await trips.fill('0');
  await trips.press('Enter');
  await expect(trips).toHaveValue('1');
  await timeMap(page).getByRole('button', { name: 'Reset the trip counts' }).click();
  await expect(findings(page).first()).toContainText('global_load_b32');
});

test('a trip count in a log changes that shader’s row alone', async ({ page }) => {
  await open(page);
  await pasteOnly(page, MATMUL + MATMUL);
  await expect(rows(page)).toContainText(['5,628', '5,628']);
  await timeMap(page).getByRole('spinbutton').fill('1');
  await page.keyboard.press('Enter');
  await expect(numbers(page)).toHaveText(['2', '1']);
  await expect(rows(page)).toContainText(['5,628', '1,603']);
  await rows(page).first().click();
  await expect(overview(page)).toContainText('5,628');
  await expect(timeMap(page).getByRole('spinbutton')).toHaveValue('');
});

test('1,100 blocks are folded round the costly one, open on a click, and lead to the code', async ({ page }) => {
  const load = (n: number) => (n === 300 ? 'global_load_b32 v1, v0, s[0:1]\ns_waitcnt vmcnt(0)\n' : '');
  const branches = Array.from({ length: 550 }, (_, n) => `s_cbranch_scc1 skip${n}\nbody${n}:\n${load(n)}v_mov_b32 v2, 0\nskip${n}:\n`);
  await open(page);
  await pasteOnly(page, `; gpu: navi31\n${branches.join('')}s_endpgm`);
  const lines = timeMap(page).locator('.time-row');
  await expect(lines.filter({ hasText: /^body300/ })).toContainText(/critical path \d+ · lower bound \d+/);
  const folded = await lines.count();
  expect(folded).toBeLessThan(30);
  await timeMap(page).getByRole('button', { expanded: false }).first().click();
  await expect.poll(() => lines.count()).toBeGreaterThan(folded + 20);
  await timeMap(page).getByRole('button', { name: 'body300', exact: true }).click();
  await expect(page.locator('.listing .row.selected')).toContainText('s_waitcnt vmcnt(0)');
  await expect(breadcrumb(page)).toContainText('body300');
});

test('the waves are explained by their limit and by what is live at the peak', async ({ page }) => {
  await open(page);
  await pasteOnly(page, '; gpu: navi31 wave: 64\nv_mov_b32 v95, 0\nv_mov_b32 v0, v95\ns_endpgm');
  const waves = page.getByRole('region', { name: 'Why this many waves' });
  await expect(waves).toContainText(/VGPRs are the limit.*With \d+ fewer VGPRs?, \d+ waves would fit/);
  await pasteOnly(page, MATMUL);
  await expect(waves.locator('[aria-current]')).toHaveText('16≤ 48');
  await waves.getByText('What is live there').click();
  await waves.getByRole('button', { name: /^ds_read_b128/ }).first().click();
  await expect(page.locator('.listing .row.selected')).toContainText('ds_read_b128');
});

test('an example opens at its step, and a text that cannot be read says why in the Overview', async ({ page }) => {
  await open(page);
  await pasteOnly(page, 'Dear all, the shader is attached.');
  await expect(page.getByRole('main').getByRole('alert')).toBeVisible();
  await pasteOnly(page, '; gpu: navi31\nv_mov_b32 v0, 0\nv_add_f32 v1, ((\ns_endpgm');
  await expect(page.locator('.notices')).toContainText('Line 3');
  await expect(overview(page)).toContainText('Incomplete');
  await openExample(page, 'Hiding a load');
  await settled(page);
  await expect(position(page)).toBeVisible();
});
