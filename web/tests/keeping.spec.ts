import { expect, type Page, test } from '@playwright/test';

import { append, edit, editor, navigate, open, openExample, overview, paste, position, program, settled, storedTexts, yourTexts } from './support/page';

const OWN = '; gpu: navi31 wave: 32\nv_rcp_f32 v7, v0\nv_mul_f32 v8, v7, v42\n';
const file = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const isStored = (page: Page, part: string) => expect.poll(async () => (await storedTexts(page)).join()).toContain(part);

async function editOwn(page: Page) {
  await open(page);
  await paste(page, OWN);
  await edit(page);
}

test('two tabs that edit one text leave two texts, and each tab returns to its own', async ({ context, page }) => {
  await editOwn(page);
  await isStored(page, 'v42');
  const other = await context.newPage();
  await other.goto('./');
  await append(other, '; second tab');
  await isStored(other, 'second tab');
  await append(page, '; first tab');
  await isStored(page, 'first tab');
  for (const [tab, own, foreign] of [[page, 'first', 'second'], [other, 'second', 'first']] as const) {
    await tab.reload();
    await expect(editor(tab)).toContainText(`${own} tab`);
    await expect(editor(tab)).not.toContainText(`${foreign} tab`);
  }
  await expect(await yourTexts(page)).toHaveCount(2);
});

test('a text that is edited over several visits stays one text', async ({ page }) => {
  await editOwn(page);
  for (const visit of ['one', 'two', 'three']) {
    await append(page, `; ${visit}\n`);
    await page.reload();
    await expect(editor(page)).toContainText(`; ${visit}`);
  }
  await page.goBack();
  await expect(program(page)).toContainText('v42');
  await edit(page);
  await expect(editor(page)).toContainText(/one.*two.*three/);
  await expect(await yourTexts(page)).toHaveCount(1);
});

test('an edited example stays among your texts when an idle tab closes, and when many examples follow', async ({ context, page }) => {
  await open(page);
  const idle = await context.newPage();
  await open(idle);
  await edit(page);
  await append(page, '; mine');
  await isStored(page, '; mine');
  await idle.close({ runBeforeUnload: true });
  for (let count = 0; count < 32; count++) await openExample(page, 'Hiding a load');
  await expect(await yourTexts(page)).toHaveCount(1);
  expect(await storedTexts(page)).toHaveLength(31);
  await isStored(page, '; mine');
});

test('undo never brings one text into another', async ({ page }) => {
  await editOwn(page);
  await openExample(page, 'Find the missing waits');
  await navigate(page, page.getByRole('button', { name: 'Edit or paste' }));
  await page.evaluate(() => history.go(-2));
  await expect(editor(page)).toContainText('v42');
  await append(page, '; typed');
  for (let count = 0; count < 3; count++) await page.keyboard.press('ControlOrMeta+z');
  await page.reload();
  await expect(editor(page)).toHaveText(OWN.replaceAll('\n', ''));
});

test('what is typed just before Back, or before the tab closes, lands in its own text', async ({ context, page }) => {
  await editOwn(page);
  await navigate(page, page.getByRole('button', { name: 'New text' }));
  await append(page, 's_nop 7');
  await page.evaluate(() => history.back());
  await expect(editor(page)).toContainText('v42');
  await append(page, '; last words');
  await page.close({ runBeforeUnload: true });

  const next = await context.newPage();
  await next.goto('./');
  await expect.poll(async () => (await storedTexts(next)).filter((text) => text.length < 200).sort()).toEqual([`${OWN}; last words`, 's_nop 7']);
});

test('emptying the editor does not cost the text', async ({ page }) => {
  await editOwn(page);
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
  await expect(await yourTexts(page)).toContainText(['v42']);
});

test('a paste is kept with local storage full, and the browser is asked to keep it for good', async ({ context, page }) => {
  await context.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
    navigator.storage.persist = () => Promise.resolve(Boolean((document.title = 'asked to persist')));
  });
  await open(page);
  await paste(page, OWN);
  await expect(page).toHaveTitle('asked to persist');
  const other = await context.newPage();
  await other.goto('./');
  await expect(program(other)).toContainText('v42');
});

test('a text that cannot be stored is said to be, and Back still returns to it', async ({ page }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
  });
  await open(page);
  await paste(page, OWN);
  await expect(page.getByRole('alert')).toContainText('would not store');
  await openExample(page, 'Hiding a load');
  await page.goBack();
  await expect(program(page)).toContainText('v42');
});

test('what version 1 stored opens whole, around entries that do not parse', async ({ page }) => {
  await page.goto('./static/icon.svg');
  await page.evaluate(async (text) => {
    const item = (id: string, touched: number, place: object) => ({ id, is_own: true, place, touched, bytes: text.length });
    const list = [
      item('a', 3, { name: 'kernel.s', shader: 0, options: { 'force-waitdeps': 'on' }, tab: 'steps', pass: 'hazards', step: 1 }),
      item('b', 2, { name: 'newer.s', pass: 'a-later-pass' }),
      17,
      null,
    ];
    localStorage.setItem('wavelens.v1.shelf', JSON.stringify(list));
    await new Promise((resolve) => {
      const opening = indexedDB.open('wavelens', 1);
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore('texts');
        ['a', 'b', 'unlisted'].forEach((id) => store.put(`${text}v_mov_b32 v1, ${id.length} ; ${id}`, id));
      };
      opening.onsuccess = () => resolve(opening.result.close());
    });
  }, OWN);
  await page.goto('./');
  await expect(position(page)).toHaveText(/^Step 2 of/);
  await expect(page.locator('#switches-button')).toContainText('1 set');
  await expect(page.locator('#target-button')).toContainText('Mesa 25.0');
  const texts = await yourTexts(page);
  await expect(texts).toContainText(['kernel.s', 'newer.s', 'Recovered text']);
  await texts.getByRole('button', { name: /^newer/ }).click();
  await edit(page);
  await expect(editor(page)).toContainText('; b');
});

test('an open page does not block a later version of the database', async ({ page }) => {
  await editOwn(page);
  const upgrade = () =>
    new Promise((resolve) => {
      const opening = indexedDB.open('wavelens', 2);
      opening.onblocked = () => resolve('blocked');
      opening.onsuccess = () => resolve(opening.result.version);
    });
  await isStored(page, 'v42');
  expect(await page.evaluate(upgrade)).toBe(2);
  await append(page, '; afterwards');
  await isStored(page, '; afterwards');
});

test('a text has a preview, and can be renamed and removed', async ({ page }) => {
  await editOwn(page);
  const texts = await yourTexts(page);
  await expect(texts).toContainText([/Pasted text.*v_rcp_f32 v7, v0/]);
  await page.getByRole('button', { name: 'Rename Pasted text' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Reciprocal');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Text', exact: true }).getByRole('heading')).toHaveText('Reciprocal');
  await page.reload();
  await expect(await yourTexts(page)).toContainText(['Reciprocal']);
  page.once('dialog', (dialog) => void dialog.accept());
  await page.getByRole('button', { name: 'Remove Reciprocal' }).click();
  await expect(texts).toHaveCount(0);
  expect((await storedTexts(page)).join()).not.toContain('v42');
});

test('every dropped file is kept, and one file opened twice is one text', async ({ page }) => {
  await open(page);
  await page.getByLabel('Open file').setInputFiles(file('one.s', OWN));
  await expect(overview(page)).toBeVisible();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    [new File([text], 'one.s'), new File(['s_nop 3'], 'two.s')].forEach((dropped) => dataTransfer.items.add(dropped));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, OWN);
  await expect(page.getByText('“two.s” is under Examples')).toBeVisible();
  await settled(page);
  await expect(await yourTexts(page)).toHaveCount(2);
});
