import type { ValidateFunction } from 'ajv';
import { lazy } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';

/**
 * One of our own schemas, from the CommonJS that Ajv wrote for it at bundling time. The code stays text until its first
 * use, because parsing all of it would take a third of a small run. `helpers` are the parts of Ajv that it requires.
 */
export function precompiled(code: string, helpers: Readonly<Record<string, { default?: unknown }>>): ValidateFunction {
  const loaded = lazy(() => {
    const module = {};
    const require = (path: string): unknown => {
      const helper = helpers[nameOf(path)];
      // Node's default import of CommonJS is the whole module, and a bundler's may be its `default`.
      return { default: helper?.default ?? helper };
    };
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- As Ajv does itself; no repository has a say in the code.
    (new Function('module', 'require', code) as (...given: unknown[]) => void)(module, require);
    return (module as { exports: ValidateFunction }).exports;
  });
  return Object.defineProperties((data: unknown) => loaded()(data), {
    schema: { get: () => loaded().schema },
    errors: { get: () => loaded().errors },
  }) as ValidateFunction;
}
