import { expect, type Page, test } from '@playwright/test';

import { edit, editor, open, overview, passTab, pasteOnly, program, settled } from './support/page';

const lines = (count: number, line: (index: number) => string) => Array.from({ length: count }, (_, index) => line(index)).join('');

/** So many loads are open across so many blocks that `waits` passes its limit of records. */
const TOO_MANY_RECORDS = `; gpu: navi31 wave: 32\n${lines(248, (n) => `global_load_b32 v${n + 2}, v0, s[0:1]\n`)}${lines(13_000, (n) => `s_cbranch_scc1 .L${n}\n.L${n}:\n`)}s_endpgm\n`;
const TOO_MANY_REGISTERS = '; gpu: navi31\nBB0\ns256: %1 = p_unit_test\n';

const why = (page: Page) => page.locator('.empty').getByRole('alert');

async function expectNoCodeOnOffer(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  await expect(page.locator('#share')).toContainText('could lack its waits');
  await expect(page.locator('#share').getByRole('button', { name: /^The (listing|finished code|trace)/ })).toHaveCount(0);
  await page.keyboard.press('Escape');
}

test('the passes before one that gives up can be stepped through, and the later ones say why they are empty', async ({ page }) => {
  await open(page);
  await pasteOnly(page, TOO_MANY_REGISTERS);
  await expect(overview(page)).toContainText('A pass gave up');
  await passTab(page, 'Pre-RA').click();
  await expect(program(page)).toContainText('p_unit_test');
  await expect(page.locator('.notices')).toContainText('The pass allocate gave up');
  await expectNoCodeOnOffer(page);

  await page.getByRole('button', { name: /gave up$/ }).click();
  await expect(why(page)).toHaveText('The pass allocate gave up, because the program needs more registers than Wavelens can name.');
  await passTab(page, 'Waits no result').click();
  await expect(why(page)).toContainText('This pass did not run');
  await expect(page.locator('button.verdict')).toHaveCount(0);
  await page.reload();
  await expect(why(page)).toContainText('This pass did not run');
  await expect(passTab(page, 'Waits')).toHaveAttribute('aria-current', 'page');
  await page.keyboard.press('[');
  await expect(program(page)).toContainText('p_unit_test');

  await passTab(page, 'SI blocks').click();
  await expect(program(page)).toContainText('p_unit_test');

  await edit(page);
  await editor(page).fill(TOO_MANY_REGISTERS.replace('s256', 's1'));
  await expect(passTab(page, 'Waits')).not.toContainText('no result');
});

test('Check and the Overview outlast a pass that gives up on hardware code', async ({ page }) => {
  await open(page);
  await pasteOnly(page, TOO_MANY_RECORDS);
  await expect(overview(page)).toContainText('A pass gave up');
  await expect(overview(page)).toContainText('Cycles, est.');
  await overview(page).getByRole('button', { name: 'Step through the passes' }).click();
  await settled(page);
  await expect(why(page)).toContainText('The pass waits gave up');
  await expect(passTab(page, 'Hazards')).toContainText('no result');
  await expectNoCodeOnOffer(page);
  await passTab(page, 'Check').click();
  await expect(editor(page)).toContainText('global_load_b32');
  await expect(page.getByRole('region', { name: 'Check', exact: true })).toHaveAttribute('aria-busy', 'false');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByRole('main').getByRole('combobox').first()).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('no code to compare');
});
