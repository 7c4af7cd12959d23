import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, itemsAt, stringAt, valueAt, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { quoting } from '../../../formats/yaml/quoting.js';
import { defineQuery } from '../../../workspace/query.js';
import { documentOf } from '../../playbooks/files.js';
import { runFiles } from '../../playbooks/run-files.js';
import { changing, play } from '../example.js';
import { suggesting } from './suggestion.js';

const SECTIONS = ['roles', 'collections'];
const KEYS = 'name role src scm version include source type signatures'.split(' ');

export const requirements = defineQuery('requirements files', (db) =>
  db.get(runFiles).flatMap(({ file, kind }) => (kind === 'requirements' && documentOf(file)) || []),
);

function ofEntry(entry: Value): Diagnostic[] {
  const typos = [...entriesAt(entry)].flatMap(([key, { key: at }]) => {
    const meant = didYouMean(key, KEYS);
    const message = `${quote(key)} is not a key of a requirement`;
    const help = 'ansible-galaxy silently ignores it.';
    return meant ? [{ ...suggesting(at, key, meant, message), help, severity: 'warning' as const }] : [];
  });
  if (typos.length > 0 || entry.kind !== 'map') return typos;
  if (!['name', 'role', 'src', 'include', 'source'].some((key) => entry.entries.has(key))) {
    const help = 'ansible-galaxy cannot install it. Look for a "-" too many.';
    return [{ at: entry, identity: 'unnamed', message: 'This requirement has no "name" or "src"', help }];
  }
  const version = valueAt(entry, 'version');
  if (version?.kind !== 'number' || !/^\d+\.\d+0$/.test(textOf(version))) return [];
  const message = `The version ${textOf(version)} is read as the number ${version.value}`;
  const help = 'ansible-galaxy looks for another release, or fails. Put the version in quotes.';
  return [{ at: version, identity: textOf(version), message, help, fix: quoting(version) }];
}

function ofCollection(entry: Value): Diagnostic[] {
  const name = stringAt(entry, 'name') ?? stringAt(entry);
  // A path, an address or an archive may stand for the name.
  const isNamed = !valueAt(entry, 'type') && !valueAt(entry, 'source');
  if (!name || !isNamed || !/^\w+(?:\.\w+){2}$/.test(name.value) || name.value.endsWith('.gz')) return [];
  const message = `${quote(name.value)} is not the name of a collection`;
  const help = 'ansible-galaxy refuses the file. A collection is named "namespace.name", without a module or role.';
  return [{ at: name, identity: name.value, message, help }];
}

export default defineRule({
  id: 'ansible/invalid-requirement',
  on: requirements,
  severity: 'error',
  summary: 'A requirements file has the shape that `ansible-galaxy` reads.',
  example: changing(
    'requirements.yml',
    'collections:\n  - name: community.general\n  - version: 9.5.0\n',
    'collections:\n  - name: community.general\n    version: 9.5.0\n',
    { 'site.yml': play('web', 'ping:') },
  ),
  check(root, report) {
    // With neither section it is another tool's file.
    const isGalaxy = [...entriesAt(root).keys()].some((key) => SECTIONS.includes(key) || didYouMean(key, SECTIONS));
    for (const [key, entry] of isGalaxy ? entriesAt(root) : [])
      if (!SECTIONS.includes(key))
        report({
          ...suggesting(
            entry.key,
            key,
            didYouMean(key, SECTIONS),
            `${quote(key)} is not a section of a requirements file`,
          ),
          help: `ansible-galaxy stops with "Expecting only 'roles' and/or 'collections' as base keys".`,
        });
    const collections = itemsAt(root, 'collections');
    const entries = [...itemsAt(root), ...itemsAt(root, 'roles'), ...collections];
    for (const fault of [...entries.flatMap(ofEntry), ...collections.flatMap(ofCollection)]) report(fault);
  },
});
