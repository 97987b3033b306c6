// What the tests do to the page, as a user would.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, type Locator, type Page } from '@playwright/test';

/** A file of the project, by its path from the root. */
export function file(path: string): string {
  return readFileSync(join(import.meta.dirname, '../../..', path), 'utf8');
}

export const position = (page: Page) => page.getByText(/^Step [\d,]+ of [\d,]+$/);
export const decision = (page: Page) => page.getByRole('region', { name: 'Decision' });
export const sentence = (page: Page) => decision(page).getByRole('status');
export const program = (page: Page) => page.getByRole('region', { name: 'Program' });
export const picture = (page: Page) => page.getByRole('region', { name: 'Picture' });
export const passTab = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Pipeline' }).getByRole('button', { name: new RegExp(`^${name}`) });

export const editor = (page: Page) => page.getByRole('textbox', { name: 'Program text' });

export async function open(page: Page): Promise<void> {
  await page.goto('./');
  await expect(sentence(page)).not.toBeEmpty();
}

/** Waits until the passes have run. */
export async function settled(page: Page): Promise<void> {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await expect(page.getByRole('main')).toHaveAttribute('aria-busy', 'false');
}

export const overview = (page: Page) => page.getByRole('region', { name: 'What stands out' });

/** From the Overview, in which a text opens. A text that is refused, or that opened at its place, stays where it is. */
export async function toSteps(page: Page): Promise<void> {
  await settled(page);
  if ((await passTab(page, 'Overview').getAttribute('aria-current')) !== 'page') return;
  const link = overview(page).getByRole('button', { name: 'Step through the passes' });
  await expect(link.or(page.locator('.empty').getByRole('alert'))).toBeVisible();
  if (await link.isVisible()) await navigate(page, link);
}

/** Pastes, and goes on to the steps. */
export async function paste(page: Page, text: string): Promise<void> {
  await pasteOnly(page, text);
  await toSteps(page);
}

export async function pasteOnly(page: Page, text: string): Promise<void> {
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await settled(page);
}

/** Clicks what opens another page, and waits for its entry in the history, which comes after it is drawn. */
export async function navigate(page: Page, button: Locator): Promise<void> {
  const entry = () => page.evaluate<string>('navigation.currentEntry.key');
  const before = await entry();
  await button.click();
  await expect.poll(entry).not.toBe(before);
}

export async function openExample(page: Page, title: string): Promise<void> {
  await page.getByRole('button', { name: 'Examples' }).click();
  await navigate(page, page.locator('#examples').getByRole('button', { name: new RegExp(`^${title}`) }).first());
  await settled(page);
}

/** Sets a switch or, with the menu `target`, a fact, by the labels that the form shows. */
export async function choose(page: Page, label: string, value: string, menu = 'switches'): Promise<void> {
  await page.locator(`#${menu}-button`).click();
  await page.locator(`#${menu}`).getByRole('combobox', { name: label }).selectOption(value);
  await page.keyboard.press('Escape');
  await settled(page);
}

/** Presses `key` until the decision's sentence matches. */
export async function stepUntil(page: Page, wanted: RegExp, key = 'ArrowRight'): Promise<void> {
  await page.getByRole('slider', { name: 'Step' }).focus();
  while (!wanted.test(await sentence(page).innerText())) {
    const before = await sentence(page).getAttribute('data-step');
    await page.keyboard.press(key);
    await expect(sentence(page), `a step that matches ${String(wanted)}`).not.toHaveAttribute('data-step', before ?? '');
  }
}

export async function edit(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Edit or paste' }).click();
  await expect(editor(page)).toBeVisible();
}

/** Types at the end of the text. */
export async function append(page: Page, text: string): Promise<void> {
  await editor(page).press('ControlOrMeta+End');
  await page.keyboard.insertText(text);
}

/** Pastes into whatever has the focus. */
export async function pasteHere(page: Page, text: string): Promise<void> {
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.activeElement?.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function share(page: Page, item: string): Promise<void> {
  if (!(await page.locator('#share').isVisible())) await page.getByRole('button', { name: 'Share', exact: true }).click();
  await page.getByRole('button', { name: new RegExp(`^${item}`) }).click();
}

/** The path of the file that an item of the Share menu saves. */
export async function downloaded(page: Page, item: string): Promise<string> {
  const download = page.waitForEvent('download');
  await share(page, item);
  return (await download).path();
}

export async function copyLink(page: Page): Promise<string> {
  await share(page, 'Copy a link');
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  return link;
}

/** Opens the menu of examples, and gives the entries of "Your texts". */
export async function yourTexts(page: Page): Promise<Locator> {
  await page.getByRole('button', { name: 'Examples' }).click();
  return page.locator('#examples .shelf-item');
}

/** Every text in the browser's storage. */
export function storedTexts(page: Page): Promise<string[]> {
  return page.evaluate(
    () =>
      new Promise<string[]>((resolve, reject) => {
        const opening = indexedDB.open('wavelens');
        opening.onerror = () => reject(new Error('no database'));
        opening.onsuccess = () => {
          const reading = opening.result.transaction('texts').objectStore('texts').getAll(IDBKeyRange.upperBound([], true));
          reading.onsuccess = () => resolve(reading.result as string[]);
          opening.result.close();
        };
      }),
  );
}
