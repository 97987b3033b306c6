import { readFileSync } from 'node:fs';

import { expect, type Page, test } from '@playwright/test';

import { choose, copyLink, downloaded, editor, open, openExample, passTab, paste, pasteHere, storedTexts, yourTexts } from './support/page';

const panel = (page: Page) => page.getByRole('region', { name: 'Check', exact: true });
const verdict = (page: Page) => panel(page).getByRole('status');
const findings = (page: Page) => page.getByRole('list', { name: 'Findings' }).getByRole('listitem');
const generation = (page: Page, name: string) =>
  page.getByRole('group', { name: 'Generations' }).getByRole('button', { name: new RegExp(`^${name}\\*? `) });

const TRANSCENDENTAL = '; gpu: gfx1100 wave: 32\nv_rcp_f32 v1, v0\nv_mov_b32 v4, 0\nv_mul_f32 v2, v1, v3\ns_endpgm\n';

async function check(page: Page, text: string): Promise<void> {
  await open(page);
  await paste(page, text);
  await passTab(page, 'Check').click();
  await expect(panel(page)).toHaveAttribute('aria-busy', 'false');
}

test('the missing waits of the example are found, marked and fixed', async ({ page }) => {
  await open(page);
  await openExample(page, 'Find the missing waits');
  await expect(verdict(page)).toContainText('2 waits or mitigations are missing');
  await expect(panel(page).getByText('Missing on each generation', { exact: true })).toBeVisible();
  await expect(page.locator('.cm-lintRange-error').first()).toContainText('v_add_nc_u32');
  await expect(findings(page).first()).toContainText('The path, by lines: 21–22 → 12');

  await page.getByRole('button', { name: 'Fix line 16' }).click();
  await expect(verdict(page)).toContainText('1 wait or mitigation is missing');
  await expect(editor(page)).toContainText('s_wait_loadcnt 0x0');

  await page.keyboard.press('i');
  await expect(verdict(page)).toContainText('Nothing is missing');
  await expect(editor(page)).toContainText(/\.Lrow:\s*s_wait_alu depctr_sa_sdst\(0\)\s*v_add_nc_u32/);
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
  expect(readFileSync(await downloaded(page, 'The listing'), 'utf8')).toMatch(/\.Lrow:\s*s_wait_alu[^]*s_wait_loadcnt 0x0/);
  await page.keyboard.press('Escape');

  await page.keyboard.press('ControlOrMeta+z');
  await expect(verdict(page)).toContainText('1 wait or mitigation is missing');
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(verdict(page)).toContainText('Nothing is missing');
});

test('one paste is shown against every generation', async ({ page }) => {
  await check(page, TRANSCENDENTAL);
  await expect(generation(page, 'GFX11')).toContainText('✕ 1');
  await expect(generation(page, 'GFX12')).toContainText('none');
  await generation(page, 'GFX12').click();
  await expect(verdict(page)).toContainText('Nothing is missing');
  await expect(verdict(page)).toContainText('gfx1201');
});

test('a GPU that the text is not for earns no tick, and the way back leaves no choice behind', async ({ page }) => {
  await check(page, TRANSCENDENTAL);
  await generation(page, 'GFX12').click();
  await expect(verdict(page)).toContainText('The text says that it is for navi31');
  await expect(verdict(page)).not.toContainText('✓');
  await generation(page, 'GFX11').click();
  await expect(verdict(page)).toContainText('1 wait or mitigation is missing');
  await editor(page).press('ControlOrMeta+Home');
  await page.keyboard.press('Shift+End');
  await page.keyboard.insertText('; gpu: navi21');
  await expect(verdict(page)).toContainText(/^✓Nothing is missing.*navi21/s);
});

test('a fix can still be undone after a look at another tab', async ({ page }) => {
  await check(page, TRANSCENDENTAL);
  await page.getByRole('button', { name: 'Fix line 4' }).click();
  await expect(verdict(page)).toContainText('Nothing is missing');
  await passTab(page, 'Waits').click();
  await passTab(page, 'Check').click();
  await editor(page).press('ControlOrMeta+z');
  await expect(verdict(page)).toContainText('1 wait or mitigation is missing');
  await expect(editor(page)).not.toContainText('depctr');
});

test('a link that is pasted into the editor opens, and the text stays as it was', async ({ page }) => {
  await check(page, TRANSCENDENTAL);
  const link = await copyLink(page);
  await paste(page, 'v_mov_b32 v42, 0\ns_endpgm\n');
  await passTab(page, 'Check').click();
  await editor(page).press('ControlOrMeta+End');
  await pasteHere(page, link);
  await expect(editor(page)).toContainText('v_rcp_f32');
  expect((await storedTexts(page)).join()).not.toContain('http');
});

test('selecting two instructions says what applies between them', async ({ page }) => {
  await check(page, TRANSCENDENTAL);
  const answer = page.getByRole('region', { name: 'Between the selected instructions' });
  await editor(page).click();
  for (const key of ['ControlOrMeta+Home', 'ArrowDown', 'Shift+ArrowDown', 'Shift+End']) await page.keyboard.press(key);
  await expect(answer).toContainText('No rule of GFX11 applies');
  await page.keyboard.press('Shift+ArrowDown');
  await expect(answer).toContainText('valu-trans-use');
  await expect(answer).toContainText('1 VALU lies between the two');

  const link = await copyLink(page);
  await openExample(page, 'Hiding a load');
  await page.goto(link);
  await expect(answer).toContainText('1 VALU lies between the two');
});

test('an edit is checked again, and a long list is drawn a page at a time', async ({ page }) => {
  // Findings that read the same would share a row.
  const tests = ['lt', 'le', 'eq', 'ne', 'gt', 'ge'].flatMap((test) => ['i32', 'u32', 'i16', 'u16'].map((type) => `v_cmp_${test}_${type}`));
  const unlike = Array.from({ length: 60 }, (_, at) => `v_rcp_f32 v1, v0\n${tests[at % tests.length]} vcc_lo, v1, v3\n`);
  await check(page, `; gpu: gfx1100\n${unlike.join('')}s_endpgm\n`);
  await expect(verdict(page)).toContainText('60 waits or mitigations are missing');
  await expect(findings(page)).toHaveCount(25);
  await panel(page).getByRole('button', { name: 'Next' }).click();
  await expect(panel(page)).toContainText('26 to 50 of 60');
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('; ');
  await expect(verdict(page)).toContainText('59 waits');
});

test('code without registers is not offered a check', async ({ page }) => {
  await open(page);
  await paste(page, 'v1: %1 = v_mov_b32 0\nv1: %2 = v_add_f32 %1, %1\n');
  await expect(passTab(page, 'Check')).toHaveCount(0);
});

test('the verdict covers every function of the text', async ({ page }) => {
  await check(page, '; gpu: navi21\none:\nv_mov_b32 v0, 0\ns_endpgm\ntwo:\nds_read_b32 v1, v0\nv_mov_b32 v2, v1\ns_endpgm\n');
  await expect(verdict(page)).toContainText('1 wait or mitigation is missing');
  await expect(page.locator('.cm-lintRange-error').first()).toContainText('v_mov_b32');
  await expect(panel(page)).toContainText('Missing on each generation, in “one” alone');
  await panel(page).getByRole('button', { name: /^2\. two/ }).click();
  await expect(panel(page)).toContainText('Missing on each generation, in “two” alone');
  await page.getByRole('button', { name: 'Fix line 7' }).click();
  await expect(verdict(page)).toContainText('✓Nothing is missing');
});

test('what was not checked gets no tick, on any tile', async ({ page }) => {
  await check(page, '; gpu: navi21\nv_mov_b32 v0, 0\nfetch 4\ns_endpgm\n');
  await expect(verdict(page)).toContainText(/Incomplete.*macro.*line 3/s);
  await expect(generation(page, 'GFX12')).toContainText('partial');
  await expect(panel(page)).not.toContainText('✓');
});

test('CDNA code is shown against each of those chips', async ({ page }) => {
  await check(page, '; gpu: gfx942\nv_mfma_f32_16x16x16_f16 a[0:3], v[6:7], v[4:5], a[0:3]\ns_nop 6\nv_accvgpr_read_b32 v2, a2\ns_endpgm\n');
  await expect(verdict(page)).toContainText(/^✓Nothing is missing.*gfx942/s);
  await generation(page, 'gfx950').click();
  await expect(verdict(page)).toContainText(/1 wait or mitigation is missing.*The text says that it is for gfx942/s);
  await generation(page, 'gfx942').click();
  await expect(verdict(page)).toContainText(/^✓Nothing is missing.*gfx942/s);
});

test('a fix that would upset a branch is shown, and has no button', async ({ page }) => {
  await check(page, '; gpu: navi21\nds_read_b32 v1, v0\ns_cbranch_execz 2\nv_mov_b32 v2, v1\nv_mov_b32 v3, 0\ns_endpgm\n');
  await expect(findings(page).first()).toContainText(/s_waitcnt lgkmcnt\(0\).*There is no button/s);
  await expect(page.getByRole('button', { name: /^Fix line/ })).toHaveCount(0);
});

test('in a large text, the open finding is tried and gets its button', async ({ page }) => {
  await check(page, `${'; a comment\n'.repeat(500)}${TRANSCENDENTAL}`);
  await page.getByRole('button', { name: 'Fix line 504' }).click();
  await expect(verdict(page)).toContainText('Nothing is missing');
});

const SELECTIONS = {
  everything: ['ControlOrMeta+a'],
  'all but the last line break': ['ControlOrMeta+Home', 'Shift+ArrowDown', 'Shift+End'],
};

for (const [selection, keys] of Object.entries(SELECTIONS)) {
  test(`pasting over ${selection} opens a new text, with nothing of the old one`, async ({ page }) => {
    await check(page, 'v_mov_b32 v42, 0\ns_endpgm\n');
    await choose(page, 'GPU', 'navi21', 'target');
    // The list must put the new text first even if no time passes.
    await page.evaluate(() => (Date.now = ((now) => () => now)(Date.now())));
    for (const key of keys) await editor(page).press(key);
    await pasteHere(page, TRANSCENDENTAL);
    await expect(verdict(page)).toContainText(/mitigation is missing.*navi31/s);
    await expect(await yourTexts(page)).toContainText([/v_rcp_f32/, /v42/]);
  });
}

test('the results of waits and hazards show their checker’s verdict', async ({ page }) => {
  await open(page);
  await paste(page, '; gpu: navi21 compiler: mesa-25.0\nglobal_atomic_fmax v0, v1, s[2:3]\ns_denorm_mode 12\ns_endpgm\n');
  await passTab(page, 'Waits').click();
  await expect(page.getByRole('button', { name: 'Register waits checked' })).toBeVisible();
  await passTab(page, 'Hazards').click();
  await expect(page.getByRole('button', { name: 'Lacks a mitigation' })).toBeVisible();
});
