import { filesWithRole } from '../../repo/files.js';
import { defineQuery } from '../../workspace/query.js';
import { idOf, type Named } from './names.js';
import { CHART, type Scope } from './scopes.js';
import { SHARED_KINDS } from './table.js';

/** These are often named by an everyday word, such as "media" or "internal", so a file must also show the kind. */
const SIGNS_OF_MAKING = new Map([
  ['PersistentVolumeClaim', /kind: PersistentVolumeClaim|Override|forceRename|create pvc|persistent_volume_claim/],
  ['Gateway', /kind: Gateway\b|^ *gateways?:/m],
]);

const filesHolding = defineQuery('files that hold a name', (db, name: string) =>
  filesWithRole(db, 'automation', 'template', 'docs').filter(({ text }) => text.includes(name)),
);

/** A template that makes an object of the kind may give it any name. */
const isTemplated = defineQuery('a template makes a kind', (db, kind: string) =>
  filesWithRole(db, 'yaml', 'template').some(
    ({ text }) =>
      text.includes(`\nkind: ${kind}`) &&
      text
        .split(`\nkind: ${kind}`)
        .slice(1)
        .some((rest) => /^\s*metadata:\s*name:.*(?:\{\{|\$\{)/.test(rest)),
  ),
);

/** Whether a script, a template, a document or a chart's values may define an object that no manifest does. */
export function mayBeDefinedUnseen(named: Named, { repository: { db, used, objects } }: Scope): boolean {
  const { kind, name } = named;
  // Only a chart makes an issuer, a store or a gateway, so any other object of that name explains why its file holds it.
  const namesakes = SHARED_KINDS.has(kind)
    ? objects.filter((each) => each.name === name && !CHART.test(each.kind))
    : [];
  const users = new Set([named, ...(used.get(idOf(named)) ?? []), ...namesakes].map(({ at }) => at.file.path));
  const word = name.replace(/[^\w-]/g, '.');
  const inYaml = new RegExp(
    String.raw`(?:[nN]ame|Override): *(?:&\S+ )?["']?${word}["']?\s|^ *${word}:|create \S+ .*${word}`,
    'm',
  );
  const anywhere = new RegExp(String.raw`(?<![\w-])${word}(?![\w-])`);
  // A chart's values may hold whole objects beside the settings that use them.
  const embedded = new RegExp(
    String.raw`^[ -]+kind: \w*(?:${kind}|Item)\s+metadata:\s+name: *["']?${word}["']?\s`,
    'm',
  );
  const isAbout = (text: string): boolean => SIGNS_OF_MAKING.get(kind)?.test(text) !== false;
  return (
    db.get(isTemplated, kind) ||
    embedded.test(named.at.file.text) ||
    db
      .get(filesHolding, name)
      .some(
        ({ path, text }) =>
          !users.has(path) && isAbout(text) && (/\.ya?ml(?:\.|$)/.test(path) ? inYaml : anywhere).test(text),
      )
  );
}
