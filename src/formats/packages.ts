// Large packages that many checks never need. Compiling them is much of a small check, so each is loaded on first use.
// scripts/bundle.ts gives each package that is named in a `load` here a file of its own.
import { createRequire } from 'node:module';
import type Picomatch from 'picomatch';
import type * as Re2 from 're2js';
import type * as Yaml from 'yaml';
import { lazy } from '../core/collections.js';

const load = createRequire(import.meta.url);

export const picomatch = lazy(() => load('picomatch') as typeof Picomatch);
export const re2 = lazy(() => load('re2js') as typeof Re2);
export const yaml = lazy(() => load('yaml') as typeof Yaml);
