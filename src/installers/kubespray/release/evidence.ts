import { childOf, folderOf, nameOf } from '../../../core/paths.js';
import { textOf, type SourceFile } from '../../../core/source-file.js';
import { itemsAt, stringAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { filesWithRole, matchesIn } from '../../../repo/files.js';
import { reasonToLeave } from '../../../repo/scope.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { DEFAULTS_ROLE, kubesprayCopies } from '../vendored.js';
import type { Pin } from './pin.js';

export interface Evidence extends Pin {
  /** The folder whose inventories it most likely serves. */
  readonly scope: string;
}

const CHECKSUM_FILES = [
  'roles/kubespray_defaults/vars/main/checksums.yml',
  'roles/kubespray_defaults/defaults/main/checksums.yml',
  'roles/kubespray-defaults/defaults/main/checksums.yml',
  'roles/download/defaults/main/checksums.yml',
  'roles/download/defaults/main.yml',
];
const UPSTREAM = /(?:[/:]kubespray(?:\.git)?\/?|^kubernetes_sigs\.kubespray)$/i;
const GALAXY_IDENTITY = [/^namespace: *["']?kubernetes_sigs\b/m, /^name: *["']?kubespray["']?\s*$/m];
const IMAGE = /\bkubespray\/kubespray:([\w.-]{1,60})/dg;
const RELEASE = String.raw`(v?2\.\d+\.\d+|release-2\.\d+)\b`;
const ASSIGNED = String.raw`["']? {0,9}[?:]?[=:]-? {0,9}["']?`;
const VARIABLE = String.raw`["']?\$[({]?(\w{1,40})`;
const VARIABLE_USES = [
  String.raw`\bkubespray\/kubespray:${VARIABLE}`,
  String.raw`git clone [^\n]{0,80}?(?:-b|--branch)[ =]${VARIABLE}[^\n]{0,200}?\/kubespray\b`,
  String.raw`\/kubespray(?:\.git)?\b[^\n]{0,80}?(?: -b | --branch[ =])${VARIABLE}`,
  String.raw`\/kubespray\/archive\/(?:refs\/(?:tags|heads)\/)?${VARIABLE}`,
].map((source) => new RegExp(source, 'dg'));
const MOST_VARIABLES = 10;
const VERSION_FILE = /(?:^|\/)\.?kubespray[-_.]version$/i;
const HINTS = [
  String.raw`\bkubespray[_-]?(?:git[_-]|image[_-])?(?:version|tag|ref|branch|release)${ASSIGNED}${RELEASE}`,
  String.raw`\bkubespray:\r?\n {1,20}(?:version|tag|ref): ["']?${RELEASE}`,
  String.raw`git clone [^\n]{0,80}?(?:-b|--branch)[ =]${RELEASE}[^\n]{0,200}?\/kubespray\b`,
  String.raw`\/kubespray(?:\.git)?\b[^\n]{0,80}?(?: -b | --branch[ =])${RELEASE}`,
  String.raw`\/kubespray\/archive\/(?:refs\/(?:tags|heads)\/)?${RELEASE}`,
  String.raw`\/kubespray(?:\.git)?["']?\s[^]{0,160}?(?:\b(?:version|ref): ["']?|git (?:-C \S{1,80} )?checkout (?:tags\/)?)${RELEASE}`,
  String.raw`\/kubespray(?:\.git)?,${RELEASE}`,
];

/** Folders that hold tooling for their parent. */
const TOOLING =
  /(?:^|\/)(?:\.github|\.gitlab|\.circleci|collections|group_vars|host_vars|scripts|playbooks|bin|ci|hack)(?:\/.*)?$/;

function scopeOf(path: string): string {
  return folderOf(path).replace(TOOLING, '');
}

function kubernetesVersionsIn(file: SourceFile): string[] {
  const table = /^kubelet_checksums:.*\n((?:[ #].*\r?\n)*)/m.exec(file.text.replaceAll('\r', ''))?.[1] ?? '';
  const amd64 = /^ {2}amd64:.*\n((?: {3}.*\n)*)/m.exec(table)?.[1] ?? '';
  return [...amd64.matchAll(/^ +["']?(v?\d+\.\d+\.\d+)["']?: (?!0$)/gm)].map(([, version = '']) => version);
}

function copyAt(db: Db, folder: string): Evidence[] {
  const checksums = CHECKSUM_FILES.flatMap((path) => db.read(childOf(folder, path)) ?? [])[0];
  const ownVersions = checksums ? kubernetesVersionsIn(checksums) : [];
  const galaxy = db.read(childOf(folder, 'galaxy.yml'));
  const [claimed] = galaxy ? matchesIn(galaxy, /^version: *["']?([\d.]+)/dgm) : [];
  const evidence = `the repository holds a copy${folder === '' ? '' : ` in ${folder}`}`;
  const pin = { kind: 'copy', ref: claimed?.text ?? '', evidence, at: claimed?.at ?? checksums?.span(0, 0) } as const;
  if (!pin.at) return [];
  // It serves the inventories inside it before any other does, and those beside it too.
  const scopes = new Set([folder, folderOf(folder)]);
  return [...scopes].map((scope) => ({ ...pin, scope, ownVersions: ownVersions.length > 0 ? ownVersions : undefined }));
}

/** The folders that hold Kubespray's galaxy.yml or its checksums, even if little else of it is there. */
function partialCopies(db: Db, files: readonly SourceFile[]): string[] {
  const galaxies = files.filter(
    ({ path, text }) => nameOf(path) === 'galaxy.yml' && GALAXY_IDENTITY.every((line) => line.test(text)),
  );
  return [
    ...galaxies.map(({ path }) => folderOf(path)),
    ...db.files.flatMap((path) => (path.endsWith('/checksums.yml') ? (DEFAULTS_ROLE.exec(path)?.[1] ?? []) : [])),
  ];
}

function submodules(db: Db): Evidence[] {
  const file = db.read('.gitmodules');
  if (!file?.text.toLowerCase().includes('kubespray')) return [];
  const sections = matchesIn(file, /^[ \t]*\[submodule[^\n]*(?:\n(?![ \t]*\[).*\r?)*/dgm);
  const lines = matchesIn(file, /^[ \t]*((?:path|url|branch)[ \t]*=.*)/dgm);
  return sections.flatMap(({ at: { start, end } }): Evidence[] => {
    const [path, url, branch] = ['path', 'url', 'branch'].map((key) => {
      const line = lines.find(({ at, text }) => at.start >= start && at.start < end && text.startsWith(key));
      return line && { at: line.at, value: line.text.slice(line.text.indexOf('=') + 1).trim() };
    });
    if (!path || !url || !UPSTREAM.test(url.value)) return [];
    const scope = folderOf(path.value);
    const commit = db.submodules.get(path.value) ?? '';
    const evidence = `the submodule ${path.value} is pinned to ${commit.slice(0, 8)}`;
    const follows = `the submodule ${path.value} follows the branch ${branch?.value ?? ''}`;
    return [
      { kind: 'submodule', ref: commit, evidence, at: path.at, scope },
      ...copyAt(db, path.value),
      ...(branch ? [{ kind: 'hint', ref: branch.value, evidence: follows, at: branch.at, scope } as const] : []),
    ];
  });
}

function collections(file: SourceFile): Evidence[] {
  if (!/^collections:/m.test(file.text)) return [];
  return itemsAt(parseYaml(file, 'ansible').documents[0], 'collections').flatMap((item): Evidence[] => {
    const names = item.kind === 'string' ? [item] : ['name', 'source'].flatMap((key) => stringAt(item, key) ?? []);
    const name = names.find(({ value }) => UPSTREAM.test(value.split(',')[0] ?? ''));
    if (!name) return [];
    const version = valueAt(item, 'version');
    const ref = version ? textOf(version).replace(/^["']?(?:==)?|["']$/g, '') : (name.value.split(',')[1] ?? '');
    const evidence = `${nameOf(file.path)} pins ${ref}`;
    return [{ kind: 'collection', ref, evidence, at: version ?? name, scope: scopeOf(file.path) }];
  });
}

/** The releases that a file gives to a variable which it then uses as the tag of the image or the branch to clone. */
function throughVariables(file: SourceFile): RegExp[] {
  const names = new Set(VARIABLE_USES.flatMap((use) => matchesIn(file, use).map(({ text }) => text)));
  return [...names]
    .slice(0, MOST_VARIABLES)
    .map((name) => new RegExp(String.raw`\b${name}${ASSIGNED}${RELEASE}`, 'dg'));
}

function mentions(file: SourceFile): Evidence[] {
  const found = (kind: Pin['kind'], pattern: RegExp, verb: string): Evidence[] =>
    matchesIn(file, pattern).map(({ at, text }) => ({
      kind,
      ref: text,
      evidence: `${nameOf(file.path)} ${verb} ${quote(text)}`,
      at,
      scope: scopeOf(file.path),
    }));
  return [
    ...found('image', IMAGE, 'runs the image at'),
    ...HINTS.flatMap((source) => found('hint', new RegExp(source, 'dgi'), 'suggests')),
    ...throughVariables(file).flatMap((pattern) => found('hint', pattern, 'suggests')),
    ...(VERSION_FILE.test(file.path) ? found('hint', new RegExp(`^${RELEASE}`, 'dg'), 'suggests') : []),
  ];
}

export const filesNamingKubespray = defineQuery('files that name Kubespray', (db) =>
  filesWithRole(db, 'automation').filter(({ path, text }) => /kubespray/i.test(text) && !reasonToLeave(db, path)),
);

/** Everything in the repository that names a release of Kubespray, floating ones included. */
export const releaseEvidence = defineQuery('release evidence', (db): readonly Evidence[] => {
  const files = db.get(filesNamingKubespray);
  const versionFiles = db.files
    .filter((path) => VERSION_FILE.test(path) && reasonToLeave(db, path) === undefined)
    .flatMap((path) => db.read(path) ?? []);
  return [
    ...submodules(db),
    ...[...new Set([...db.get(kubesprayCopies), ...partialCopies(db, files)])].flatMap((folder) => copyAt(db, folder)),
    ...files.flatMap(collections),
    ...[...files, ...versionFiles].flatMap(mentions),
  ];
});
