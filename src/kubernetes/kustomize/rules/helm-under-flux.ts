import { defineRule } from '../../../core/rule.js';
import { entryAt, isEmpty } from '../../../core/value.js';
import { ACCOUNT, webWith } from '../examples.js';
import { kustomizationsUnderFlux } from '../verdicts.js';

const SYNC = `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: web
  namespace: flux-system
spec:
  interval: 10m
  path: ./web
  prune: true
  sourceRef:
    kind: GitRepository
    name: flux-system
`;

export default defineRule({
  id: 'kustomize/helm-under-flux',
  on: kustomizationsUnderFlux,
  severity: 'error',
  summary: 'A kustomization that Flux builds has no `helmCharts`.',
  example: {
    given: { ...ACCOUNT, 'cluster/web.yaml': SYNC },
    wrong: webWith('helmCharts:\n  - name: redis\n    repo: https://charts.example.com\n'),
    right: webWith(),
  },
  check({ root }, report) {
    const charts = entryAt(root, 'helmCharts');
    if (!charts || isEmpty(charts.value)) return;
    report({
      at: charts.key,
      message: 'Flux builds this kustomization, and cannot render "helmCharts"',
      help: 'The Flux Kustomization would fail with "must specify --enable-helm", and Flux has no such option. Use a HelmRelease.',
      identity: 'helmCharts',
    });
  },
});
