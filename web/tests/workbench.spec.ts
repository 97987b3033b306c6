import { expect, test } from '@playwright/test';

import {
  choose, decision, file, open, openExample, passTab, paste, position, program, sentence, settled, stepUntil, toSteps,
} from './support/page';

test.beforeEach(({ page }) => open(page));

test('it opens on a barrier that refuses a move, with the rule and the culprit', async ({ page }) => {
  await expect(sentence(page)).toContainText(/ds_write_b32.*cannot move below.*p_barrier/);
  await expect(program(page).locator('.row.culprit')).toContainText('p_barrier');
  await expect(decision(page).locator('.check.failed')).toContainText('release');
  await expect(decision(page).getByRole('table')).toContainText('shared');
  await expect(page.getByRole('button', { name: 'Matches Mesa 26.2' })).toBeVisible();
});

test('the keyboard steps, jumps, filters and plays', async ({ page }) => {
  const press = async (key: string, step: number) => {
    await page.keyboard.press(key);
    await expect(position(page)).toHaveText(new RegExp(`^Step ${step} of`));
  };
  await press('Home', 1);
  await press('ArrowRight', 2);
  await press('ArrowLeft', 1);
  await press('n', 4);
  await expect(sentence(page)).toContainText('Moved down');

  await page.keyboard.press('f');
  await page.keyboard.press('f');
  await expect(page.getByRole('combobox', { name: 'Show' }).locator('option:checked')).toContainText('Refusals');
  await press('Home', 3);
  await press('ArrowRight', 5);
  await page.keyboard.press(' ');
  await expect(position(page)).not.toHaveText(/^Step [56] of/);
  await page.getByRole('button', { name: 'Pause' }).click();

  await page.getByRole('slider', { name: 'Step' }).fill('20');
  await expect(position(page)).toHaveText(/^Step 20 of/);
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard' })).toContainText('Next change');
});

test('no press is lost, however quick', async ({ page }) => {
  await page.evaluate(() => {
    for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    }
  });
  await expect(position(page)).toHaveText(/^Step 3 of/);
});

test('a real log: the barrier switch changes the schedule', async ({ page }) => {
  await paste(page, file('static/examples/matmul-tiled.log'));
  await expect(position(page)).toHaveText(/^Step 1 of/);
  await expect(page.getByRole('button', { name: 'Matches Mesa 25.0' })).toBeVisible();
  const steps = await position(page).innerText();

  await choose(page, 'Barriers', 'stop');
  await expect(position(page)).not.toHaveText(steps);
  await page.getByRole('combobox', { name: 'Show' }).selectOption({ label: await page.getByRole('option', { name: /^Stops/ }).innerText() });
  await stepUntil(page, /Stopped: barrier/);
});

test('a real log: without the interlock rules, an access leaves the ordered section', async ({ page }) => {
  await page.getByLabel('Open file').setInputFiles('../core/tests/data/tiny-interlock.navi31.w64.log');
  await expect(page.getByRole('combobox', { name: 'Shader' })).toContainText('2 of 2: dbe6f8bc (vertex)');
  await toSteps(page);
  await expect(page.locator('#target-button')).toHaveText('navi31 · wave64 · Mesa 25.0');
  await stepUntil(page, /s_wait_event.*cannot move/s);

  await choose(page, 'Interlock rules', 'off');
  await expect(page.getByRole('button', { name: 'Differs from the compiler' })).toBeVisible();
  await expect(page.getByRole('note').filter({ hasText: 'First difference' })).toBeVisible();

  await page.getByRole('combobox', { name: 'Shader' }).selectOption('1');
  await expect(program(page)).toContainText('s_setprio');
});

test('a real log: each depctr has its cause and its fields', async ({ page }) => {
  await paste(page, file('static/examples/pbr-forward.log'));
  await passTab(page, 'Hazards').click();
  await expect(page.getByRole('button', { name: 'Matches Mesa 25.0' })).toBeVisible();
  await stepUntil(page, /Inserted.*VALUTransUseHazard/s, 'n');
  await expect(program(page).locator('.row.changed')).toContainText('s_waitcnt_depctr va_vdst(0)');
  await expect(program(page).locator('.row.culprit')).toContainText(/v_(rcp|rsq|sqrt|log|exp|sin|cos)/);
  await expect(decision(page).locator('.bit-field.changed')).toHaveText('va_vdst0000');
});

test('before and after shows what moved, and the selection follows into the next pass', async ({ page }) => {
  await program(page).getByText('ds_read_b32').click();
  await page.getByRole('button', { name: 'Before and after' }).click();
  await expect(program(page).locator('.row', { hasText: 'moved' })).toHaveCount(8);
  await page.getByRole('button', { name: 'Program at this step' }).click();
  await passTab(page, 'Waits').click();
  await expect(program(page).locator('.selected')).toContainText(/v\d+ = ds_read_b32/);
});

test('the block picker goes to a block', async ({ page }) => {
  await openExample(page, 'A pixel interlock on GFX9');
  await page.getByRole('combobox', { name: 'Block' }).selectOption({ index: 3 });
  await expect(program(page).locator('.block-row', { hasText: /^BB3/ })).toBeInViewport();
});

test('a bad line is marked in the editor, and the rest still loads', async ({ page }) => {
  await paste(page, '; gpu: navi31 wave: 32\nv1 = v_rcp_f32 v0\nv2 = v_mul_f32 v1, v[9-\ns_endpgm\n');
  await expect(program(page)).toContainText('v_rcp_f32');
  await page.getByRole('button', { name: 'Show', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Error, line 3' })).toBeVisible();
  await expect(page.locator('.cm-lintRange-error')).toHaveText('v[9-');

  await page.getByRole('textbox', { name: 'Program text' }).fill('v1 = v_rcp_f32 v0\nv2 = v_mul_f32 v1, v9\n');
  await expect(page.getByText('Every line of this shader was understood')).toBeVisible();
  await page.getByRole('button', { name: 'Step through it' }).click();
  await expect(program(page)).toContainText('v2 = v_mul_f32 v1, v9');
});

test('a dropped file opens', async ({ page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'dropped.aco'));
    return transfer;
  }, file('static/examples/dpp.aco'));
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.locator('#target-button')).toHaveText('vega10 · wave64 · Mesa 25.0');
});

test('if the worker fails, the page says so, keeps the text and starts again', async ({ page }) => {
  await paste(page, file('static/examples/trans-use.aco'));
  await page.workers()[0]?.evaluate(() => setTimeout(() => { throw new Error('a planted fault'); }));
  await expect(page.getByRole('alert')).toContainText(/worker.*failed.*a planted fault/s);
  await page.getByRole('button', { name: 'Start again' }).click();
  await passTab(page, 'Hazards').click();
  await settled(page);
  await stepUntil(page, /VALUTransUseHazard/);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('every example opens at the rule that it is about, with no complaint', async ({ page }) => {
  const examples = JSON.parse(file('static/examples/index.json')) as { title: string; about: string; rule?: string }[];
  for (const { title, about, rule } of examples) {
    await openExample(page, `${title} ${about}`.replace(/[()+?*.]/g, '.'));
    if (rule) await expect(decision(page).getByRole('button', { name: `Rule ${rule}`, exact: true }), title).toBeVisible();
    await expect(page.locator('.notice.refused'), title).toHaveCount(0);
  }
});

test('a marked row that is out of view gets a button that scrolls to it', async ({ page }) => {
  const between = Array.from({ length: 60 }, () => 'v_mov_b32 v2, 0').join('\n');
  await paste(page, `; gpu: navi21\nglobal_load_dword v1, v0, s[0:1]\n${between}\nv_mul_f32 v3, v1, v1\ns_endpgm`);
  await passTab(page, 'Waits').click();
  await stepUntil(page, /Waits for/);
  await expect(program(page)).toContainText('block at line 2');
  await page.getByRole('button', { name: 'Fold rows' }).click();
  const load = program(page).locator('.row', { hasText: 'global_load_dword' });
  await expect(load).toHaveCount(0);

  await program(page).getByRole('button', { name: '↑ line 2: waited for' }).click();
  await expect(load).toBeInViewport();
  await expect(program(page).getByRole('button', { name: /^[↑↓]/ })).toHaveText(['↓ line 63: needs it']);
});

test('the settings show their values whole', async ({ page }) => {
  await page.getByRole('button', { name: 'Switches' }).click();
  const box = await page.getByRole('combobox', { name: 'Barriers' }).boundingBox();
  expect(box?.width).toBeGreaterThan(180);
});

test('a run of rules that agree unfolds', async ({ page }) => {
  const folded = decision(page).locator('details.folded').first();
  const count = parseInt((await folded.locator('summary').innerText()).replace(/^\D+/, ''));
  await expect(folded.getByRole('listitem')).toHaveCount(0);
  await folded.locator('summary').click();
  await expect(folded.getByRole('listitem')).toHaveCount(count);
  await folded.getByRole('button', { name: /^About the rule/ }).first().click();
  await expect(page.getByRole('dialog')).toBeVisible();
});

test('a step that was worked out ahead is not shown once the text has changed', async ({ page }) => {
  const secondStep = async (opcode: string) => {
    await paste(page, `; gpu: navi31 compiler: mesa-25.0\nv0 = ${opcode} v1\nv2 = ${opcode} v0\nv3 = ${opcode} v2\ns_endpgm`);
    await expect(position(page)).toHaveText(/^Step 1 of/);
    await expect(program(page)).toContainText(opcode);
    await page.keyboard.press('ArrowRight');
    await expect(position(page)).toHaveText(/^Step 2 of/);
    await expect(program(page)).toContainText(opcode);
  };
  await secondStep('v_rcp_f32');
  await secondStep('v_sqrt_f32');
});

test('a row with many results still shows its opcode', async ({ page }) => {
  await paste(page, 's8: %1 = p_startpgm\n' + [2, 3, 4, 5, 6, 7, 8, 9].map((n) => `s1: %${n}`).join(', ') + ' = p_split_vector %1');
  const code = program(page).locator('code', { hasText: 'p_split_vector' });
  await expect(code).toHaveText('%2, …, %9 = p_split_vector %1');
  await expect(code).toHaveAttribute('title', /%4, %5, %6/);
});
