import { availableParallelism } from 'node:os';

export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.build', '<rootDir>/examples', '<rootDir>/editors'],
  transform: {
    '\\.ts$': [
      'ts-jest',
      {
        useESM: true,
        tsconfig: {
          rootDir: '.',
          isolatedModules: true,
          esModuleInterop: true,
          module: 'ESNext',
          moduleResolution: 'Bundler',
          target: 'ES2023',
        },
      },
    ],
  },
  // Generous, because a slow machine is no reason to fail: speed is measured by the benchmark.
  testTimeout: 300_000,
  // Jest's default leaves one of two cores idle.
  maxWorkers: Math.min(availableParallelism(), 4),
  workerIdleMemoryLimit: '1500MB',
};
