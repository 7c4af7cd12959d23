import { defineRule, type Rule } from '../../../core/rule.js';
import type { Window } from '../../../core/version.js';
import { subjectsOf } from '../models.js';
import { isOn, isSet, placeOf, textsOf, type NodeConfig } from '../node.js';
import { optionsOf, type Product } from '../product.js';
import { faultIn, releasesWith } from '../releases.js';
import { configExample } from './examples.js';

/** An option, the others that it goes with, and what is printed at the exit. */
type Pairing = readonly [option: string, others: readonly string[], symptom: string];

const NEEDS: readonly Pairing[] = [
  ['server', ['token', 'token-file'], '--token is required'],
  ['disable-etcd', ['server'], '--server is required with --disable-etcd'],
  ['cluster-reset-restore-path', ['cluster-reset'], '--cluster-reset required with --cluster-reset-restore-path'],
  [
    'cloud-provider-config',
    ['cloud-provider-name'],
    '--cloud-provider-config requires --cloud-provider-name to be provided',
  ],
];
const EXCLUDES: readonly Pairing[] = [
  ['disable-etcd', ['datastore-endpoint'], 'cannot use --disable-etcd with --datastore-endpoint'],
  ['disable-apiserver', ['datastore-endpoint'], 'cannot use --disable-apiserver with --datastore-endpoint'],
  [
    'embedded-registry',
    ['docker', 'container-runtime-endpoint'],
    'embedded registry mirror requires embedded containerd',
  ],
  [
    'node-external-ip',
    ['cloud-provider-name', 'cloud-provider-config'],
    "can't set node-external-ip while using cloud provider",
  ],
];

/** K3s 1.29 began without this check. */
const DATASTORE_CHECKED: Window = { since: '1.30' };

const S3_TARGETS = ['etcd-s3-bucket', 'etcd-s3-config-secret'];

function isUsed(node: NodeConfig, name: string): boolean {
  const facts = optionsOf(node.product.validator).get(name);
  if (!facts || (facts.serverOnly && node.role === 'agent')) return false;
  return facts.kind === 'switch' ? isOn(node, name) === true : textsOf(node, name).some(({ known }) => known);
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/option-combination`,
    on: subjectsOf(product).nodes,
    severity: 'error',
    summary: `Each ${product.title} option has the others that it needs, and none that it excludes.`,
    example: configExample(
      product,
      'disable-apiserver: true\ndatastore-endpoint: https://10.0.0.5:2379',
      'datastore-endpoint: https://10.0.0.5:2379',
    ),
    check(node, report) {
      // RKE2 runs etcd by default, and takes this option as the choice of another datastore.
      const picksDatastore = (option: string): boolean => option === 'disable-etcd' && !product.needsClusterInit;
      // Where there are drop-ins, the token is often in one that is kept out of git.
      const showsAll = node.complete && !node.managed && node.options.every(({ at }) => at.file === node.at.file);
      for (const [option, others, symptom] of showsAll ? NEEDS : []) {
        if (!isUsed(node, option) || others.some((other) => isSet(node, other))) continue;
        if (option === 'disable-etcd' && isSet(node, 'datastore-endpoint')) continue;
        report({
          at: placeOf(node, option),
          severity: 'warning',
          message: `${option} is set without ${others.join(' or ')}`,
          help: `Unless the environment or the command line supplies it, ${product.title} ${picksDatastore(option) ? 'starts a cluster of its own on SQLite, which no other server can join' : `exits with "${symptom}"`}. Add it here.`,
        });
      }
      for (const [option, others, symptom] of EXCLUDES.filter(([name]) => !picksDatastore(name))) {
        const other = isUsed(node, option) ? others.find((name) => isUsed(node, name)) : undefined;
        if (other === undefined) continue;
        faultIn(
          node.release,
          {
            at: placeOf(node, option),
            message: `${option} cannot be set together with ${other}`,
            help: `${product.title} exits with "${symptom}". Remove one of them.`,
            related: [{ at: placeOf(node, other), message: `${other} is set here` }],
          },
          other === 'datastore-endpoint' ? [DATASTORE_CHECKED] : releasesWith(option),
        ).forEach(report);
      }
      if (showsAll && node.role === 'agent' && node.roleCertain && !isSet(node, 'server'))
        report({
          at: node.at,
          severity: 'warning',
          message: 'This agent has no server to join',
          help: `Unless the environment or the command line supplies it, ${product.title} exits with "--server is required". Add server: https://HOST:${product.joinPort}.`,
        });
      const target = S3_TARGETS.find((name) => isUsed(node, name));
      if (target !== undefined && node.complete && !isSet(node, 'etcd-s3'))
        report({
          at: placeOf(node, target),
          severity: 'warning',
          message: `${target} is set without etcd-s3`,
          help: 'Scheduled snapshots silently stay on the node. Add etcd-s3: true.',
        });
      if (isUsed(node, 'cluster-reset'))
        report({
          at: placeOf(node, 'cluster-reset'),
          severity: 'warning',
          message: 'cluster-reset is kept in the configuration',
          help: `${product.title} would drop every other etcd member and then exit, at each start. Pass it on the command line, once.`,
        });
    },
  });
