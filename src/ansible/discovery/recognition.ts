import { detailsOf, type Inventory } from '../index.js';
import { extensionOf, folderOf, nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { evidenceOf, type Evidence } from './evidence.js';
import { hasInventoryName, isRoleContent, isVariablesPath, type Layout } from './layout.js';

const LOCAL_HOSTS = new Set(['localhost', '127.0.0.1', '::1']);
const ENVIRONMENT =
  /(?:^|[-_./])(?:prod(?:uction)?|stag(?:e|ing)|dev(?:elopment)?|qa|uat|lab|env(?:ironment)?s?)(?:[-_./]|$)/i;
const INVENTORY_ENDINGS = new Set([
  '',
  '.ini',
  '.yml',
  '.yaml',
  '.json',
  '.toml',
  '.cfg',
  '.inv',
  '.hosts',
  '.inventory',
]);
const PLAIN_NAME = /^(?:hosts|inventory)(?:\.(?:ini|txt|cfg))?$/;
const STRAY_NAME =
  /\.(?:old|new|save|backup|sample|example|dist|disabled|j2|tpl|tmpl|template|creds?|key|pem)$|[-_.](?:sample|example|old|bak)\.\w+$/i;

/** What the text of the file at `path` says, if its place leaves any chance that it is an inventory. */
export function recognise(file: SourceFile, path: string, layout: Layout): Evidence | undefined {
  if (isVariablesPath(path) || isRoleContent(path) || nameOf(path) === 'ansible.cfg') return undefined;
  const hinted = layout.hints(path);
  const evidence = evidenceOf(file, hinted, layout.installerGroups);
  if (evidence === undefined || evidence === 'certain' || evidence === 'marked') return evidence;
  const isPlaced = hasInventoryName(path) || layout.hasVariablesBeside(path);
  if (evidence === 'opaque')
    return hasInventoryName(path) || (isPlaced && file.text.includes('plugin:')) ? evidence : undefined;
  if (evidence === 'faint') return PLAIN_NAME.test(nameOf(path)) ? evidence : undefined;
  if (evidence === 'bare') return PLAIN_NAME.test(nameOf(path)) && layout.isBesideAnsible(path) ? evidence : undefined;
  const mayBeOne = hinted && INVENTORY_ENDINGS.has(extensionOf(path)) && !nameOf(path).startsWith('.');
  return hasInventoryName(path) || mayBeOne ? evidence : undefined;
}

/** Whether a file in an inventory folder is something that its owner does not mean as a source. */
export function isStray(file: SourceFile, path: string, layout: Layout): boolean {
  const evidence = evidenceOf(file, true, layout.installerGroups);
  if (evidence === 'opaque') return false;
  if (STRAY_NAME.test(nameOf(path)) || /(?:^|\/)credentials\//.test(path)) return true;
  return evidence === undefined || (evidence === 'bare' && /pass|secret|token|key|readme|license/i.test(nameOf(path)));
}

/** A file that was recognised, as it reads on its own. */
export interface Candidate {
  readonly path: string;
  readonly file: SourceFile;
  readonly evidence: Evidence;
  readonly alone: Inventory;
}

/** A substitution that shapes the file or stands for a machine. One inside another value, such as `${HOME}`, is no sign. */
const TEMPLATE_SIGNS = [
  /^[ \t]*(?:\{%|%\{|<%|\{\{|\$\{)/m,
  // In a host's or a group's name.
  /^[^#;\n=:]{0,200}\$\{\w/m,
  // For an address, or for a whole section.
  /^[^#\n]{0,200}\b(?:ansible_(?:ssh_)?host|hosts|children|vars)["']? ?[=:] *["']?(?:\$\{\w|\{\{ ?\.?[A-Z][A-Z\d_]* ?\}\})/m,
  // Where its braces are themselves what cannot be read.
  /^[^#\n"']{0,200}\{\{ ?\.?[A-Z][A-Z\d_]* ?\}\}|^[^#\n"'{]{0,200}: \{[^#\n"'}]{0,200}\$\{\w/m,
];

function isTemplate({ file, alone, path }: Candidate): boolean {
  if (!/[{<]/.test(file.text)) return false;
  // A file that sets the name itself expects Ansible to fill it in.
  const firstName = /^[^#\n{]{0,200}\{\{ ?([a-z]\w*)/m.exec(file.text)?.[1];
  const setsIt = firstName !== undefined && new RegExp(`^[ \\t]*${firstName} *[=:] *[^\\s{"']`, 'm').test(file.text);
  if (alone.rejected && setsIt && !file.text.includes('{%')) return false;
  if (alone.rejected) return TEMPLATE_SIGNS.some((sign) => sign.test(file.text)) || /(?:^|\/)templates?\//.test(path);
  return [...alone.hosts.values()].some((host) => {
    const address = alone.variable(host, 'ansible_host')?.value;
    const name = /\{\{\s*(\w*)/.exec(host.name)?.[1];
    if (name !== undefined) return !alone.variable(host, name);
    return (
      host.name.includes('${') ||
      (address?.kind === 'string' && /^\$\{?\w|^\{\{[A-Z][A-Z\d_]*\}\}$/.test(address.value))
    );
  });
}

/** Why a file that looks like an inventory, and that nothing names as one, is left alone. */
export function reasonToDoubt(candidate: Candidate, layout: Layout): string | undefined {
  const { path, evidence, alone } = candidate;
  if (isTemplate(candidate)) return 'it is a template of an inventory';
  const isPlaced = hasInventoryName(path) || layout.hasVariablesBeside(path);
  const isCorroborated =
    evidence === 'certain' ||
    (hasInventoryName(path) &&
      evidence === 'shaped' &&
      detailsOf(alone).notes.problems.some(({ kind }) => kind === 'encoding')) ||
    (evidence === 'marked' ? layout.hints(path) : isPlaced && layout.isInAnsibleProject(path));
  if (alone.rejected && !isCorroborated && detailsOf(alone).ingredients.undeclared.length === 0)
    return 'it resembles an inventory, but Ansible could not read it and nothing shows that it is one; declare it to check it';
  if (
    evidence === 'shaped' &&
    !alone.rejected &&
    ![...detailsOf(alone).groups.values()].some(({ declared }) => declared) &&
    alone.hosts.size === 0
  )
    return 'it resembles an inventory, but Ansible would find no host or group in it';
  if ([...alone.groups.keys()].some(layout.installerGroups.telling) || layout.hasVariablesBeside(path))
    return undefined;
  if (
    !alone.rejected &&
    alone.hosts.size === 1 &&
    alone.groups.size < 5 &&
    [...alone.hosts.keys()].every((name) => LOCAL_HOSTS.has(name))
  )
    return 'it is an inventory of localhost alone';
  const { inventory: named, folder } = layout.settingsFor(path);
  const isApart = ![folder, ...named.map(folderOf)].includes(folderOf(path));
  return named.length > 0 && isApart && !isPlaced && !ENVIRONMENT.test(path)
    ? 'ansible.cfg names another inventory, and this looks like a sample; declare it to check it'
    : undefined;
}
