import type { Diagnostic } from '../../../core/diagnostic.js';
import type { Known } from '../../../core/fact.js';
import { replaceWithin } from '../../../core/fix.js';
import { ancestorsOf, folderOf, isWithin, nameOf, resolveInside } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { textsAt } from '../../../core/settings.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import type { RkeConfig } from '../config.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const MANIFEST = 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: apps\n';

function missingFile({ db }: RkeConfig, addon: Known<string>): Diagnostic | undefined {
  // The path is read from wherever RKE is run: beside the file, or in a folder above it.
  const folders = ancestorsOf(addon.at.file.path);
  const paths = folders.flatMap((folder) => resolveInside(folder, addon.value) ?? []);
  const beside = resolveInside(folders[0] ?? '', addon.value);
  if (beside === undefined || addon.value.includes('$')) return undefined;
  if ([...db.submodules.keys()].some((folder) => paths.some((path) => isWithin(path, folder)))) return undefined;
  const found = paths.map((path) => db.kind(path)).find(Boolean);
  if (found === 'folder')
    return {
      at: addon,
      severity: 'warning',
      message: `The add-on ${quote(addon.value)} is a folder`,
      help: 'RKE reads single files only, and stops with "is a directory". List each file.',
    };
  if (found) return undefined;
  const name = nameOf(beside);
  const meant = didYouMean(name, db.list(folderOf(beside)));
  const isPattern = name.includes('*');
  return {
    at: addon,
    severity: meant === undefined && !isPattern ? 'notice' : 'warning',
    message: `The add-on ${quote(addon.value)} does not exist in the repository${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
    help: `RKE only logs "Unable to determine if it is a file path or url, skipping", and the add-on is never installed. ${isPattern ? 'It expands no wildcards: list each file.' : 'Paths are relative to the folder where RKE is run.'}`,
    fix: meant === undefined ? undefined : replaceWithin(addon, name, meant, 'unsafe'),
  };
}

export default defineRule({
  id: 'rke/addon-include',
  on: rkeConfigs,
  severity: 'notice',
  summary: 'Each included add-on is a file that exists, or a manifest that is fetched over HTTPS.',
  example: {
    given: { 'addons/namespaces.yaml': MANIFEST },
    wrong: clusterWith('addons_include:\n  - addons/namespace.yaml'),
    right: clusterWith('addons_include:\n  - addons/namespaces.yaml'),
  },
  check(config, report) {
    for (const addon of textsAt(config.root, 'addons_include')) {
      const fault = addon.value.includes('://') ? undefined : missingFile(config, addon);
      if (fault) report(fault);
      if (addon.value.startsWith('http://'))
        report({
          at: addon,
          message: 'This add-on is fetched over plain HTTP',
          help: 'Anyone on the network path can change what is applied with the rights of an administrator. Use HTTPS, or commit the file.',
        });
      if (/^https:\/\/github\.com\/[^/]+\/[^/]+\/(blob|tree)\/[^?]*$/.test(addon.value))
        report({
          at: addon,
          severity: 'warning',
          message: "This add-on's address is a page of GitHub, not the file itself",
          help: 'RKE gets HTML, and stops with a YAML error. Use the address behind the "Raw" button.',
        });
    }
  },
});
