import AxeBuilder from '@axe-core/playwright';
import { expect, type Page, test } from '@playwright/test';

import { decision, file, open, openExample, passTab, pasteOnly, picture, program, settled } from './support/page';

/** Looks at the view as it stands, in both themes. */
async function audit(page: Page, view: string) {
  await settled(page);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // Only the colours differ between the themes.
    const axe = colorScheme === 'dark' ? new AxeBuilder({ page }).options({ runOnly: ['color-contrast'] }) : new AxeBuilder({ page });
    const { violations } = await axe.setLegacyMode().analyze();
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const found = grave.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
    expect.soft(found, `${view}, ${colorScheme}`).toEqual([]);
  }
}

async function auditPictures(page: Page, pass: string) {
  for (const tab of await picture(page).locator('.pane-head .tab').all()) {
    await tab.click();
    await expect(picture(page).locator('svg, table, .rows, .window, .empty').first()).toBeVisible();
    await audit(page, `${pass}: ${await tab.innerText()}`);
  }
}

test.describe.configure({ timeout: 400_000 });
test.beforeEach(({ page }) => open(page));

test('the passes and their pictures', async ({ page }) => {
  await auditPictures(page, 'pre-ra');
  await openExample(page, 'Filling the gaps');
  await auditPictures(page, 'ilp');
  for (const pass of ['Waits', 'Hazards', 'Delays', 'SI blocks']) {
    await passTab(page, pass).click();
    await settled(page);
    await page.keyboard.press('n');
    await audit(page, pass);
  }
});

test('dual issue, and the question why two instructions are no pair', async ({ page }) => {
  await openExample(page, 'Two instructions as one');
  await picture(page).locator('.window-row').first().click();
  await decision(page).getByRole('button', { name: 'Why not paired with…' }).click();
  await picture(page).locator('.window-row').nth(1).click();
  await expect(decision(page)).toContainText('No pair');
  await audit(page, 'pairing');
});

test('the ways to ask and compare', async ({ page }) => {
  await program(page).getByText('v_sub_u32').click();
  await page.keyboard.press('u');
  await expect(decision(page)).toContainText('Up by 1');
  await audit(page, 'story and trial');
  await page.keyboard.press('b');
  await page.keyboard.press('y');
  await expect(decision(page)).toContainText('Rules that refused most');
  await audit(page, 'before and after, summary');
  await page.keyboard.press('/');
  await page.getByRole('searchbox').fill('barrier');
  await expect(decision(page)).toContainText('Instructions after this pass');
  await audit(page, 'search');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await page.getByRole('button', { name: 'All of this text' }).click();
  await expect(page.locator('.totals')).toContainText('Nothing differs');
  await audit(page, 'compare');
});

test('the Overview of a log', async ({ page }) => {
  await pasteOnly(page, file('static/examples/pbr-forward.log'));
  await expect(page.getByRole('region', { name: 'Shaders' })).toContainText('2 match');
  await page.getByText('What is live there').click();
  await audit(page, 'overview');
});

test('the editor, the check, the menus and the dialogs', async ({ page }) => {
  for (const key of ['x', 'g', 'w', 's', '?']) {
    await page.keyboard.press(key);
    await expect(page.locator(':popover-open, dialog[open]')).toBeVisible();
    await audit(page, `what ${key} opens`);
    await page.keyboard.press('Escape');
  }
  await decision(page).getByRole('button', { name: /^Rule / }).click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await audit(page, 'a rule');
  await page.keyboard.press('Escape');
  for (const tab of ['Input', 'Check']) {
    await passTab(page, tab).click();
    await expect(page.getByRole('textbox', { name: 'Program text' })).toBeVisible();
    await audit(page, tab);
  }
});
