import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { ValidateFunction } from 'ajv';
import { lazy } from '../../core/collections.js';

/** A validator that scripts/compile-schemas.ts wrote. It is loaded on first use, as a run needs few of them. */
export function precompiled(file: URL): ValidateFunction {
  const loaded = lazy(() => createRequire(file)(fileURLToPath(file)) as ValidateFunction);
  return Object.defineProperties((data: unknown) => loaded()(data), {
    schema: { get: () => loaded().schema },
    errors: { get: () => loaded().errors },
  }) as ValidateFunction;
}
