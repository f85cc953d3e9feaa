import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/clients/**'],
    maxWorkers: '100%',
    // Most tests start the built program many times. Speed is the benchmark's subject, so this only catches a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
