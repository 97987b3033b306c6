import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// Checked with types, so that a forgotten `await` cannot turn an assertion into one that never fails.
export default defineConfig(
  { ignores: ['test-results'] },
  {
    files: ['**/*.ts'],
    extends: [js.configs.recommended, typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
