import { folderOf, nameOf } from '../../core/paths.js';
import { defineRule } from '../../core/rule.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { parseIniSettings } from '../../formats/ini/index.js';
import { isGitIgnored } from '../../repo/ignored.js';
import type { Db } from '../../workspace/query.js';
import { estates } from '../discovery/estate.js';
import { readSettings } from '../settings.js';

const SAMPLE = /sample|example|template|dist$|\.(?:j2|tpl|tmpl|in)$/i;
const MAY_WRITE = /\.(?:tf|sh|py|ya?ml|md)$|(?:^|\/)(?:Makefile|Vagrantfile|[jJ]ustfile)$/;
const WRITES = /\b(?:dest|filename|cp|mv|ln|tee|open|output|create|copy|generate)\b|>/i;

/** Many inventories are kept out of git, or written by another tool. */
function mayBeMadeLater(db: Db, path: string): boolean {
  const linesOf = (each: string): string[] => {
    const file = db.sniff(each);
    return 'text' in file ? file.text.split('\n') : [];
  };
  const writes = (line: string): boolean => line.includes(nameOf(path)) && WRITES.test(line);
  return isGitIgnored(db, path) || db.files.some((each) => MAY_WRITE.test(each) && linesOf(each).some(writes));
}

function meantBy(path: string, sources: readonly string[]): string | undefined {
  const stem = (each: string): string => each.replace(/\.\w+$/, '');
  const candidates = [...new Set(sources.flatMap((source) => [source, folderOf(source)]))].filter(
    (each) => each !== '' && !SAMPLE.test(each),
  );
  const moved = candidates.filter((each) => nameOf(each) === nameOf(path));
  return (
    candidates.find((each) => stem(each) === stem(path)) ??
    didYouMean(path, candidates) ??
    (moved.length === 1 ? moved[0] : undefined)
  );
}

export default defineRule({
  id: 'ansible/missing-inventory',
  on: estates,
  severity: 'warning',
  summary: 'The inventory that ansible.cfg names is not a misspelt or outdated path.',
  example: {
    given: { 'inventory/hosts.yml': 'all:\n  hosts:\n    web1:\n' },
    wrong: { 'ansible.cfg': '[defaults]\ninventory = inventory/hosts.yaml\n' },
    right: { 'ansible.cfg': '[defaults]\ninventory = inventory/hosts.yml\n' },
  },
  check({ db, inventories, isOwn }, report) {
    const unnamed = inventories
      .filter(({ namedByConfig }) => !namedByConfig)
      .flatMap(({ ingredients }) => ingredients.paths);
    const configs = db.files.filter((path) => nameOf(path) === 'ansible.cfg' && isOwn(path));
    for (const path of unnamed.length > 0 ? configs : []) {
      const file = db.read(path);
      const at = file && parseIniSettings(file).get('defaults')?.get('inventory');
      if (!at) continue;
      for (const source of readSettings(file, folderOf(path)).inventory) {
        const meant = db.kind(source) || db.linkText(source) ? undefined : meantBy(source, unnamed);
        if (meant === undefined || mayBeMadeLater(db, source)) continue;
        report({
          at,
          message: `ansible.cfg names the inventory ${quote(source)}, which does not exist`,
          help: `Without -i, Ansible warns "Unable to parse ... as an inventory source", and plays match none of its hosts. Did you mean ${quote(meant)}?`,
          identity: source,
        });
      }
    }
  },
});
