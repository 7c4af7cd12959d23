import { memoizeByText } from '../core/collections.js';
import { ancestorsOf, childOf, folderOf, nameOf } from '../core/paths.js';
import type { Db } from '../workspace/query.js';

const SAMPLE_FOLDER = /^_?(examples?|samples?|sample[-_]inventory|docs?|documentation)$/i;
const FIXTURE_FOLDER =
  /^(molecule|fixtures?|__fixtures__|__tests__|test[-_]?data|test[-_]?fixtures|integration[-_]tests|\.(kyverno|chainsaw)-tests?)$/i;
const RETIRED_FOLDER =
  /^[._]*(unused|archived?|deprecated|inactive|disabled|retired|obsolete|drafts)$|^[._]+(old|legacy)$/i;
const TEST_FOLDER = /^(tests?|e2e)$/i;
const THIRD_PARTY_FOLDER =
  /^(node_modules|vendor|third[-_]party|ansible_collections|site-packages|\.terraform|\.terragrunt-cache)$/;
const HOLDS_ENVIRONMENTS = /^(inventor(y|ies)|env(ironment)?s?|clusters?|overlays|stages|sites|(group|host)_vars)$/i;
const ENVIRONMENT = /^(prod(uction)?|prd|stag(e|ing)|stg|dev(elopment)?|qa|uat)$/i;
const SAMPLE_NAME =
  /^(example|sample)[-_.](?!(com|org|net)\b)|[-_.](example|sample|dist)(\.(ya?ml|ini|json|toml|tfvars|sh))?$/i;
const TEMPLATE_NAME = /[.](j2|jinja2?|tpl|tmpl|tftpl|gotmpl|template|in)(\.(ya?ml|ini|json))?$/i;
const BACKUP_NAME = /(~|[._-](bak|bkp|bck|orig|backup)|\.(old|save|swp|rej|retry))$/i;
/** `hosts.yaml.2024` or `hosts.ini_before`, which is a copy if its original lies beside it. */
const SUFFIXED_NAME = /^(.+?\.(?:ya?ml|ini|json|toml|tfvars))[._-](?!(?:d|ya?ml|json)$)[^/]+$/i;

export const TEMPLATE = 'it is a template';
const SAMPLE = 'it looks like a sample; name it as a path to check it';
const FIXTURE = 'it looks like test data; name it as a path to check it';

/** Names and folders are weak evidence, so a path that the user asked for overrules what its own parts suggest. */
export function setAsideByLayout(db: Db, askedFor: readonly string[]): (path: string) => string | undefined {
  const overruled = new Set(askedFor.flatMap((path) => [path, ...ancestorsOf(path)]));
  const reasons = new Map<string, string | undefined>([['', undefined]]);

  function isEnvironment(folder: string): boolean {
    const parent = folderOf(folder);
    return HOLDS_ENVIRONMENTS.test(nameOf(parent)) || db.list(parent).some((name) => ENVIRONMENT.test(name));
  }

  function ownReason(folder: string): string | undefined {
    const name = nameOf(folder);
    if (name === 'templates' && db.kind(childOf(folderOf(folder), 'Chart.yaml')))
      return 'it is a template of a Helm chart';
    if (name.includes('{{')) return 'it is a template of a project';
    if (overruled.has(folder) || /(^|\/)(group|host)_vars\//.test(folder)) return undefined;
    if (THIRD_PARTY_FOLDER.test(name)) return 'it belongs to a vendored project';
    if (SAMPLE_FOLDER.test(name)) return SAMPLE;
    if (RETIRED_FOLDER.test(name) && !isEnvironment(folder)) return 'it looks retired; name it as a path to check it';
    return FIXTURE_FOLDER.test(name) || (TEST_FOLDER.test(name) && !isEnvironment(folder)) ? FIXTURE : undefined;
  }

  function folderReason(folder: string): string | undefined {
    if (!reasons.has(folder)) reasons.set(folder, folderReason(folderOf(folder)) ?? ownReason(folder));
    return reasons.get(folder);
  }

  function nameReason(path: string): string | undefined {
    const name = nameOf(path);
    if (TEMPLATE_NAME.test(name)) return TEMPLATE;
    if (overruled.has(path)) return undefined;
    const original = SUFFIXED_NAME.exec(name)?.[1];
    const isCopy = original !== undefined && db.kind(childOf(folderOf(path), original)) === 'file';
    if (isCopy || BACKUP_NAME.test(name)) return 'it looks like a backup; name it as a path to check it';
    return SAMPLE_NAME.test(name) ? SAMPLE : undefined;
  }

  return memoizeByText((path) => folderReason(db.kind(path) === 'folder' ? path : folderOf(path)) ?? nameReason(path));
}
