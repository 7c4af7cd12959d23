import { groupBy } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear, textAt } from '../../../core/settings.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { COMPONENT_APIS, isReadable, type KubeadmDocument } from '../config.js';
import { clusterWith, documentOf } from '../example.js';
import { kubeadmConfigs } from '../files.js';

const KINDS = [
  'ClusterConfiguration',
  'InitConfiguration',
  'JoinConfiguration',
  'ResetConfiguration',
  'UpgradeConfiguration',
  'ClusterStatus',
];
const IGNORED =
  '"kubeadm init" only warns that it "Ignored configuration document", and continues without these settings.';

function wrongHeader(document: KubeadmDocument): Diagnostic | undefined {
  const { kind, root } = document;
  const [apiVersion, at] = [textAt(root, 'apiVersion'), textAt(root, 'kind')];
  const own = COMPONENT_APIS.get(kind);
  if (!at || !apiVersion || apiVersion.value === own) return undefined;
  if (own !== undefined)
    return {
      at: apiVersion,
      message: `${kind} belongs to ${own}, not to ${quote(apiVersion.value)}`,
      help: `kubeadm does not read it as such. Write ${own}.`,
      fix: replaceWithin(apiVersion, apiVersion.value, own, 'unsafe'),
    };
  if (KINDS.includes(kind) || !isReadable(document)) return undefined;
  const meant = didYouMean(kind, KINDS);
  return {
    at,
    message: `kubeadm has no kind ${quote(kind)}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
    help: IGNORED,
    fix: meant === undefined ? undefined : replaceWithin(at, kind, meant, 'unsafe'),
  };
}

export default defineRule({
  id: 'kubeadm/document',
  on: kubeadmConfigs,
  severity: 'error',
  summary: 'Each document of a file has a kind that kubeadm knows, and no kind appears twice.',
  example: {
    wrong: clusterWith(`---\n${documentOf('ClusterConfiguration', 'clusterName: shop')}`),
    right: clusterWith('clusterName: shop'),
  },
  check({ documents, file }, report) {
    for (const fault of documents.flatMap((document) => wrongHeader(document) ?? []))
      report({ ...fault, severity: 'warning' });
    for (const [kind, [first, ...others]] of groupBy(documents, (document) => document.kind)) {
      for (const { root } of others)
        report({
          at: keyNear(root, 'kind'),
          message: `The file has a second ${kind}`,
          help: 'kubeadm refuses the file ("is specified twice in YAML file"). Merge the two documents.',
          related: [{ at: keyNear(first.root, 'kind'), message: 'the first' }],
        });
    }
    for (const document of parseYaml(file, 'kubernetes').documents.filter(({ kind }) => kind === 'map')) {
      const missing = ['apiVersion', 'kind'].filter((key) => isUnsetAt(document, key));
      if (missing.length === 0) continue;
      report({
        at: keyNear(document),
        message: `This document has no ${listOf(missing, 'or')}`,
        help: 'kubeadm refuses the file ("kind and apiVersion is mandatory information"). Add what is missing, or remove the "---" above.',
      });
    }
  },
});
