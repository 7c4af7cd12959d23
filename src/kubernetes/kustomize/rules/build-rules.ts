import { defineRule, type Rule } from '../../../core/rule.js';
import { ACCOUNT, accountNamed, kustomizationWith, webWith } from '../examples.js';
import type { FaultKind } from '../faults.js';
import { judgedFaults } from '../verdicts.js';

const patchOf = (name: string, path: string): string =>
  `patches:\n  - target:\n      kind: ServiceAccount\n      name: ${name}\n    patch: |\n      - op: add\n        path: ${path}\n        value: false\n`;
const MOUNT = '/automountServiceAccountToken';
const generator = (behavior: string): string =>
  `configMapGenerator:\n  - name: settings\n    behavior: ${behavior}\n    literals:\n      - REGION=north\n`;

/** A build finds these faults as it goes, so each rule only picks its own. */
const KINDS: Record<FaultKind, Pick<Rule, 'summary' | 'example' | 'supersedes'> & Partial<Pick<Rule, 'severity'>>> = {
  'duplicate-key': {
    summary: 'A kustomization, and each file that it reads, sets each key once.',
    supersedes: ['kubernetes/configmap-duplicate-key'],
    example: {
      given: { ...ACCOUNT, 'web/jobs.yaml': accountNamed('jobs') },
      wrong: webWith('resources:\n  - jobs.yaml\n'),
      right: webWith('', ['account.yaml', 'jobs.yaml']),
    },
  },
  'duplicate-object': {
    summary: 'A Kustomize build holds each object once.',
    supersedes: ['metallb/duplicate-pool'],
    example: {
      given: { ...ACCOUNT, ...webWith('', ['account.yaml', 'jobs.yaml']) },
      wrong: { 'web/jobs.yaml': accountNamed('frontend') },
      right: { 'web/jobs.yaml': accountNamed('jobs') },
    },
  },
  generator: {
    summary: 'Kustomize can generate each ConfigMap and Secret.',
    example: { given: ACCOUNT, wrong: webWith(generator('merge')), right: webWith(generator('create')) },
  },
  'invalid-field': {
    summary: 'A kustomization has only the fields and types that Kustomize knows.',
    example: { given: ACCOUNT, wrong: webWith('namespcae: web\n'), right: webWith('namespace: web\n') },
  },
  'invalid-resource': {
    summary: 'Each document that a kustomization lists is a Kubernetes object with a name.',
    supersedes: ['kubernetes/unknown-field'],
    example: {
      given: webWith(),
      wrong: { 'web/account.yaml': accountNamed('frontend').replace('name:', 'nmae:') },
      right: ACCOUNT,
    },
  },
  'missing-file': {
    summary: 'The files and folders that a kustomization names exist.',
    example: { given: ACCOUNT, wrong: webWith('', ['account.yml']), right: webWith() },
  },
  'outside-folder': {
    summary: 'A kustomization reads files only from its own folder, unless its builder allows more.',
    example: {
      given: { ...ACCOUNT, ...webWith() },
      wrong: { 'prod/kustomization.yaml': kustomizationWith(['../web/account.yaml']) },
      right: { 'prod/kustomization.yaml': kustomizationWith(['../web']) },
    },
  },
  patch: {
    summary: 'Kustomize can apply each patch, replacement and replica count.',
    example: {
      given: ACCOUNT,
      wrong: webWith(patchOf('frontend', `/spec${MOUNT}`)),
      right: webWith(patchOf('frontend', MOUNT)),
    },
  },
  'unmatched-target': {
    severity: 'warning',
    summary: "A patch's target, and each entry of `images`, matches something.",
    example: { given: ACCOUNT, wrong: webWith(patchOf('fronted', MOUNT)), right: webWith(patchOf('frontend', MOUNT)) },
  },
  'wrong-include': {
    summary:
      'Each folder that a kustomization lists holds one kustomization of the right kind, and does not lead back.',
    example: {
      given: { ...ACCOUNT, ...webWith() },
      wrong: { 'kustomization.yaml': kustomizationWith(['web/kustomization.yaml']) },
      right: { 'kustomization.yaml': kustomizationWith(['web']) },
    },
  },
};

export const buildRules: readonly Rule[] = Object.entries(KINDS).map(([kind, about]) =>
  defineRule({
    id: `kustomize/${kind}`,
    on: judgedFaults,
    severity: 'error',
    ...about,
    check(fault, report) {
      if (fault.kind === kind) report(fault);
    },
  }),
);
