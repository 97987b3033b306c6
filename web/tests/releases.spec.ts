import { expect, test } from '@playwright/test';

import { choose, decision, file, open, openExample, passTab, paste, sentence, settled } from './support/page';

const log = (name: string) => file(`core/tests/data/logs/${name}.log`);

test.beforeEach(({ page }) => open(page));

test('a log of each release matches on every pass, with no options', async ({ page }) => {
  for (const release of ['25.0', '26.1', '26.2']) {
    await paste(page, log(`mesa-${release}.tiny-barrier.gfx1201`));
    await expect(page.locator('#target-button')).toHaveText(`gfx1201 · wave32 · Mesa ${release}`);
    const passes = page.getByRole('navigation', { name: 'Pipeline' }).getByRole('button', { name: /^(Pre-RA|Waits|Hazards|Delays)/ });
    await expect(passes).toHaveCount(4);
    for (const pass of await passes.all()) {
      await pass.click();
      await settled(page);
      await expect(page.getByRole('button', { name: `Matches Mesa ${release}` })).toBeVisible();
    }
  }
});

test('the target menu says how the chip and the release were found, and another release can be set', async ({ page }) => {
  await paste(page, log('mesa-26.2.many-registers.navi33'));
  await page.locator('#target-button').click();
  await expect(page.locator('#target')).toContainText("navi33 reproduces the compiler's own dumps");
  await expect(page.locator('#target')).toContainText('so it looks like Mesa 26.2');
  await page.keyboard.press('Escape');

  await paste(page, log('mesa-26.2.tiny-barrier.gfx1201'));
  await choose(page, 'Compiler', 'mesa-25.0', 'target');
  await expect(page.getByRole('note').filter({ hasText: 'First difference' })).toContainText('another release is set');
  await paste(page, log('mesa-26.1.tiny-barrier.gfx1201'));
  await expect(page.getByRole('button', { name: 'Matches Mesa 26.1' })).toBeVisible();
});

test('Compare names the rule that the new release changed', async ({ page }) => {
  await openExample(page, 'A barrier in two halves');
  await page.keyboard.press('=');
  await page.getByRole('button', { name: 'What did the new Mesa change?' }).click();
  await expect(page.getByRole('combobox', { name: 'B', exact: true })).toHaveValue('mesa-26.2');
  await page.getByRole('combobox', { name: 'A', exact: true }).selectOption('mesa-26.1');
  const differences = page.getByRole('region', { name: 'Differences' });
  await expect(differences).toContainText(/The rule that changed.*Mesa 26.2: A GFX12 barrier is split/s);

  await differences.getByRole('button', { name: /^B: / }).click();
  await expect(sentence(page)).toContainText('p_barrier_');
  await decision(page).getByRole('button', { name: /^Rule scan-/ }).click();
  await expect(page.getByRole('dialog')).toContainText(/CompilersMesa 26\.2.*Changed in Mesa 26\.2/s);
});

test('work of version 1 opens with Mesa 25.0, and new work does not', async ({ page }) => {
  await page.goto(`./#${file('core/tests/data/saved/v1.link').trim()}`);
  await expect(page.locator('#target-button')).toContainText('Mesa 25.0');
  await page.reload();
  await expect(page.locator('#target-button')).toContainText('Mesa 25.0');
  await paste(page, '; gpu: navi31\nv_mov_b32 v1, v0\ns_endpgm\n');
  await page.reload();
  await expect(page.locator('#target-button')).toContainText('Mesa 26.2');
});

test('with the passes that Mesa 26 adds, the verdict is still whole and in view', async ({ page }) => {
  await paste(page, file('core/tests/data/tiny-late-passes.navi21.w64.unscheduled.log'));
  await passTab(page, 'Float mode').click();
  for (const width of [1280, 1536, 1920]) {
    await page.setViewportSize({ width, height: 800 });
    const verdict = page.getByRole('button', { name: 'Matches Mesa 26.2' });
    await expect(verdict).toBeInViewport({ ratio: 1 });
    expect(await verdict.evaluate((button) => button.scrollWidth - button.clientWidth)).toBeLessThan(2);
  }
});
