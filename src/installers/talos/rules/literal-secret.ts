import { literalSecret } from '../../../core/literal-secret.js';
import { groupBy } from '../../../core/collections.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { walk, type StringValue } from '../../../core/value.js';
import { count } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { documentsOf } from '../config/patch.js';
import { patchWith } from '../example.js';
import { patches } from '../projects.js';
import { isRealSecret, SECRET_KEY, secretsFiles } from '../secrets.js';

const secretsByFile = defineQuery('keys and tokens of Talos in plain text', (db) => {
  const found = new Set<StringValue>();
  for (const root of [...db.get(patches).flatMap(({ patch }) => documentsOf(patch)), ...db.get(secretsFiles)])
    walk(root, (value, entry) => {
      if (value.kind === 'string' && SECRET_KEY.test(String(entry?.key.value)) && isRealSecret(value)) found.add(value);
    });
  return [...groupBy(found, ({ file }) => file.path).values()];
});

function withToken(token: string): ExampleFiles {
  return patchWith('machine:', `  token: ${token}`, '  install: { disk: /dev/sda }');
}

export default defineRule({
  id: 'talos/literal-secret',
  on: secretsByFile,
  severity: 'warning',
  summary: "The cluster's CA keys and tokens are not committed in plain text.",
  example: { wrong: withToken('u8ipkq.7xw3m9d2c5ftr6hz'), right: withToken('op://home/talos/token') },
  check(secrets, report) {
    report(
      literalSecret(
        secrets.map(({ value }) => value),
        {
          at: secrets[0],
          message: `The file holds ${count(secrets.length, 'key or token', 'keys and tokens')} of the cluster in plain text`,
          help: 'With the key of a CA, anyone can make themselves an administrator. Rotate them ("talosctl rotate-ca"), and encrypt the file with SOPS or keep it out of git.',
          identity: 'in clear',
        },
      ),
    );
  },
});
