import { isUnfilled } from '../../core/classify.js';
import { groupBy } from '../../core/collections.js';
import { hasPrivateKey, literalSecret } from '../../core/literal-secret.js';
import { defineRule } from '../../core/rule.js';
import { walk, type Value } from '../../core/value.js';
import { estates } from '../discovery/estate.js';
import type { Definition } from '../inventory.js';
import type { Estate } from './estate.js';
import { changing, GROUP_VARS } from './example.js';

const PASSWORD_VARIABLE = /^ansible_(?:\w+_)?(?<!ask_)(?:pass|password|passphrase)$/;
const BARE_REFERENCE = /^\{\{\s*(\w+)\s*\}\}$/;
/** The published password of Vagrant's boxes, and what people write in place of a password. */
const NO_SECRET = /^(?:vagrant|none|true|false)?$/i;

function isLiteral(value: Value): boolean {
  return (
    value.kind === 'number' ||
    (value.kind === 'string' && !NO_SECRET.test(value.value) && !isUnfilled(value.value, 'secret'))
  );
}

function holdsPrivateKey({ value: root }: Definition): boolean {
  let found = false;
  walk(root, (value) => {
    found ||= value.kind === 'string' && hasPrivateKey(value.value);
  });
  return found;
}

/** The connection passwords, and the variables that they merely name. */
function passwordsIn(estate: Estate): Definition[] {
  const direct = estate.definitionsOf(
    ...[...estate.definitions().keys()].filter((name) => PASSWORD_VARIABLE.test(name)),
  );
  const named = direct.flatMap(({ value }) =>
    value.kind === 'string' ? (BARE_REFERENCE.exec(value.value)?.[1] ?? []) : [],
  );
  return [...new Set([...direct, ...estate.definitionsOf(...new Set(named))])].filter(({ value }) => isLiteral(value));
}

export default defineRule({
  id: 'ansible/literal-secret',
  on: estates,
  severity: 'warning',
  summary: 'No connection password or private key is committed in plain text.',
  example: changing(
    GROUP_VARS,
    'ansible_password: winter-garden\n',
    `ansible_password: "{{ lookup('env', 'SSH_PASSWORD') }}"\n`,
  ),
  check(estate, report) {
    const keys = [...estate.definitions().values()].flatMap((definitions) => definitions.filter(holdsPrivateKey));
    const found = { password: passwordsIn(estate), 'private key': keys };
    for (const [kind, definitions] of Object.entries(found))
      for (const inFile of groupBy(definitions, ({ at }) => at.file).values()) {
        const [first = inFile[0], ...others] = inFile.toSorted((left, right) => left.at.start - right.at.start);
        const texts = inFile.map(({ value }) => (value.kind === 'string' ? value.value : ''));
        report(
          literalSecret(texts, {
            at: first,
            message: `${first.name} holds a ${kind} in plain text`,
            help: `Change the ${kind}, and keep the new one in Ansible Vault ("ansible-vault encrypt_string") or outside the repository.`,
            related: others.map((other) => ({ at: other, message: `another ${kind}` })),
            identity: kind,
            instances: inFile.map(({ name, owner }) => `${name} ${owner ?? ''}`),
          }),
        );
      }
  },
});
