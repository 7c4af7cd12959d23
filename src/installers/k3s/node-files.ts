import { documentOf } from '../../ansible/playbooks/files.js';
import { groupBy } from '../../core/collections.js';
import type { Fact } from '../../core/fact.js';
import { childOf, folderOf, nameOf } from '../../core/paths.js';
import { traceToFile, type SourceFile, type Span } from '../../core/source-file.js';
import { itemsAt, stringAt } from '../../core/value.js';
import { listChecked, listSkipped } from '../../repo/listing.js';
import { loadDocument } from '../../repo/placeholders.js';
import { declaredClusterOf } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { askedVersionIn, withoutChannel } from './asked-version.js';
import { isTemplate, readMapping } from './documents.js';
import { configure, optionsIn, type NodeConfig, type NodeRole, type Option } from './node.js';
import { optionsOf, type Product } from './product.js';
import { productOf } from './recognise.js';
import { releaseOf } from './releases.js';

/** A node that has files of its own. */
export interface FileNode extends NodeConfig {
  /** Its config.yaml, whether or not that exists. */
  readonly path: string;
  /** The folder that stands for the machine or, for a file named after the node, that file. */
  readonly home: string;
  readonly files: readonly string[];
}

const AGENT = /(^|[^a-z])(agents?|workers?)([^a-z]|$)/i;
const SERVER = /(^|[^a-z])(servers?|masters?|control[-_]?planes?|cp)([^a-z]|$)/i;
const INSTALLER_FILE = /(^|\.)env$|\.sh$/;
const STATED_ROLE = /INSTALL_(?:K3S_EXEC|RKE2_TYPE)=["']?(agent|server)\b|\bsh -s - (agent|server)\b/g;

export function roleNamed(text: string): NodeRole | undefined {
  if (AGENT.test(text) === SERVER.test(text)) return undefined;
  return AGENT.test(text) ? 'agent' : 'server';
}

function baseOf(path: string): string {
  return path.replace(/(\.ya?ml)\.d\/[^/]+$/, '$1');
}

function homeOf(path: string): string {
  return /^config\.ya?ml$/.test(nameOf(path)) ? folderOf(path).replace(/(^|\/)(etc\/)?rancher\/(k3s|rke2)$/, '') : path;
}

/** The role of a script that states none: the one in its name or, if it runs the installer with nothing to join, the default. */
function impliedRole({ path, text }: SourceFile): NodeRole | undefined {
  if (text.match(STATED_ROLE)) return undefined;
  const installsServer = /get\.(k3s|rke2)\.io/.test(text) && !/\bK3S_URL\b|\bagent\b|\.env\b/.test(text);
  return roleNamed(nameOf(path)) ?? (installsServer ? 'server' : undefined);
}

/** What the scripts and environment files in a node's folder tell its installer. */
function installationIn(
  home: string,
  db: Db,
): { role?: NodeRole; version: Fact<string>; addsOptions: boolean; text: string } {
  const files = db
    .list(home)
    .filter((name) => INSTALLER_FILE.test(name))
    .flatMap((name) => db.read(childOf(home, name)) ?? []);
  const text = files.map((file) => file.text.replace(/^[ \t]*#.*/gm, '')).join('\n');
  const stated = [...text.matchAll(STATED_ROLE)].map(([, first, second]) => (first ?? second) as NodeRole);
  // A folder may serve both roles, though only one of its scripts says which it installs.
  const roles = new Set(stated.length > 0 ? [...stated, ...files.flatMap((file) => impliedRole(file) ?? [])] : []);
  const version = askedVersionIn(files);
  const addsOptions = /(INSTALL_K3S_EXEC=|sh -s - ).{0,200}--|\b(K3S|RKE2)_(TOKEN|URL|CLUSTER_INIT|DATASTORE)/.test(
    text,
  );
  return { role: roles.size === 1 ? [...roles][0] : undefined, version, addsOptions, text };
}

/** Nothing if the file is a template or cannot be read. */
function readOptions(file: SourceFile, product: Product, db: Db): Option[] | undefined {
  if (isTemplate(file)) {
    listSkipped(db, file.path, 'it is a template');
    return undefined;
  }
  if (file.derivation?.kind !== 'rendered') listChecked(db, file.path, `${product.title} configuration`);
  const root = readMapping(file, db);
  return root && optionsIn(loadDocument(db, root));
}

function filesOf(path: string, db: Db): SourceFile[] {
  const dropIns = db.list(`${path}.d`).filter((name) => /\.ya?ml$/i.test(name));
  return [path, ...dropIns.map((name) => `${path}.d/${name}`)].flatMap((each) => db.read(each) ?? []);
}

/** Text in a playbook goes to the hosts of its play. The playbook's name counts only if it has no other play. */
function namesOfPlay(at: Span): string[] | undefined {
  if (!at.file.derivation) return undefined;
  const { file, start } = traceToFile(at).span;
  const plays = /\.ya?ml$/.test(file.path) ? itemsAt(documentOf(file)) : [];
  const hosts = stringAt(
    plays.findLast((play) => play.start <= start),
    'hosts',
  )?.value;
  return hosts === undefined ? undefined : [...(plays.length === 1 ? file.path.split('/').slice(-3) : []), hosts];
}

function readNode(first: SourceFile, product: Product, db: Db): FileNode | undefined {
  const path = baseOf(first.path);
  const files = first.derivation ? [first] : filesOf(path, db);
  const layers = files.map((file) => readOptions(file, product, db));
  const options = layers.flatMap((layer) => layer ?? []);
  if (!options[0] || layers.includes(undefined)) return undefined;

  const home = homeOf(path);
  const installation = installationIn(home, db);
  const declared = declaredClusterOf(db, first.path)?.files.get(first.path);
  const stated = (declared === undefined ? undefined : roleNamed(declared)) ?? installation.role;
  // A template lies one folder below its Ansible role.
  const names = namesOfPlay(options[0].at) ?? home.split('/').slice(first.derivation?.kind === 'rendered' ? -3 : -2);
  const named = names.map(roleNamed).findLast(Boolean);
  const hasServerOption = options.some(({ name }) => optionsOf(product.validator).get(name)?.serverOnly);
  const node = configure({
    product,
    productCertain: productOf(first, db) !== undefined || installation.text.includes('INSTALL_K3S'),
    name: nameOf(home).replace(/\.ya?ml$/, '') || nameOf(path),
    at: options[0].at,
    role: stated ?? named ?? (hasServerOption ? 'server' : undefined),
    roleCertain: stated !== undefined || (named === 'server' && hasServerOption),
    options,
    // Drop-ins alone add to a file that something else writes, and a script may add to what it writes.
    complete: !first.derivation && files[0]?.path === path && !installation.addsOptions,
    managed: false,
    version: withoutChannel(installation.version),
    release: releaseOf(product, installation.version, first.path, db),
  });
  return { ...node, path, home, files: files.map((file) => file.path) };
}

/** One node for each config.yaml with its drop-ins, and the homes of those that are broken or templates. */
export function readNodeFiles(
  files: readonly SourceFile[],
  product: Product,
  db: Db,
): { nodes: FileNode[]; unread: string[] } {
  const readings = [...groupBy(files, (file) => (file.derivation ? file : baseOf(file.path))).values()].map(
    ([first]) => readNode(first, product, db) ?? homeOf(baseOf(first.path)),
  );
  return {
    nodes: readings.filter((reading) => typeof reading !== 'string'),
    unread: readings.filter((reading) => typeof reading === 'string'),
  };
}
