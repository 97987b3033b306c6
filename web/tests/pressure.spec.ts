import { expect, test } from '@playwright/test';

import { open, passTab, paste, picture, program, stepUntil } from './support/page';

const CODE = `; gpu: navi21
s4: %1:s[0-3], v1: %2:v[0], v1: %3:v[1], v1: %4:v[2] = p_startpgm
v1: %5 = v_mul_f32 %3, %4
v4: %6 = buffer_load_dwordx4 %1, %2, 0 offen
buffer_store_dwordx4 %1, %5, 0, %6 offen`;

test('the chart follows a move, and a click on it selects an instruction', async ({ page }) => {
  await open(page);
  await paste(page, CODE);
  await passTab(page, 'Pre-RA').click();
  await picture(page).getByRole('button', { name: 'Pressure' }).click();
  const vgprs = picture(page).getByRole('row', { name: /^VGPRs/ }).getByRole('cell');
  await expect(vgprs).toHaveText(['5', '5', '6', '30']);

  await stepUntil(page, /moves below/);
  await expect(vgprs).toHaveText(['5', '6', '6', '30']);

  await picture(page).getByRole('img', { name: /^VGPRs/ }).click({ position: { x: 5, y: 40 } });
  await expect(program(page).locator('[aria-current]')).toContainText('p_startpgm');
  await expect(picture(page)).toContainText('needs 3 VGPRs and 4 SGPRs, as before scheduling');

  const whole = picture(page).getByRole('button', { name: 'Whole program' });
  for (const pressed of ['true', 'false']) {
    await page.keyboard.press('h');
    await expect(whole).toHaveAttribute('aria-pressed', pressed);
  }
});
