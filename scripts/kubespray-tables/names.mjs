import { parseDocument } from 'yaml';
import { perFile } from './clone.mjs';

const CONDITIONS = new Set(['when', 'that', 'until', 'failed_when', 'changed_when']);
const JINJA = /\{\{[^]*?\}\}|\{%[^]*?%\}/g;

export const isDeclaration = ({ path }) => /^roles\/.*\/(defaults|vars)\/.*\.ya?ml$/.test(path);
const isSample = ({ path }) => /^inventory\/sample\/group_vars\//.test(path);
const isCode = ({ path }) => !/^(inventory|docs)\/|\.md$/.test(path);

export const dataOf = perFile(
  ({ text }) =>
    parseDocument(text, { version: '1.1', stringKeys: true, uniqueKeys: false, logLevel: 'silent' }).toJS({
      maxAliasCount: -1,
    }) ?? {},
);

/** The Jinja expressions of a file, with the conditions of tasks apart. */
const expressionsOf = perFile((file) => {
  if (!/\.ya?ml$/.test(file.path) || /\/(templates|files)\//.test(file.path))
    return { printed: file.text.match(JINJA) ?? [], conditions: [] };
  const found = { printed: [], conditions: [] };
  const visit = (data, key) => {
    if (typeof data === 'string' && CONDITIONS.has(key)) found.conditions.push(data);
    else if (typeof data === 'string') found.printed.push(...(data.match(JINJA) ?? []));
    else if (Array.isArray(data)) for (const item of data) visit(item, key);
    else if (data && typeof data === 'object') for (const [name, value] of Object.entries(data)) visit(value, name);
  };
  visit(dataOf(file));
  return found;
});

/** Too many names only silence a finding, so quoted ones and attributes count: `hostvars` is read through both. */
const readsOf = perFile((file) => {
  const { printed, conditions } = expressionsOf(file);
  return [...printed, ...conditions].flatMap((text) => text.replace(/\|\s*[\w.]+/g, ' ').match(/\b[a-z]\w+/g) ?? []);
});

/** Names that a condition takes as they are, so that the text "false" is true. */
const bareConditionsOf = perFile((file) =>
  expressionsOf(file).conditions.flatMap((text) =>
    text.split(/\b(?:and|or)\b/).flatMap((term) => /^[\s(]*(?:not )?(\w+)[\s)]*$/.exec(term)?.[1] ?? []),
  ),
);

export function namesOf(files, declarations) {
  const samples = files.filter(isSample);
  const mentioned = new Set(samples.flatMap(({ text }) => text.match(/(?<=^(?:#+ ?)?)[a-z]\w+(?=:)/gm) ?? []));
  const read = new Set(files.filter(isCode).flatMap(readsOf));
  const settable = new Set([...Object.keys(declarations), ...[...mentioned].filter((name) => read.has(name))]);
  return {
    settable: [...settable],
    read: [...read].filter((name) => !settable.has(name) && name.length > 4),
    sample: [...mentioned].filter((name) => !settable.has(name)),
    shipped: samples.flatMap((file) => Object.entries(dataOf(file)).flatMap(([name, value]) => (value ? name : []))),
    switches: files
      .filter(isCode)
      .flatMap(bareConditionsOf)
      .filter((name) => typeof declarations[name] === 'boolean'),
  };
}
