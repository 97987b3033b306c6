import { expect, type Page, test } from '@playwright/test';

import { editor, file, open, openExample, passTab, paste, picture, program, sentence, settled, toSteps } from './support/page';

const panel = (page: Page) => page.getByRole('region', { name: 'Check', exact: true });
const verdict = (page: Page) => panel(page).getByRole('status');
const findings = (page: Page) => page.getByRole('list', { name: 'Findings' }).getByRole('listitem');

const TRITON = file('core/tests/data/asm/triton-attention.gfx942.s');

async function check(page: Page, text: string): Promise<void> {
  await open(page);
  await paste(page, text);
  await passTab(page, 'Check').click();
  await expect(panel(page)).toHaveAttribute('aria-busy', 'false');
}

test('the s_nop that a Triton kernel lacks is found, explained and put back', async ({ page }) => {
  await check(page, TRITON.replace('\ts_nop 10\n', ''));
  await expect(verdict(page)).toContainText(/✕.*missing.*gfx942/s);
  const first = findings(page).first();
  await expect(first).toContainText(/line 353.*11 wait states.*v_max_f32/s);
  await expect(first).toContainText(/\w+\.py:\d+/);

  await first.getByRole('button', { name: 'mfma-then-read' }).click();
  await expect(page.getByRole('dialog')).toContainText('Near miss');
  await page.keyboard.press('Escape');
  await first.getByRole('button', { name: 'Watch the pass add it' }).click();
  await expect(passTab(page, 'Hazards')).toHaveAttribute('aria-current', /./);
  await expect(sentence(page)).toContainText(/v_max_f32 on line 353.*11 wait states.*s_nop 10/s);
  await expect(passTab(page, 'Check')).toHaveText('Check 1 missing');
  await expect(page.locator('.meter')).toContainText(/\d+ of 11 required wait states present/);

  await passTab(page, 'Check').click();
  await page.getByRole('button', { name: 'Fix line 353' }).click();
  await expect(verdict(page)).toContainText(/^✓Nothing is missing/);
  await expect(editor(page)).toContainText(/s_nop 10\s*v_max_f32_e32 v17/);
});

test('the timeline shows when the matrix unit is busy', async ({ page }) => {
  await open(page);
  await paste(page, `; gpu: gfx942\n${'v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]\n'.repeat(2)}s_endpgm\n`);
  await passTab(page, 'Hazards').click();
  await picture(page).getByRole('button', { name: 'Timeline', exact: true }).click();
  await expect(picture(page).getByTitle('Keeps the matrix unit busy for 32 cycles')).toHaveCount(2);
  await expect(picture(page)).toContainText('28 for matrix unit');
});

test('like findings share a row, and an accepted one is counted', async ({ page }) => {
  const fault = (comment: string) => `global_load_dword v1, v0, s[0:1]\nv_mov_b32 v2, v1${comment}\ns_waitcnt vmcnt(0)\n`;
  await check(page, `; gpu: vega10\n${fault('').repeat(5)}${fault(' ; wavelens: accept')}s_endpgm\n`);
  await expect(verdict(page)).toContainText('5 waits or mitigations are missing; 1 finding is accepted');
  await expect(findings(page).filter({ hasText: 'Missing' })).toHaveText([/line 3 .*and 4 more.*1 of 5/s]);
  await page.getByRole('button', { name: 'Later' }).click();
  await expect(findings(page).first()).toContainText(/line 6 .*2 of 5/s);
  await page.getByRole('button', { name: 'Fix line 6' }).click();
  await expect(verdict(page)).toContainText('4 waits or mitigations are missing');
  await expect(page.getByRole('list', { name: 'Accepted' })).toContainText('Line 19');
});

test('a source and its included files open as one text, which a reload keeps', async ({ page }) => {
  await open(page);
  const names = ['kernel.inc', 'macro-horner.gfx906.s', 'portable.inc'];
  await page.getByLabel('Open file').setInputFiles(names.map((name) => `../core/tests/data/macros/${name}`));
  await expect(passTab(page, 'Check')).toBeVisible();
  await expect(page.getByRole('region', { name: 'What stands out' })).toBeVisible();
  await toSteps(page);
  await expect(program(page)).toContainText('v_fma');
  await settled(page);
  await passTab(page, 'Check').click();
  await expect(verdict(page)).toContainText(/^✓Nothing is missing/);
  await page.reload();
  await expect(verdict(page)).toContainText(/^✓Nothing is missing/);
});

test('an absent included file is asked for, and opening it completes the text', async ({ page }) => {
  const pick = (...names: string[]) => page.getByLabel('Open file').setInputFiles(names.map((name) => `../core/tests/data/macros/${name}`));
  await open(page);
  await pick('macro-horner.gfx906.s');
  await expect(page.getByRole('region', { name: 'What stands out' })).toBeVisible();
  await toSteps(page);
  await expect(program(page)).toContainText('global_load_dword');
  await passTab(page, 'Check').click();
  await expect(verdict(page)).toContainText('An included file is absent');
  await pick('kernel.inc');
  await expect(verdict(page)).toContainText(/^✓Nothing is missing/);
});

test('code that names no GPU and fails only on CDNA gets no tick, and the chip can be chosen', async ({ page }) => {
  await check(page, 'v_cmp_lt_f32 vcc, v0, v1\nv_cndmask_b32 v2, v0, v1, vcc\nglobal_store_dword v0, v2, s[0:1]\ns_endpgm\n');
  await expect(verdict(page)).toContainText('Choose your GPU below');
  const chip = page.getByRole('group', { name: 'CDNA chips' }).getByRole('button', { name: /^gfx942 / });
  await expect(chip).toContainText('✕ 1');
  await chip.click();
  await expect(verdict(page)).toContainText(/1 wait or mitigation is missing.*gfx942/s);
  await page.getByRole('group', { name: 'Generations' }).getByRole('button', { name: /^GFX9 / }).click();
  await expect(verdict(page)).toContainText(/^✓Nothing is missing.*vega10/s);
});

test('a CDNA kernel is compared with another CDNA chip, and LLVM with Mesa', async ({ page }) => {
  await open(page);
  await openExample(page, 'Waiting for the matrix unit');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await page.getByRole('combobox', { name: 'Setting' }).selectOption('gpu');
  const both = page.getByRole('region', { name: 'Both results' });
  const differences = page.getByRole('region', { name: 'Differences' });
  await expect(both).toContainText(/gfx942 · CDNA3.*gfx950 · CDNA4/s);
  await expect(differences).not.toContainText('what-if');
  await page.locator('.compare-bar select').last().selectOption('navi31');
  await expect(differences.locator('.warn')).toContainText('This is a what-if: navi31 lacks');

  await page.getByRole('button', { name: 'How does Mesa differ from LLVM?' }).click();
  await expect(differences).toContainText('Both give the same code');
  await expect(both).toContainText('After the pass “Delays and clauses”');
});

test('the reference finds rules by any name of a GPU', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: 'Reference', exact: true }).click();
  const search = page.getByRole('searchbox', { name: 'Search the rules' });
  await search.fill('MI300');
  await expect(page.locator('.rule-list')).toContainText('trans-then-valu');
  await search.fill('mi250');
  await expect(page.locator('.rule-list')).not.toContainText('trans-then-valu');
  await expect(page.locator('.rule-list')).toContainText('shift64-last-vgpr');
});
