// Writes docs/rules/ from the rules themselves.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { builtInRules } from '../src/engine/rule-list.js';
import { shownExample } from '../src/core/example.js';
import type { Rule } from '../src/core/rule.js';
import { compareText, groupBy } from '../src/core/collections.js';

const FOLDER = join(import.meta.dirname, '../docs/rules');
const NOTICE = '<!-- Generated from the rules by `npm run bundle`. -->';
const LANGUAGES: Readonly<Record<string, string>> = {
  '.yml': 'yaml',
  '.yaml': 'yaml',
  '.ini': 'ini',
  '.cfg': 'ini',
  '.json': 'json',
  '.toml': 'toml',
  '.tf': 'hcl',
  '.tfvars': 'hcl',
  '.j2': 'jinja',
  '.sh': 'sh',
};

const prose = (text: string): string => text.replace(/[<*_[]/g, '\\$&');
const level = ({ optIn, severity }: Rule): string => (optIn ? `off (${severity} with \`strict\`)` : severity);

function entry(rule: Rule): string {
  const examples = (rule.example ? shownExample(rule.example) : []).map(
    ({ label, path, text }) => `${label}, \`${path}\`:\n\n\`\`\`${LANGUAGES[extname(path)] ?? 'text'}\n${text}\n\`\`\``,
  );
  return [`## ${rule.id}`, `${prose(rule.summary)} Default: ${level(rule)}.`, ...examples].join('\n\n');
}

const areas = [
  ...groupBy(
    builtInRules.toSorted((left, right) => compareText(left.id, right.id)),
    ({ id }) => id.split('/')[0],
  ),
];
const rows = areas.flatMap(([area, rules]) =>
  rules.map(
    (rule) =>
      `| [${rule.id}](${area}.md#${rule.id.replace('/', '')}) | ${level(rule)} | ${prose(rule.summary).replaceAll('|', '\\|')} |`,
  ),
);

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const [area, rules] of areas)
  writeFileSync(join(FOLDER, `${area}.md`), `${[NOTICE, `# Rules: ${area}`, ...rules.map(entry)].join('\n\n')}\n`);
writeFileSync(
  join(FOLDER, 'README.md'),
  `${NOTICE}

# Rules

An error is what the installer will reject or silently misread; doubt makes it a warning. A finding can differ from its rule's default
where the installer or the evidence does. A severity in the [configuration](../configuration.md) overrides both.

| Rule | Default | In a healthy repository |
|---|---|---|
${rows.join('\n')}
`,
);
