import { defineConfig } from '@playwright/test';

// Run with `./dev browser`, which finds Chromium and Firefox.
export default defineConfig({
  testDir: 'tests',
  globalSetup: './tests/support/server.ts',
  workers: 1,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    // Set by the server once it has a port. Open the page with `page.goto('./')`, which keeps the sub-path.
    baseURL: process.env.WAVELENS_URL,
    // Most tests are those of someone who has been here before.
    storageState: {
      cookies: [],
      origins: [{ origin: new URL(process.env.WAVELENS_URL ?? 'http://127.0.0.1').origin, localStorage: [{ name: 'wavelens.v1.welcomed', value: 'yes' }] }],
    },
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: process.env.CHROMIUM, args: ['--disable-gpu'] },
    screenshot: 'only-on-failure',
  },
});
