import { folderOf, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { isGitIgnored } from '../../../repo/ignored.js';
import { defineQuery } from '../../../workspace/query.js';
import { edited, patchWith, talconfigFor } from '../example.js';
import { missingFiles } from '../sources/talhelper.js';
import { proposal } from './wording.js';

const lacking = defineQuery('missing files that git does not ignore', (db) =>
  db
    .get(missingFiles)
    .filter(({ path }) => !isGitIgnored(db, path))
    .map((file) => ({ ...file, meant: didYouMean(nameOf(file.path), db.list(folderOf(file.path)), 'object') })),
);

export default defineRule({
  id: 'talos/missing-file',
  on: lacking,
  severity: 'error',
  summary: 'Each file that a talconfig names exists.',
  example: {
    given: patchWith('machine:', '  time: { servers: [ntp.example] }'),
    wrong: edited(talconfigFor('all'), 'patch.yaml', 'patch.yml'),
    right: talconfigFor('all'),
  },
  check({ written, path, meant }, report) {
    const { hint, fix } = proposal(written.at, nameOf(path), meant);
    report({
      at: written,
      message: `There is no file ${quote(path)}`,
      help: `talhelper stops with "no such file or directory". A path starts at the talconfig's folder.${hint}`,
      fix: fix && { ...fix, safe: false },
      identity: written.value,
    });
  },
});
