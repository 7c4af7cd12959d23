import { nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import type { SourceFile } from '../../../core/source-file.js';
import { parseTemplateFile } from '../../../formats/jinja/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { actionOf, textArgument } from '../../playbooks/actions.js';
import { isOwnContent } from '../../playbooks/ownership.js';
import { taskFiles } from '../../playbooks/run-files.js';
import { changing, play } from '../example.js';
import { environmentFile } from './environment.js';
import { linesOf, type Format } from './lines.js';
import { nginxConfig } from './nginx.js';
import { systemdUnit } from './systemd.js';

/** Each is tried on "SOURCE DEST". */
const FORMATS: readonly (readonly [RegExp, Format])[] = [
  [/^\S+\.(?:service|timer) |\.(?:service|timer)(?:\.d\/[^/]+\.conf)?$/, systemdUnit],
  [/^\S*nginx\S*\.conf | .*\/nginx\/(?:sites-|conf\.d|snippets|nginx\.conf)/, nginxConfig],
  [/^\S*\.env |[./]env$| \/etc\/default\//, environmentFile],
];

const deliveredConfigs = defineQuery('delivered files of known formats', (db) => {
  const found = new Map<SourceFile, { file: SourceFile; format: Format; isTemplate: boolean }>();
  for (const { by, node, reference } of db.get(taskFiles)) {
    if (reference.state !== 'found' || (by !== 'template' && by !== 'copy')) continue;
    const { path } = reference.target;
    const names = `${nameOf(path).replace(/\.j2$/, '')} ${textArgument(actionOf(node), 'dest')?.value ?? ''}`;
    const format = FORMATS.find(([pattern]) => pattern.test(names))?.[1];
    const file = format && isOwnContent(db, path) ? db.read(path) : undefined;
    if (file && format) found.set(file, { file, format, isTemplate: by === 'template' });
  }
  return [...found.values()];
});

const unit = (key: string): string => `[Service]\n${key}=/usr/local/bin/shop\n`;

export default defineRule({
  id: 'ansible/malformed-config',
  on: deliveredConfigs,
  severity: 'warning',
  summary: 'A systemd unit, nginx configuration or environment file that a task delivers has no typo in its form.',
  example: changing('templates/shop.service.j2', unit('ExecStrat'), unit('ExecStart'), {
    'site.yml': play('web', 'template: { src: shop.service.j2, dest: /etc/systemd/system/shop.service }'),
  }),
  check({ file, format, isTemplate }, report) {
    for (const fault of format(linesOf(file, isTemplate ? parseTemplateFile(file) : undefined))) report(fault);
  },
});
