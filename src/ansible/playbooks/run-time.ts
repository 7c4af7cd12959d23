import { hasTemplate } from '../../formats/jinja/index.js';
import { ancestorsOf, childOf, resolveInside } from '../../core/paths.js';
import { valueAt, walk, type MapValue, type Value } from '../../core/value.js';
import { actionOf, FREE_TEXT, loopOf } from './actions.js';
import { literalParts, matchesParts } from './wildcards.js';

// What plays may do when they run, as patterns in which a template stands for any text.

type Matcher = (text: string) => boolean;

function textsIn(...values: readonly (Value | undefined)[]): string[] {
  const texts: string[] = [];
  for (const root of values)
    if (root)
      walk(root, (value) => {
        if (value.kind === 'string') texts.push(value.value.trim());
      });
  return texts;
}

function isAnything(text: string): boolean {
  return hasTemplate(text) && literalParts(text).join('') === '';
}

/** The texts of some arguments. For one that is all template, what the task loops over or has in `vars`, if that says more. */
function candidates(node: MapValue, ...names: readonly string[]): string[] {
  const { args } = actionOf(node);
  const hints = textsIn(loopOf(node)?.value, valueAt(node, 'vars')).filter((text) => !isAnything(text));
  return textsIn(...names.map((name) => args.get(name))).flatMap((text) =>
    isAnything(text) && hints.length > 0 ? hints : [text],
  );
}

/** Matches the file that `pattern` names from `holder`, what lies in it if it is a folder, and the folder that holds it. */
function pathMatcher(holder: string, pattern: string): Matcher {
  if (isAnything(pattern)) return () => true;
  const steps = literalParts(pattern).join('\0').replaceAll('*', '\0').split('/');
  const fromAnywhere = steps[0] === '\0';
  const bases = ancestorsOf(holder).flatMap((folder) => [folder, childOf(folder, 'vars')]);
  const paths = fromAnywhere
    ? [
        steps
          .slice(1)
          .filter((step) => step !== '..' && step !== '.' && step !== '')
          .join('/'),
      ]
    : bases.flatMap((base) => resolveInside(base, steps.join('/')) ?? []);
  const patterns = paths.filter(Boolean).map((path) => path.split('/').map((step) => step.split('\0')));
  return (path) => {
    const names = path.split('/');
    const startsAt = (wanted: string[][], start: number): boolean => {
      const shared = wanted.slice(0, names.length - start);
      const isHolder = wanted.length - shared.length === 1 && shared.length > 0;
      return (
        (shared.length === wanted.length || isHolder) &&
        shared.every((parts, index) => matchesParts(parts, names[start + index] ?? ''))
      );
    };
    return patterns.some((wanted) =>
      fromAnywhere ? names.some((_, start) => startsAt(wanted, start)) : startsAt(wanted, 0),
    );
  };
}

export function loadedFiles(node: MapValue): Matcher[] {
  const included = actionOf(node).module === 'include_vars' ? candidates(node, FREE_TEXT, 'file', 'dir') : [];
  return [...textsIn(valueAt(node, 'vars_files')), ...included].map((pattern) => pathMatcher(node.file.path, pattern));
}

function nameMatchers(texts: readonly string[]): Matcher[] {
  // Ansible turns the spaces in a made group's name into hyphens, and may turn those into underscores.
  const plain = (text: string): string => text.replace(/[ -]/g, '_');
  return texts
    .flatMap((text) => (hasTemplate(text) ? [text] : text.split(',').map((name) => name.trim())))
    .map((text) => (name) => matchesParts(literalParts(text).map(plain), plain(name)));
}

const GROUP_ARGUMENTS = new Map([
  ['group_by', ['key', 'parents']],
  ['add_host', ['groups', 'group', 'groupname']],
]);

export function madeGroups(node: MapValue): Matcher[] {
  return nameMatchers(candidates(node, ...(GROUP_ARGUMENTS.get(actionOf(node).module) ?? [])));
}

export function addedHosts(node: MapValue): Matcher[] {
  const { module, args } = actionOf(node);
  return module === 'add_host'
    ? nameMatchers(textsIn(...['name', 'host', 'hostname'].map((key) => args.get(key))))
    : [];
}
