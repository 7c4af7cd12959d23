import type { Diagnostic } from '../../../core/diagnostic.js';
import type { Known } from '../../../core/fact.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { switchAt, textAt } from '../../../core/settings.js';
import { itemsAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { sshTargets, type RkeConfig } from '../config.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const NO_KEY = 'RKE fails with "ssh: no key found".';
const PUBLIC_KEY = /^\s*(ssh-(rsa|dss|ed25519)|ecdsa-sha2-\S+|sk-\S+)\s|BEGIN [A-Z\d ]{0,9}PUBLIC KEY/;
const PATH = /^(~|\.{0,2}\/)\S*$|^[\w./-]*(\.pem|\.key|\.pub|id_(rsa|ecdsa|ed25519))$/;

function inlineFault(text: string): readonly [fault: string, advice: string] | undefined {
  if (PUBLIC_KEY.test(text)) return ['holds a public key', 'It needs the private key; name its file in ssh_key_path.'];
  if (text.length < 200 && PATH.test(text))
    return ['holds a path, not the text of a key', 'A path belongs in ssh_key_path.'];
  return /PRIVATE KEY----- [\w+/]{20}/.test(text)
    ? ['has lost its line breaks', 'Write "ssh_key: |" above the key, or name its file in ssh_key_path.']
    : undefined;
}

function pathFault({ value, at }: Known<string>): Diagnostic | undefined {
  if (value.includes('PRIVATE KEY-----') || PUBLIC_KEY.test(value))
    return {
      at,
      message: 'ssh_key_path holds the text of a key, not a path',
      help: 'RKE fails with "Error while reading SSH key file". Name the file of the private key.',
    };
  if (value.endsWith('.pub'))
    return {
      at,
      message: `ssh_key_path names a public key, ${quote(value)}`,
      help: `${NO_KEY} Name the private key, which is usually the same file without ".pub".`,
      fix: replaceWithin(at, value, value.replace(/(-cert)?\.pub$/, ''), 'unsafe'),
    };
  if (value.endsWith('.ppk'))
    return {
      at,
      message: `ssh_key_path names a PuTTY key, ${quote(value)}`,
      help: `${NO_KEY} Export the key in OpenSSH's format.`,
    };
  const [prefix] = /^(\$HOME\b|~[^/]+)/.exec(value) ?? [];
  if (prefix === undefined) return undefined;
  return {
    at,
    message: `RKE does not expand ${quote(prefix)} in ssh_key_path`,
    help: 'It fails with "Error while reading SSH key file". Only a leading "~/" stands for the home folder.',
    fix: prefix === '$HOME' ? replaceWithin(at, prefix, '~', 'unsafe') : undefined,
  };
}

/** Elsewhere `$NAME` is taken for a mark that a script replaces, so these are read as written. */
function pathsInHome({ documents: [written] }: RkeConfig): Known<string>[] {
  return [written, valueAt(written, 'bastion_host'), ...itemsAt(written, 'nodes')]
    .flatMap((holder) => textAt(holder, 'ssh_key_path') ?? [])
    .filter(({ value }) => value.startsWith('$HOME/'));
}

export default defineRule({
  id: 'rke/ssh-key',
  on: rkeConfigs,
  severity: 'error',
  summary: 'ssh_key holds a private key, and ssh_key_path names one.',
  example: {
    wrong: clusterWith('ssh_key_path: ~/.ssh/id_ed25519.pub'),
    right: clusterWith('ssh_key_path: ~/.ssh/id_ed25519'),
  },
  check(config, report) {
    const { root } = config;
    const targets = sshTargets(config);
    for (const key of targets.flatMap((target) => textAt(target, 'ssh_key') ?? [])) {
      const [fault, advice] = inlineFault(key.value) ?? [];
      if (fault === undefined) continue;
      const severity = switchAt(root, 'ssh_agent_auth') === false ? 'error' : 'warning';
      report({ at: key, severity, message: `ssh_key ${fault}`, help: `${NO_KEY} ${advice ?? ''}` });
    }
    // With the agent, no file is opened.
    if (switchAt(root, 'ssh_agent_auth')) return;
    const paths = [root, ...targets].flatMap((holder) => textAt(holder, 'ssh_key_path') ?? []);
    for (const path of [...paths, ...pathsInHome(config)]) {
      const fault = pathFault(path);
      if (fault) report({ ...fault, severity: 'warning' });
    }
  },
});
