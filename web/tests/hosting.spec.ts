import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { expect, type Page, test } from '@playwright/test';

import { edit, editor, open } from './support/page';
import { DIST } from './support/server';

/** The worker takes its policy from its own script, so every response gets the header. */
async function serveWith(page: Page, policy: string): Promise<void> {
  await page.context().route('**', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': policy } });
  });
}

test('a page that is opened as a file says that it needs a server', async ({ page }) => {
  await page.goto(pathToFileURL(join(DIST, 'index.html')).href);
  await expect(page.getByRole('alert')).toContainText('cannot run from a file: address');
});

test('a policy that forbids WebAssembly is named, with what it must allow', async ({ page }) => {
  await serveWith(page, "default-src 'self'");
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText(/Content-Security-Policy.*'wasm-unsafe-eval'.*'unsafe-inline'/);
});

test('the policy that the manual gives is enough', async ({ page }) => {
  const violations: string[] = [];
  page.on('console', (message) => message.text().includes('Content Security Policy') && violations.push(message.text()));
  await serveWith(page, "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'");
  await open(page);
  await edit(page);
  await expect(editor(page)).toContainText('p_barrier');
  expect(violations).toEqual([]);
});

test('a browser without WebAssembly is told so', async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, 'WebAssembly'));
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('This browser lacks WebAssembly');
});
