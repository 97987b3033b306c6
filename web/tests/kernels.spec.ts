import { expect, type Page, test } from '@playwright/test';

import { editor, file, open, passTab, paste, picture, program, sentence, settled } from './support/page';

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
  await expect(program(page)).toContainText('v_fma');
  await passTab(page, 'Check').click();
  await expect(verdict(page)).toContainText('An included file is absent');
  await pick('kernel.inc');
  await expect(verdict(page)).toContainText(/^✓Nothing is missing/);
});
