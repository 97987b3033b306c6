// Playwright drives only its own build of Firefox, so this test drives the installed one through Puppeteer.
import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';

import { file } from './support/page';

test('in Firefox, the page loads, takes a paste and steps', async ({ baseURL }) => {
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: process.env.FIREFOX, timeout: 90_000 });
  try {
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    const text = (selector: string) =>
      expect.poll(() => page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? '', selector));
    const chord = async (key: 'a' | 'c' | 'v') => {
      const modifier = process.platform === 'darwin' ? 'Meta' : 'Control';
      await page.keyboard.down(modifier);
      await page.keyboard.press(key);
      await page.keyboard.up(modifier);
    };
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(baseURL ?? '');
    await text('.headline p').toContain('p_barrier');
    await text('.graph-frame').toContain('p_barrier');

    // Firefox hides the data of a made-up paste event, so the text goes through the clipboard.
    const source = await page.evaluateHandle((value) => {
      const area = Object.assign(document.createElement('textarea'), { value });
      document.body.append(area);
      area.focus();
      return area;
    }, file('static/examples/trans-use.aco'));
    await chord('a');
    await chord('c');
    await source.evaluate((area) => { area.remove(); });
    await chord('v');
    await text('.standouts').toContain('What stands out');
    await page.click('::-p-text(Step through the passes)');
    await text('.listing').toContain('v_exp_f32');

    await page.keyboard.press('Home');
    await text('.position').toMatch(/^Step 1 of/);
    await page.keyboard.press('ArrowRight');
    await text('.position').toMatch(/^Step 2 of/);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
