import { replace } from '../../../core/fix.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { isUnsetAt, keyNear, textAt } from '../../../core/settings.js';
import { textOf } from '../../../core/source-file.js';
import { valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { valuesAt } from '../config/config.js';
import { patchWith } from '../example.js';
import { machines } from '../projects.js';

const OPERATIONS = ['create', 'append', 'overwrite'];
const CREATABLE = /^\/*var\/|^\/etc\/cri\/conf\.d\/20-customization\.part$|^\/etc\/kubernetes\/manifests\/[^/]+$/;
const LARGEST_MODE = 0o777;
const AT_BOOT = 'talosctl validate passes it, and the node then fails at every boot';

function fileAt(path: string): ExampleFiles {
  return patchWith(
    'machine:',
    '  files:',
    '    - op: create',
    `      path: ${path}`,
    '      permissions: 0o644',
    '      content: hello',
  );
}

export default defineRule({
  id: 'talos/machine-file',
  on: machines,
  severity: 'error',
  summary: 'Each item of machine.files can be written at boot, with the permissions that were meant.',
  example: { wrong: fileAt('/etc/motd'), right: fileAt('/var/etc/motd') },
  check({ config, isLegible }, report) {
    for (const file of valuesAt(config, 'machine.files.*').filter(({ kind }) => kind === 'map')) {
      const [op, path, mode] = [textAt(file, 'op'), textAt(file, 'path'), valueAt(file, 'permissions')];
      const name = path?.value ?? '';
      if (op ? !OPERATIONS.includes(op.value) : isLegible && isUnsetAt(file, 'op'))
        report({
          at: op ?? keyNear(file, 'path'),
          message: `A file's op is ${op ? quote(op.value) : 'missing'}, but must be create, append or overwrite`,
          help: `${AT_BOOT} ("unknown operation for file").`,
          identity: `op of ${name}`,
        });
      if (op?.value === 'create' && path && !CREATABLE.test(name))
        report({
          at: path,
          message: `${quote(name)} cannot be created outside /var`,
          help: `${AT_BOOT} ("create operation not allowed outside of /var"). Put it under /var, or overwrite a file that exists.`,
          identity: `place of ${name}`,
        });
      if (mode?.kind === 'number' && mode.value > LARGEST_MODE && /^[4-7][0-7]{2}$/.test(textOf(mode)))
        report({
          at: mode,
          message: `permissions ${mode.value} is a decimal number, and means 0o${mode.value.toString(8)}`,
          help: `The file silently gets other permissions than were meant. Write 0o${mode.value}.`,
          fix: replace(mode, `0o${mode.value}`, 'unsafe'),
          identity: `permissions of ${name}`,
        });
    }
  },
});
