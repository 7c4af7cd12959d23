import { availableParallelism } from 'node:os';

export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/examples', '<rootDir>/editors'],
  globalSetup: '<rootDir>/__tests__/support/jest/bundle-source.js',
  transform: { '\\.ts$': '<rootDir>/__tests__/support/jest/transform.js' },
  testSequencer: '<rootDir>/__tests__/support/jest/sequencer.js',
  // The cache would not notice a change to an inlined file, and transforming takes milliseconds.
  cache: false,
  // Looking up a global is slow in Jest's sandbox.
  sandboxInjectedGlobals: [
    'Array',
    'Boolean',
    'Infinity',
    'JSON',
    'Map',
    'Math',
    'Number',
    'Object',
    'RegExp',
    'Set',
    'String',
    'Symbol',
    'WeakMap',
    'WeakSet',
  ],
  // Generous, because a slow machine is no reason to fail: speed is measured by the benchmark.
  testTimeout: 300_000 * Number(process.env.FUZZ_FACTOR ?? 1),
  // Jest's default leaves one of two cores idle.
  maxWorkers: Math.min(availableParallelism(), 4),
  workerIdleMemoryLimit: '1500MB',
};
