import type { Diagnostic } from '../../core/diagnostic.js';
import { defineRule } from '../../core/rule.js';
import { isSecretName } from '../../core/secrets.js';
import { textOf } from '../../core/source-file.js';
import { walk, type BooleanValue, type NumberValue } from '../../core/value.js';
import { pythonFloat } from '../../formats/python-float.js';
import { quoting } from '../../formats/yaml/quoting.js';
import { defineQuery } from '../../workspace/query.js';
import { estates } from '../discovery/estate.js';
import { effectiveInventories } from '../discovery/registry.js';
import { changing, GROUP_VARS } from './example.js';
import { printedBooleans } from './values/printed-booleans.js';
import { namedValues } from './values/variables.js';

interface Retyping extends Pick<Diagnostic, 'severity'> {
  /** Completes "is read as". */
  readonly readAs: string;
  readonly result: string;
}

const VERSION = /version|release|(?:^|[_.-])(?:tags?|ver|branch|channel)$/i;
const PERMISSIONS = /mode|perm|mask/i;
const CODE =
  /(?:^|[_.-])(?:countr(?:y|ies)|lang(?:uage)?s?|locales?|layouts?|keymap|province|regions?|tld|c)(?:[_.-](?:codes?|name))?$/i;

function ofNumber({ value, integer, exact }: NumberValue, text: string, name: string): Retyping | undefined {
  const result = integer ? String(exact ?? value) : pythonFloat(value);
  if (text.includes(':')) return { readAs: 'a number in base 60', result };
  if (!integer)
    return /^\d+\.\d+0$/.test(text) && VERSION.test(name)
      ? { readAs: 'a number, without its last zero', result }
      : undefined;
  // A short one is a mask or a flag; a key's id or a fingerprint is text.
  if (/^0x[\da-f]{8,}$/i.test(text) && (text.length > 10 || /(?:^|_)(?:id|key|keyid)s?$/.test(name)))
    return { readAs: 'a hexadecimal number', result };
  if (!/^0\d+$/.test(text) || (Number(text) === value && !isSecretName(name))) return undefined;
  // A module given the number itself reads it rightly; only a template that prints it goes wrong.
  return { readAs: 'an octal number', result, severity: PERMISSIONS.test(name) ? 'notice' : undefined };
}

function ofBoolean({ value }: BooleanValue, text: string, name: string, isPrinted: boolean): Retyping | undefined {
  const isCode =
    /^(?:no|on)$/i.test(text) && CODE.test(name) && !/^(?:use|set|enable|install|manage|configure|is|has)_/.test(name);
  // Capitals under `value` are a word for a file such as rc.conf.
  const isWord = name === 'value' && /^(?:YES|NO)$/.test(text);
  return isCode || isWord || isPrinted ? { readAs: 'a boolean', result: value ? 'True' : 'False' } : undefined;
}

const valuesInYaml = defineQuery('values that YAML types', (db) => {
  const documents = db.get(estates).flatMap((estate) => [...estate.documents()]);
  const read = new Set([
    ...db.get(effectiveInventories).flatMap(({ files }) => [...files]),
    ...documents.map(({ file }) => file.path),
  ]);
  const others = db.get(namedValues).filter(({ value }) => !read.has(value.file.path));
  const roots = [
    ...documents.map((root) => ({ root, name: '', isInventory: true })),
    ...others.map(({ name, value }) => ({ root: value, name, isInventory: false })),
  ];
  return [{ roots, printed: db.get(printedBooleans) }];
});

export default defineRule({
  id: 'ansible/retyped-value',
  on: valuesInYaml,
  severity: 'warning',
  summary: 'YAML does not turn a version, a port pair, a MAC address or a code into another value.',
  example: changing(GROUP_VARS, 'nginx_version: 1.20\n', 'nginx_version: "1.20"\n'),
  check({ roots, printed }, report) {
    for (const { root, name: outer, isInventory } of roots)
      walk(root, (value, entry) => {
        if (value.kind !== 'number' && value.kind !== 'boolean') return;
        const [name, text] = [String(entry?.key.value ?? outer), textOf(value)];
        const found =
          value.kind === 'number' ? ofNumber(value, text, name) : ofBoolean(value, text, name, printed.has(value));
        if (!found || !/^[-+\w]/.test(text)) return;
        // In roles and tasks an octal number is nearly always a mode on its way to a module.
        if (
          !isInventory &&
          (found.readAs.includes('octal') || (found.readAs.includes('60') && /time|duration/.test(name)))
        )
          return;
        report({
          at: value,
          message: isSecretName(name)
            ? `The value of ${name} is read as ${found.readAs}`
            : `${text} in ${name} is read as ${found.readAs}, and becomes ${found.result}`,
          help: 'Ansible reads YAML 1.1, which silently guesses the type of unquoted text. Put the value in quotes to keep it as it is written.',
          fix: quoting(value, false),
          severity: found.severity,
        });
      });
  },
});
