import { didYouMean } from '../../core/suggest.js';
import { textAt, textsAt } from '../../core/settings.js';
import { textOf, type SourceFile } from '../../core/source-file.js';
import { entriesAt, entryAt, itemsAt, valueAt, type Value } from '../../core/value.js';

/** Keys that other tools' lists of machines do not have. */
const OWN_KEY =
  /\b(hostname_override|internal_address|system_images|ssh_agent_auth|ignore_docker_version|addons_include|kube-api)["']?[ \t]{0,9}:|-rancher\d/;
const ROLE = /\b(controlplane|etcd|worker)\b/;
const ADDRESS_KEY = /\baddress["']?[ \t]{0,9}:|- address \S+\r?$|- \{ ?address \S+,/m;
const ANSIBLE_VARIABLES = /(^|\/)((group|host)_vars\/|(defaults|vars)\/main\.ya?ml$)/;
const OTHER_DOCUMENT = /^["']?(apiVersion|kind)["']?[ \t]*:/m;
const TOP_LEVEL_NODES = /^ ?["']?nodes?\b/im;

/** The first document's text, moved to the margin if all of it is indented. */
function firstDocument(text: string): string {
  const opening = /^([ \t]*)(?!---)[^\s#%]/m.exec(text);
  const rest = text.slice(opening?.index ?? 0).split(/^---/m, 1)[0] ?? '';
  const indent = opening?.[1] ?? '';
  return indent === '' ? rest : rest.trimStart().replaceAll(`\n${indent}`, '\n');
}

function namesOwnRoles(text: string): boolean {
  return /\bcontrolplane\b/.test(text) && /\betcd\b/.test(text) && /\buser\b/.test(text);
}

/** A look at the text alone, so that a file with a syntax error is found too. */
export function looksLikeRke({ text, path, derivation }: SourceFile): boolean {
  if (!/node/i.test(text)) return false;
  const hasAddress = ADDRESS_KEY.test(text);
  if (!(hasAddress ? ROLE.test(text) || OWN_KEY.test(text) : namesOwnRoles(text))) return false;
  if (!derivation && ANSIBLE_VARIABLES.test(path)) return false;
  const document = firstDocument(text);
  if (document.startsWith('{') && document.includes('"nodes"'))
    return document.includes('"user"') && !document.includes('"desiredState"');
  return (
    TOP_LEVEL_NODES.test(document) && !OTHER_DOCUMENT.test(document) && (!hasAddress || ADDRESS_KEY.test(document))
  );
}

/** A script that writes the file is not the file: what it writes arrives as a document of its own. */
export function isNamedAsData({ path, derivation }: SourceFile): boolean {
  return /\.(ya?ml|json)$/i.test(derivation?.name ?? path);
}

/** Whether text that does not parse is surely meant for RKE. */
export function isMeantForRke({ text }: SourceFile): boolean {
  return ADDRESS_KEY.test(text) && (OWN_KEY.test(text) || namesOwnRoles(text));
}

/** The key that stands where `nodes` is missing. */
function misspeltNodesKey(root: Value): string | undefined {
  const keys = [...entriesAt(root).keys()];
  return keys.includes('nodes')
    ? undefined
    : keys.find((key) => /^nodes?$/i.test(key) && itemsAt(root, key).length > 0);
}

/** Other tools list `nodes` with an `address` and a `role` too, but not with RKE's other keys. */
export function isRkeDocument(root: Value, ownKeys: ReadonlySet<string>): boolean {
  const list = valueAt(root, 'nodes') ?? valueAt(root, misspeltNodesKey(root) ?? 'nodes');
  const nodes = list?.kind === 'map' ? [list] : itemsAt(list);
  if (entryAt(root, 'apiVersion') ?? entryAt(root, 'kind')) return false;
  const isAddress = (key: string): boolean => key === 'address' || didYouMean(key, ['address']) !== undefined;
  if (!nodes.some((node) => [...entriesAt(node).keys()].some(isAddress))) return false;
  const keys = new Set([root, ...nodes].flatMap((map) => [...entriesAt(map).keys()]));
  const foreign = [...keys].filter((key) => !ownKeys.has(key) && didYouMean(key, ownKeys) === undefined);
  if (foreign.length * 2 >= keys.size) return false;

  const listed = new Set(
    nodes.flatMap((node) => [...textsAt(node, 'role'), ...textsAt(node, 'roles')]).map(({ value }) => value),
  );
  const hasRole = [...listed, ...nodes.map((node) => textAt(node, 'role')?.value)].some((role) =>
    ROLE.test(role ?? ''),
  );
  return (
    OWN_KEY.test(textOf(root)) ||
    (listed.has('controlplane') && listed.has('etcd')) ||
    (hasRole && keys.has('user') && (foreign.length === 0 || listed.size > 0))
  );
}
