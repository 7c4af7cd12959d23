import { quote } from '../core/wording.js';
import { UsageError } from '../core/usage-error.js';
import { Workspace } from '../workspace/workspace.js';
import { suggestion } from './config/mistake.js';
import { isDay } from './fleet/today.js';
import type { CheckOptions } from './options.js';

type Form = readonly [description: string, accepts: (given: unknown) => boolean];

const isText = (given: unknown): boolean => typeof given === 'string';
const isObject = (given: unknown): boolean => typeof given === 'object' && given !== null;
const TEXTS: Form = ['a list of strings', (given) => Array.isArray(given) && given.every(isText)];
const oneOf = (...words: unknown[]): Form => [words.join(' or '), (given) => words.includes(given)];

const FORMS: Readonly<Record<keyof CheckOptions, Form>> = {
  root: ['a string', isText],
  workspace: ['what memoryWorkspace gives', (given) => given instanceof Workspace],
  paths: TEXTS,
  config: ['a path or a configuration', (given) => isText(given) || isObject(given)],
  base: ['a git revision or a workspace', (given) => isText(given) || given instanceof Workspace],
  configFrom: oneOf('head', 'base'),
  scope: oneOf('new', 'all'),
  installer: ['a string or a list of strings', (given) => [given].flat().every(isText)],
  today: ['a day, such as "2030-06-01"', isDay],
  fleet: oneOf(true, false),
  rules: ['a list of rules', (given) => Array.isArray(given) && given.every(isObject)],
  onProgress: ['a function', (given) => typeof given === 'function'],
};

/** A caller in plain JavaScript has no type checker, and a misspelt option would make a check that passes for the wrong reason. */
export function requireValidOptions(options: CheckOptions): void {
  if (!isObject(options)) throw new UsageError('The options are an object, such as { root: "." }.');
  const forms = new Map<string, Form>(Object.entries(FORMS));
  for (const [name, given] of Object.entries(options) as [string, unknown][]) {
    const form = forms.get(name);
    const meant = suggestion(name, forms.keys());
    if (meant !== '') throw new UsageError(`There is no option ${quote(name)}.${meant}`);
    if (form && given !== undefined && !form[1](given))
      throw new UsageError(`The option ${quote(name)} takes ${form[0]}.`);
  }
}
