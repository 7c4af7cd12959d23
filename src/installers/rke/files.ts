import { spanOf } from '../../core/diagnostic.js';
import type { SourceFile } from '../../core/source-file.js';
import { problems } from '../../formats/problem.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { isTemplate } from '../../kubernetes/index.js';
import { findDocuments } from '../../repo/documents.js';
import { listChecked, listSkipped } from '../../repo/listing.js';
import { statedRelease } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { inlineAddons } from './addons.js';
import { ownKeys, readConfig, type RkeConfig } from './config.js';
import { isMeantForRke, isNamedAsData, isRkeDocument, looksLikeRke } from './recognise.js';

const KIND = 'rke';
/** Outside quotes and comments. Braces there read as a mapping, so a template may well parse. */
const BARE_BRACES = /^[^"'#]*(\{\{|\{%|%\{)/;
const ANY_SUBSTITUTION = /^[^"'#]*(\{\{|\{%|%\{|<%|\$[{(])|\{\{[^{}]{0,200}["']/;

const configIn = defineQuery('RKE configuration', (db, file: SourceFile): RkeConfig | undefined => {
  const parsed = parseYaml(file, 'go');
  const [first] = parsed.documents;
  // A heredoc wrapper is a fault, but leaves the document readable. RKE never looks past the first document.
  const faults = parsed.problems.filter(({ at }) => !first || spanOf(at).start <= first.end);
  const isBroken = faults.some(({ kind }) => kind !== 'heredoc');
  if (faults.length > 0 && !isNamedAsData(file)) return undefined;
  if (isTemplate(file.text, faults.some(({ kind }) => kind === 'yaml') ? ANY_SUBSTITUTION : BARE_BRACES)) {
    if (isMeantForRke(file)) listSkipped(db, file.path, 'it is a template');
    return undefined;
  }
  if (isBroken ? !isMeantForRke(file) : !first || !isRkeDocument(first, ownKeys())) return undefined;
  listChecked(db, file.path, KIND);
  for (const problem of faults) db.note(problems, problem);
  if (isBroken || !first) return undefined;

  return readConfig(first, parsed.documents, db, statedRelease(db, 'rke', file.path)?.version);
});

export const rkeConfigs = defineQuery('RKE configurations', (db) =>
  findDocuments(db, looksLikeRke).flatMap((file) => db.get(configIn, file) ?? []),
);

export function addonsIn(db: Db, file: SourceFile): SourceFile[] {
  const config = db.get(configIn, file);
  const addons = config && inlineAddons(config);
  return addons ? [addons] : [];
}
