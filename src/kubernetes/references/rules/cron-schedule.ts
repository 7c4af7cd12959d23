import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { objectSets } from '../../object-sets.js';
import { valuesAt } from '../paths.js';

interface Schedule {
  readonly group: string;
  readonly paths: readonly string[];
  readonly fields: number;
  readonly help: string;
}

const FIVE = { fields: 5, help: 'It is refused, and nothing runs. Write the minute, hour, day, month and weekday.' };

const SCHEDULES = new Map<string, Schedule>([
  [
    'ScheduledBackup',
    {
      group: 'postgresql.cnpg.io',
      paths: ['spec schedule'],
      fields: 6,
      help: 'CloudNativePG reads the first field as seconds, so a daily backup runs every hour, and a weekly one may be refused. Put "0 " before it.',
    },
  ],
  ['ReplicationSource', { ...FIVE, group: 'volsync.backube', paths: ['spec trigger schedule'] }],
  ['Schedule', { ...FIVE, group: 'velero.io', paths: ['spec schedule'] }],
  ['RecurringJob', { ...FIVE, group: 'longhorn.io', paths: ['spec cron'] }],
  [
    'HelmRelease',
    {
      ...FIVE,
      group: 'helm.toolkit.fluxcd.io',
      paths: ['spec values ** cronjob schedule', 'spec values ** trigger schedule'],
    },
  ],
]);
const CRON = /^[\d*][A-Za-z\d\s*?/,-]*$/;

const backup = (schedule: string): ExampleFiles => ({
  'web/backup.yaml': objectText(
    'postgresql.cnpg.io/v1',
    'ScheduledBackup',
    'shop',
    `spec:\n  cluster: { name: shop }\n  schedule: "${schedule}"\n`,
  ),
});

export default defineRule({
  id: 'kubernetes/cron-schedule',
  on: objectSets,
  severity: 'warning',
  summary: "A backup's schedule has as many fields as its operator reads.",
  example: { given: APPLIED, wrong: backup('0 3 * * *'), right: backup('0 0 3 * * *') },
  check({ objects }, report) {
    for (const { apiVersion, kind, root, name = '' } of objects) {
      const schedule = SCHEDULES.get(kind);
      if (!schedule || !apiVersion.startsWith(`${schedule.group}/`)) continue;
      for (const at of schedule.paths.flatMap((path) => valuesAt(root, path))) {
        const count =
          at.kind === 'string' && CRON.test(at.value) ? at.value.trim().split(/\s+/).length : schedule.fields;
        if (count === schedule.fields) continue;
        report({
          at,
          message: `This schedule has ${count} fields, where ${schedule.fields} are read`,
          help: schedule.help,
          identity: name,
        });
      }
    }
  },
});
