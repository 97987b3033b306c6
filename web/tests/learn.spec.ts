import AxeBuilder from '@axe-core/playwright';
import { expect, type Page, type Route, test } from '@playwright/test';

import { begin, lesson, onwards, rewrite } from './support/lessons';
import { decision, editor, file, navigate, open, paste, program, sentence } from './support/page';

const rulePage = (page: Page) => page.getByRole('region', { name: 'Reference page' });

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

test('a question comes before its answer, and progress and the user’s text are kept', async ({ page }) => {
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));
  await open(page);
  await paste(page, '; gpu: navi31\nv_rcp_f32 v41, v40\nv_mul_f32 v42, v41, v41\n');
  expect(requested.filter((url) => /course|lessons/.test(url))).toEqual([]);

  await begin(page, 'Wait counters');
  await expect(sentence(page)).toContainText('In flight');
  await expect(program(page)).not.toContainText('vmcnt');
  await lesson(page).getByRole('button', { name: 'vmcnt(0)' }).click();
  await expect(lesson(page).getByRole('status')).toContainText('Not quite');
  await expect(onwards(page)).toBeDisabled();
  await lesson(page).getByRole('button', { name: 'vmcnt(2)' }).click();
  await expect(onwards(page)).toBeEnabled();
  await page.keyboard.press('j');
  await expect(sentence(page)).toContainText('Waits for vmcnt(2)');
  await expect(program(page)).toContainText('vmcnt(2)');

  await page.reload();
  await expect(lesson(page)).toContainText('Count the younger ones');
  await navigate(page, onwards(page));
  await expect(lesson(page)).toContainText('A wait for free');
  await page.goBack();
  await expect(lesson(page)).toContainText('Count the younger ones');

  await page.keyboard.press('l');
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Wait counters' })).toContainText('done');
  await expect(page.getByRole('dialog')).toContainText('1 of');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('button', { name: /^Pasted text/ }).click();
  await expect(program(page)).toContainText('v41');
  await expect(lesson(page)).toBeHidden();
});

test('a repair counts when the check passes, but not for deleting the code', async ({ page }) => {
  await open(page);
  await begin(page, 'When counting fails');
  const [broken, status] = [file('static/lessons/code/scalar-loads.s'), lesson(page).getByRole('status')];
  await expect(status).toContainText('Not safe yet');
  await lesson(page).getByRole('button', { name: 'Ask the checker' }).click();
  await expect(page.getByRole('region', { name: 'Check' })).toContainText('Missing lgkmcnt(0)');
  await rewrite(page, broken.replace(/v_mul.*\n/, ''));
  await expect(status).toContainText('v_mul_f32 v1, s4, v0 is gone');
  await expect(onwards(page)).toBeDisabled();
  await rewrite(page, broken.replace('lgkmcnt(1)', 'lgkmcnt(0)'));
  await expect(status).toContainText('Repaired');
  await onwards(page).click();
  await expect(sentence(page)).toContainText('only a count of 0 is proof');
});

test('a repair outlasts a paste, a turned page and a reload, and stays out of the user’s texts', async ({ page }) => {
  await open(page);
  await begin(page, 'When counting fails');
  const fixed = file('static/lessons/code/scalar-loads.fixed.s') + '; mine\n';
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+a');
  await editor(page).evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, fixed);
  await expect(lesson(page).getByRole('status')).toContainText('Repaired');
  await onwards(page).click();
  await expect(lesson(page)).toContainText('Only zero is proof');
  await page.locator('#lesson-back').click();
  await expect(editor(page)).toContainText('; mine');
  await page.reload();
  await expect(editor(page)).toContainText('; mine');
  await expect(lesson(page).getByRole('status')).toContainText('Repaired');

  await page.getByRole('button', { name: 'Examples' }).click();
  await expect(page.getByRole('button', { name: 'Hiding a load' })).toBeVisible();
  await expect(page.locator('.your-texts')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await lesson(page).getByRole('button', { name: 'Start again' }).click();
  await expect(editor(page)).not.toContainText('; mine');
  await editor(page).press('ControlOrMeta+z');
  await expect(editor(page)).toContainText('; mine');
});

test('a repair that the browser will not store is reported', async ({ page }) => {
  await open(page);
  await begin(page, 'When counting fails');
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await rewrite(page, file('static/lessons/code/scalar-loads.fixed.s'));
  await expect(page.getByRole('alert')).toContainText('would not store your repair');
});

test('a lesson takes the focus, shows its reply in a low window, and a double click turns one page', async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 625 });
  await open(page);
  await begin(page, 'Hiding latency');
  await expect(lesson(page).getByRole('group', { name: 'One scan for each load' })).toBeFocused();
  await lesson(page).locator('.choice').first().click();
  await expect(lesson(page).locator('.reply')).toBeInViewport({ ratio: 0.95 });
  await onwards(page).hover();
  await page.mouse.down();
  await page.mouse.up();
  await expect(lesson(page)).toContainText('Work that can wait');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.waitForTimeout(1000);
  await expect(lesson(page)).toContainText('Work that can wait');
});

test('the lessons can be fetched again after a failure', async ({ page }) => {
  await page.route('**/course.json', (route) => route.abort(), { times: 1 });
  await open(page);
  await page.getByRole('button', { name: 'Lessons' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('dialog').getByRole('button', { name: 'What a GPU runs' })).toBeVisible();
});

test('a rule that decides no step offers no run to one', async ({ page }) => {
  await open(page);
  await begin(page, 'Occupancy');
  await onwards(page).click();
  await lesson(page).getByRole('button', { name: 'register demand' }).click();
  await expect(page.getByRole('dialog')).toContainText('No step in the open code');
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Run to its next firing' })).toHaveCount(0);
});

test('the reference knows a GPU by any name, and its decoder is a few Tab presses away', async ({ page }) => {
  await open(page);
  await page.keyboard.press('Shift+R');
  const search = page.getByRole('searchbox', { name: 'Search the rules' });
  for (const name of ['navi31', 'gfx1100', 'RDNA3']) {
    await search.fill(`${name} valutransuse`);
    await expect(page.getByRole('region', { name: 'Rules' }).getByRole('status')).toContainText(/^1 of/);
  }
  await search.fill('');
  for (const key of ['Tab', 'ArrowDown']) await page.keyboard.press(key);
  await expect(page.getByRole('button', { name: /^Glossary/ })).toBeFocused();
  for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
  await expect(rulePage(page).getByRole('combobox', { name: 'Instruction' })).toBeFocused();
});

test('the reference finds a hazard, and opens its example and its near miss', async ({ page }) => {
  await open(page);
  await page.keyboard.press('Shift+R');
  await page.getByRole('searchbox', { name: 'Search the rules' }).fill('valutransuse gfx11');
  await expect(page.getByRole('region', { name: 'Rules' }).getByRole('status')).toContainText(/^1 of/);
  await page.getByRole('button', { name: 'valu-trans-use' }).click();
  for (const fact of ['VALUTransUseHazard', 'GFX11', 'va_vdst(0)', 'AMD does not document', 'v_rcp_f32']) {
    await expect(rulePage(page)).toContainText(fact);
  }
  await page.getByRole('button', { name: 'Step through the example' }).click();
  await expect(sentence(page)).toContainText('Inserted');
  await page.goBack();
  await page.getByRole('button', { name: 'Step through the near miss' }).click();
  await expect(program(page)).toContainText('v15');
  await page.keyboard.press('End');
  await expect(sentence(page)).toContainText('Expired');
});

test('a decision opens its rule’s page, which runs to the next firing', async ({ page }) => {
  await open(page);
  await begin(page, 'Hiding latency');
  await expect(sentence(page)).toContainText('VMEM scan: above');
  await decision(page).getByRole('button', { name: 'Rule scan-vmem' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Run to its next firing' }).click();
  await expect(sentence(page)).toContainText('VMEM scan: below');
  await lesson(page).getByRole('button', { name: 'looks upwards' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Open in the reference' }).click();
  await expect(rulePage(page)).toContainText('scan-vmem');
});

test('rule texts that are slow, lost or wrong say so, and can be fetched again', async ({ page }) => {
  const requests: Route[] = [];
  await page.route('**/rules.md', (route) => void requests.push(route));
  const request = async (number: number) => {
    await expect.poll(() => requests.length).toBe(number);
    return requests.at(-1);
  };
  await open(page);
  await decision(page).getByRole('button', { name: /^Rule / }).first().click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Loading…');
  await (await request(1))?.abort();
  await expect(dialog.getByRole('alert')).toContainText('Could not load rules.md');
  await dialog.getByRole('button', { name: 'Try again' }).click();
  await (await request(2))?.fulfill({ body: '<!doctype html>' });
  await expect(dialog.getByRole('alert')).toContainText('does not fit this version');
  await dialog.getByRole('button', { name: 'Try again' }).click();
  await (await request(3))?.continue();
  await dialog.getByRole('button', { name: 'Open in the reference' }).click();

  await (await request(4))?.abort();
  await page.getByRole('region', { name: 'Rules' }).getByRole('button', { name: 'Try again' }).click();
  await (await request(5))?.continue();
  await expect(rulePage(page).getByRole('heading', { name: 'Why' })).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a dialog keeps the keys when its focused button goes away', async ({ page }) => {
  await page.route('**/rules.md', (route) => route.abort(), { times: 1 });
  await open(page);
  const step = await sentence(page).innerText();
  await decision(page).getByRole('button', { name: /^Rule / }).first().click();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('dialog').getByRole('heading', { name: 'Why' })).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(sentence(page)).toHaveText(step, { useInnerText: true });
});

test('the decoder works both ways', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: 'Reference' }).click();
  const choice = (name: string) => rulePage(page).getByRole('combobox', { name, exact: true });
  const [text, result] = [page.getByRole('textbox', { name: 'Number or text' }), rulePage(page).getByRole('status')];
  await text.fill('0xffe3');
  await expect(result).toContainText('depctr_vm_vsrc(0)');
  await choice('sa_sdst').selectOption({ label: '0' });
  await expect(text).toHaveValue('0xffe2');
  await text.fill('va_vdst(2)');
  await expect(result).toContainText('0x2fff');
  await expect(choice('sa_sdst').locator(':checked')).toHaveText('1');
  await text.fill('s_delay_alu instid1(VALU_DEP_1)');
  await expect(result).toContainText('0x0080');
  await expect(choice('Instruction')).toHaveValue('s_delay_alu');
  await choice('instid0').selectOption({ label: 'VALU_DEP_2' });
  await expect(result).toContainText('instid0(VALU_DEP_2) | instid1(VALU_DEP_1)');
  await text.fill('<b>bold</b>');
  await expect(result.locator('.bad')).toBeVisible();
  await expect(result.locator('b')).toHaveCount(0);

  await choice('Instruction').selectOption('s_waitcnt');
  await text.fill('vmcnt(0)');
  await expect(result).toContainText('0x03f7');
  await choice('Generation').selectOption('GFX9');
  await expect(result).toContainText('0x0f70');

  await choice('Instruction').selectOption('s_delay_alu');
  await choice('instid1').selectOption({ label: 'SALU_CYCLE_1' });
  await expect(result).toContainText('0x0492');
  await expect(result).toContainText('instid0(VALU_DEP_2) | instskip(NEXT) | instid1(SALU_CYCLE_1)');
});

test('the header stays on one line with a shader picker', async ({ page }) => {
  await open(page);
  await paste(page, file('static/examples/pbr-forward.log'));
  await expect(page.getByRole('combobox', { name: 'Shader' })).toBeVisible();
  expect((await page.getByRole('banner').boundingBox())?.height).toBeLessThan(50);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`lessons and the reference pass axe in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page);
    await begin(page, 'Hiding latency');
    await lesson(page).locator('.choice').last().click();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Reference' }).click();
    await page.getByRole('searchbox', { name: 'Search the rules' }).fill('trans');
    await expect(rulePage(page)).toContainText('va_vdst');
    await expectAccessible(page);
    await page.getByRole('button', { name: 'valu-trans-use' }).click();
    await expect(rulePage(page)).toContainText('Near miss');
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Lessons' }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await expectAccessible(page);
  });
}
