import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const resolveSource = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Suites that take minutes, or need more than Node and Python: Chromium, Hadoop, a package registry. */
const SEPARATE_SUITES = ['accuracy', 'browser', 'cluster', 'install'];

/** Node reads these certificates at every start, and most tests connect only to loopback, without TLS. */
const LOOPBACK_ENV = { NODE_EXTRA_CA_CERTS: '' };

// The tests expect English, whatever the developer's locale.
process.env.LC_MESSAGES = 'C';
delete process.env.LC_ALL;

export default defineConfig({
  resolve: {
    alias: {
      'hadoop-streaming-grader/matchers': resolveSource('checks/matchers.ts'),
      'hadoop-streaming-grader': resolveSource('checks/index.ts'),
    },
  },
  test: {
    reporters: ['default', ...(process.env.REQUIRE_ALL_TESTS ? ['./test/support/skip-reporter.ts'] : [])],
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          env: LOOPBACK_ENV,
          include: ['test/**/*.test.ts', 'docs/examples/**/*.test.ts'],
          exclude: SEPARATE_SUITES.map((name) => `test/${name}/**`),
        },
      },
      ...SEPARATE_SUITES.map((name) => ({
        extends: true as const,
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          globalSetup: name === 'browser' ? ['test/browser/support/graded-class.ts'] : [],
          fileParallelism: name === 'accuracy',
          env: name === 'install' ? {} : LOOPBACK_ENV,
        },
      })),
    ],
  },
});
