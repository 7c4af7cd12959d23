import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, textAt } from '../../../core/settings.js';
import { entryAt, valueAt } from '../../../core/value.js';
import { listOf } from '../../../core/wording.js';
import { controllersOf } from '../config.js';
import { NODE_LOCAL, threeControllersWith } from '../example.js';
import { k0sConfigs } from '../files.js';

const KINE = ['storage:', '  type: kine'];
const TLS_FILES = ['caFile', 'clientCertFile', 'clientKeyFile'];

export default defineRule({
  id: 'k0s/storage',
  on: k0sConfigs,
  severity: 'error',
  summary: 'Every controller can use the storage that the file describes.',
  example: { wrong: threeControllersWith(...NODE_LOCAL, ...KINE), right: threeControllersWith(...NODE_LOCAL) },
  check(config, report) {
    const refuse = reporterIn(config.release, report);
    const storage = valueAt(config.spec, 'storage');
    const type = textAt(storage, 'type');
    const isLocalFile =
      isUnsetAt(storage, 'kine', 'dataSource') || textAt(storage, 'kine', 'dataSource')?.value.startsWith('sqlite:');
    if (type?.value === 'kine' && isLocalFile && controllersOf(config).length > 1)
      refuse({
        at: type,
        severity: 'warning',
        message: 'kine keeps the state in an SQLite file, which several controllers cannot share',
        help: 'No second controller can join. Use etcd, or name a database server in kine.dataSource.',
      });
    const external = entryAt(storage, 'etcd', 'externalCluster');
    const missing = TLS_FILES.filter((key) => isUnsetAt(external?.value, key));
    if (external && missing.length > 0 && missing.length < TLS_FILES.length)
      refuse({
        at: external.key,
        message: `The external etcd has no ${listOf(missing, 'or')}`,
        help: 'k0s refuses its configuration ("all TLS properties must be defined or none of those").',
      });
  },
});
