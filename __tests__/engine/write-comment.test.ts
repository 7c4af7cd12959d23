import { expect, test } from '@jest/globals';
import { SourceFile } from '../../src/core/source-file.js';
import { ignoreCommentsIn } from '../../src/engine/suppress/comments.js';
import { ignoreCommentFor } from '../../src/engine/suppress/write-comment.js';

const WORDS = 'cluster-preflight: ignore a/b';

test.each([
  ['a.yml', 'a:\n  b: 1\n', `  # ${WORDS}\n`],
  ['a.yml', 'a:\r\n  b: 1\r\n', `  # ${WORDS}\r\n`],
  ['a.yml', 'a: |\n  b\n', undefined],
  ['a.yml', 'a: "b\n  c"\n', undefined],
  ['a.yml', 'a: b\n  c\n', undefined],
  ['a.yml', 'config: |\n  mode: ipvs\n', `  # ${WORDS}\n`],
  ['a.yml', 'config: >\n  mode: ipvs\n', undefined],
  ['a.yml', 'config: |\n  { "mode": 1 }\n', undefined],
  ['a.sh', 'echo \'{\n  "a": 1 }\' > a.json\n', undefined],
  ['a.yml', 'a: 1\n# a comment\nb: 2\n', undefined],
  ['group_vars/all', 'a: >\n  b\n', undefined],
  ['hosts', '[a:vars]\nb=1\n', `# ${WORDS}\n`],
  ['a.tfvars', 'a = {\n  b = 1\n}\n', `  # ${WORDS}\n`],
  ['a.sh', 'k3s server \\\n  --flag\n', undefined],
  ['a.json', '{\n  "a": 1\n}\n', undefined],
  ['hosts', '{\n  "a": 1\n}\n', undefined],
  ['a.json.j2', '{\n  "a": {{ b }}\n}\n', `{# ${WORDS} #}\n`],
  ['templates/a.conf', 'a\n{{ b }}\n', `{# ${WORDS} #}\n`],
  ['a.j2', 'a\n  {%- if b %}{% endif %}\n', `{#- ${WORDS} #}\n`],
  ['a.j2', '{% if a -%}\n  {{ b }}{% endif %}\n', `{# ${WORDS} -#}\n`],
  ['a.j2', '{{ a +\n  b }}\n', undefined],
  ['a.j2', '{% raw %}\nb\n{% endraw %}\n', undefined],
])('the comment for line 2 of %s, %j', (path, text, expected) => {
  expect(ignoreCommentFor(new SourceFile(path, text), 2, 'a/b')).toBe(expected);
});

test.each([
  [`{# ${WORDS} -- on purpose #}\n{# other #}\nb\n`, 3],
  [`{# ${WORDS} -- on purpose #}b\nc\n`, 1],
  [`b {# ${WORDS} -- on purpose #}\nc\n`, 1],
])('the Jinja comment in %j silences line %i', (text, line) => {
  expect(ignoreCommentsIn(new SourceFile('a.j2', text))).toMatchObject([
    { rules: ['a/b'], reason: 'on purpose', line },
  ]);
});
