import { defineRule, type Reporter } from '../../../core/rule.js';
import { isUnsetAt, textAt, textsAt } from '../../../core/settings.js';
import { entryAt, type Entry } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

const EXTERNAL = 'etcd:\n  external:\n    endpoints: [https://etcd.corp.example:2379]';

function checkExternal(external: Entry, report: Reporter): void {
  const has = (key: string): boolean => !isUnsetAt(external.value, key);
  const missing = has('certFile') || has('keyFile') ? ['caFile', 'certFile', 'keyFile'].filter((key) => !has(key)) : [];
  if (missing.length > 0)
    report({
      at: external.key,
      message: `The external etcd has no ${listOf(missing, 'or')}`,
      help: 'kubeadm refuses the file: a client certificate needs all of caFile, certFile and keyFile.',
    });
  const usesTls = ['caFile', 'certFile', 'keyFile'].some((key) => textAt(external.value, key));
  for (const endpoint of textsAt(external.value, 'endpoints')) {
    if (usesTls ? /^https:\/\//i.test(endpoint.value) : /^[a-z][\w.+-]*:/i.test(endpoint.value)) continue;
    report({
      at: endpoint,
      message: `The etcd endpoint ${quote(endpoint.value)} is not ${usesTls ? 'an https URL' : 'a URL'}`,
      help: `kubeadm refuses the file${usesTls ? ' ("the URL must be using the HTTPS scheme")' : ''}. Write it like https://10.0.0.5:2379.`,
    });
  }
}

export default defineRule({
  id: 'kubeadm/etcd',
  on: kubeadmConfigs,
  severity: 'error',
  summary: 'etcd is either local or external, and an external one is described in full.',
  example: { wrong: clusterWith(`${EXTERNAL}\n  local:\n    dataDir: /var/lib/etcd`), right: clusterWith(EXTERNAL) },
  check({ cluster }, report) {
    const [local, external] = [entryAt(cluster, 'etcd', 'local'), entryAt(cluster, 'etcd', 'external')];
    if (external?.value.kind !== 'map') return;
    checkExternal(external, report);
    if (local?.value.kind !== 'map') return;
    report({
      at: local.key,
      message: 'etcd is both local and external',
      help: 'kubeadm refuses the file (".Etcd.Local and .Etcd.External are mutually exclusive"). Keep one.',
      related: [{ at: external.key, message: 'the external etcd' }],
    });
  },
});
