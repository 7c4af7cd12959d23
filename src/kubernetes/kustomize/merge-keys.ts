import type { MergeRule, Strategy } from '../../formats/patch/merge.js';
import { isBuiltIn, type Resource } from './resource.js';

const BY_NAME = { keys: ['name'] };

/** The lists of built-in kinds that a patch merges, by their key or their last two keys. */
const RULES = new Map<string, MergeRule>([
  ...'containers initContainers ephemeralContainers env volumes imagePullSecrets secrets webhooks'
    .split(' ')
    .map((list): [string, MergeRule] => [list, BY_NAME]),
  ['volumeMounts', { keys: ['mountPath'] }],
  ['volumeDevices', { keys: ['devicePath'] }],
  ['hostAliases', { keys: ['ip'] }],
  ['topologySpreadConstraints', { keys: ['topologyKey', 'whenUnsatisfiable'] }],
  ['ownerReferences', { keys: ['uid'] }],
  ['finalizers', 'union'],
  ['spec.ports', { keys: ['port', 'protocol'] }],
  ['containers.ports', { keys: ['containerPort', 'protocol'] }],
  ['initContainers.ports', { keys: ['containerPort', 'protocol'] }],
]);

const BUILT_IN: Strategy = {
  ruleAt: (path) => RULES.get(path.slice(-2).join('.')) ?? RULES.get(path.at(-1) ?? ''),
};

/** Kustomize has no schema for a custom resource, so it replaces each list whole. */
const CUSTOM: Strategy = { ruleAt: () => undefined };

export function strategyFor(resource: Resource): Strategy {
  return isBuiltIn(resource) ? BUILT_IN : CUSTOM;
}
