import { placeholderIn } from '../../core/classify.js';
import { spanOf } from '../../core/diagnostic.js';
import type { ToolRelease } from '../../core/release.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { withUnknowns, classified } from '../../core/unknowns.js';
import type { MapValue } from '../../core/value.js';
import { parseTfvars } from '../../formats/hcl/index.js';
import { problems, type Problem } from '../../formats/problem.js';
import { findFiles } from '../../repo/documents.js';
import { listChecked, listSkipped } from '../../repo/listing.js';
import { noteUnknowns } from '../../repo/placeholders.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { releaseAt } from '../kubespray/index.js';
import { findModule, isAutoLoaded } from './find-module.js';
import type { Module } from './module.js';
import { providerOf, type Provider } from './providers.js';

export interface VariablesFile {
  readonly file: SourceFile;
  readonly root: MapValue;
  readonly module: Module | undefined;
  /** Terraform certainly reads it with that module. */
  readonly certain: boolean;
  /** Set where it is for one of Kubespray's modules. */
  readonly provider: Provider | undefined;
  /** For the OpenStack module, the Kubespray that it comes with. */
  readonly release?: ToolRelease;
  readonly db: Db;
}

export const VARIABLES_FILE = /\.tfvars(\.json)?$/;
const ENCRYPTED = /^\s{0,20}\$ANSIBLE_VAULT;|^-----BEGIN (PGP|AGE)|"data": "ENC\[/;
/** Marks that pipelines replace before Terraform runs. */
const TOKEN = /\{\{|\{%|#\{|<%|\$\(|\$\{?[A-Z]|__\w{1,80}__|[@%]\w{1,80}[@%]/;
const NAME_AT_START = /^[ \t]{0,4}"?([\w-]{1,100})"?[ \t]{0,100}[=:]/gm;

/** The variables of a file that may not parse. */
export function namesAtMargin(text: string): string[] {
  return [...text.matchAll(NAME_AT_START)].map(([, name = '']) => name);
}

export function holdsToken(text: string): boolean {
  return TOKEN.test(text);
}

/** Where a finding about something that the file lacks goes. */
export function topOf({ root, file }: VariablesFile): Span {
  return [...root.entries.values()][0]?.key ?? file.lineSpan(1);
}

const linkTargets = defineQuery(
  'link targets',
  (db) =>
    new Set(
      db.files
        .filter((path) => VARIABLES_FILE.test(path) && db.linkText(path) !== undefined)
        .map((path) => db.realPath(path)),
    ),
);

/** Other folders link to it, so it serves several modules. */
export function isShared({ db, file }: VariablesFile): boolean {
  return db.get(linkTargets).has(file.path);
}

function reasonToExcuse(
  file: SourceFile,
  found: readonly Problem[],
  module?: Module,
  provider?: Provider,
): string | undefined {
  if (module?.isLegacy || /^terragrunt\s{0,20}=/m.test(file.text)) return 'it is written for Terraform 0.11';
  const lines = found.map(({ at }) => file.lineText(file.position(spanOf(at).start).line));
  const isTemplate = lines.some((line) => holdsToken(line) || (!provider && placeholderIn(line) !== undefined));
  return isTemplate ? 'it is a template' : undefined;
}

/** Nothing if the file is broken, or if it has neither a module nor a sign of being Kubespray's. */
function loadVariablesFile(file: SourceFile, db: Db): VariablesFile | undefined {
  const { path } = file;
  if (ENCRYPTED.test(file.text)) {
    listSkipped(db, path, 'it is encrypted');
    return undefined;
  }
  const parsed = parseTfvars(file);
  const [root] = parsed.documents.map(withUnknowns);
  const names = root?.kind === 'map' ? [...root.entries.keys()] : namesAtMargin(file.text);
  const match = findModule(db, path, names);
  const provider = providerOf(names, match?.module);
  const reason =
    !match && !provider
      ? 'no Terraform module near it declares its variables'
      : root
        ? undefined
        : reasonToExcuse(file, parsed.problems, match?.module, provider);
  if (reason !== undefined) {
    listSkipped(db, path, reason);
    return undefined;
  }

  listChecked(db, path, 'Terraform variables');
  // Any other file may be the input of a script, and never reach Terraform as it is.
  const isRead = provider !== undefined || (match?.certain === true && isAutoLoaded(path));
  for (const problem of parsed.problems) db.note(problems, isRead ? problem : { ...problem, severity: 'warning' });
  if (root?.kind !== 'map') return undefined;
  if (provider) noteUnknowns(db, classified(root));
  return {
    file,
    root,
    module: match?.module,
    certain: match?.certain ?? false,
    provider,
    db,
  };
}

export const variablesFiles = defineQuery('Terraform variables files', (db) =>
  findFiles(db, ({ path, text }) => VARIABLES_FILE.test(path) && /\S/.test(text)).flatMap((file): VariablesFile[] => {
    const loaded = loadVariablesFile(file, db);
    const release = loaded?.provider === 'openstack' ? releaseAt(db, file.path) : undefined;
    return loaded ? [{ ...loaded, release }] : [];
  }),
);
