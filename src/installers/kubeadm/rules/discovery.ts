import type { Severity } from '../../../core/finding.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { isUnsetAt, keyNear, switchAt, textsAt } from '../../../core/settings.js';
import { entryAt, valueAt, type Entry } from '../../../core/value.js';
import { listOf } from '../../../core/wording.js';
import { isMisspelt, type KubeadmConfig } from '../config.js';
import { joinWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

const HASH = /^sha256:[\da-f]{64}$/i;

function checkToken(config: KubeadmConfig, { key, value: token }: Entry, report: Reporter): void {
  const lacks = (name: string): boolean => isUnsetAt(token, name) && !isMisspelt(config, name);
  // A key with no value is a placeholder.
  const severityOf = (names: readonly string[]): Severity =>
    names.every((name) => entryAt(token, name)) ? 'warning' : 'error';
  const missing = ['token', 'apiServerEndpoint'].filter(lacks);
  if (missing.length > 0)
    report({
      at: key,
      severity: severityOf(missing),
      message: `bootstrapToken has no ${listOf(missing, 'or')}`,
      help: 'kubeadm refuses the file. "kubeadm token create --print-join-command" prints both.',
    });
  if (
    lacks('caCertHashes') &&
    switchAt(token, 'unsafeSkipCAVerification') === false &&
    !isMisspelt(config, 'unsafeSkipCAVerification')
  )
    report({
      at: key,
      severity: severityOf(['caCertHashes']),
      message: 'bootstrapToken has no caCertHashes',
      help: 'kubeadm refuses the file ("using token-based discovery without caCertHashes can be unsafe"). Add the hash that "kubeadm token create --print-join-command" prints.',
    });
  for (const hash of textsAt(token, 'caCertHashes').filter(({ value }) => !HASH.test(value)))
    report({
      at: hash,
      severity: 'warning',
      message: 'This item of caCertHashes is not "sha256:" and 64 hexadecimal digits',
      help: 'The join fails with "invalid discovery token CA certificate hash". Copy the whole hash.',
    });
}

export default defineRule({
  id: 'kubeadm/discovery',
  on: kubeadmConfigs,
  severity: 'error',
  summary: 'A joining node has one complete way to find and trust its cluster.',
  example: { wrong: joinWith(''), right: joinWith('    caCertHashes:\n      - ${CA_HASH}') },
  check(config, report) {
    const { join } = config;
    if (!join) return;
    const [token, file] = ['bootstrapToken', 'file'].map((key) => entryAt(join, 'discovery', key));
    const isNeither = ['bootstrapToken', 'file'].every(
      (key) => valueAt(join, 'discovery', key)?.kind !== 'map' && isUnsetAt(join, 'discovery', key),
    );
    if (token?.value.kind === 'map' && file?.value.kind === 'map')
      report({
        at: file.key,
        message: 'discovery has both bootstrapToken and file',
        help: 'kubeadm refuses the file ("bootstrapToken and file cannot both be set"). Keep one.',
      });
    else if (token?.value.kind === 'map') checkToken(config, token, report);
    else if (isNeither && !['discovery', 'bootstrapToken', 'file'].some((key) => isMisspelt(config, key)))
      report({
        at: keyNear(join, entryAt(join, 'discovery') ? 'discovery' : 'kind'),
        // The section holds a token, so it is often added only on the node.
        severity: entryAt(join, 'discovery')?.value.kind === 'map' ? 'error' : 'warning',
        message: 'The JoinConfiguration has neither discovery.bootstrapToken nor discovery.file',
        help: 'kubeadm refuses the file ("bootstrapToken or file must be set"). Add one.',
      });
  },
});
