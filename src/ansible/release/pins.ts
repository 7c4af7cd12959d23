import { groupBy } from '../../core/collections.js';
import { folderOf, nameOf, resolveInside } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { isInWindow, type Window } from '../../core/version.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { allowedBy, overlapOf } from './specifiers.js';

const PACKAGE = String.raw`(?<name>ansible(?:[-_](?:core|base))?)`;
const CLAUSES = String.raw`(?<specifier>(?:[ ,]{0,3}[=~<>!]{1,3} {0,3}\d[\w.*]{0,20}){1,6})`;

/** `ansible-core>=2.16,<2.18`, on a line of its own, in a list or in a command. */
const REQUIREMENT = new RegExp(String.raw`(?<![\w./-])${PACKAGE}(?:\[[\w,-]{1,40}\])?(?: ?\()?${CLAUSES}`, 'gi');
/** `ansible = "^9.1"` and `ansible = { version = "==9.1.0" }` */
const TOML_KEY = new RegExp(
  String.raw`^"?(?:pipx:)?${PACKAGE}"? *= *(?:\{[^}\n]{0,200}?version *= *)?["'](?<specifier>[^"'\n]{1,60})["']`,
  'gim',
);
const TOML_LOCK = new RegExp(String.raw`^name = "${PACKAGE}"\r?\nversion = "(?<specifier>[^"\n]{1,60})"`, 'gm');
const JSON_LOCK = new RegExp(String.raw`"${PACKAGE}": *\{[^{}]{0,2000}?"version": *"(?<specifier>[^"\n]{1,60})"`, 'g');
const TOOL_VERSION = new RegExp(String.raw`^${PACKAGE} +(?<specifier>\d[\d.]*)`, 'gm');
const INCLUDE = /^(?:-r|-c|--requirement|--constraint)[ =]*(\S+)/gm;

/** Where a release is pinned, most trusted first. */
const PLACES: readonly (readonly [path: RegExp, patterns: readonly RegExp[]])[] = [
  [/(?:^|\/)(?:poetry|uv|pdm)\.lock$/, [TOML_LOCK]],
  [/(?:^|\/)Pipfile\.lock$/, [JSON_LOCK]],
  [/(?:^|\/)execution-environment\.ya?ml$/, [REQUIREMENT]],
  [/(?:requirements|constraints)[^/]*(?:\/[^/]+)?\.(?:txt|in|lock)$/, [REQUIREMENT]],
  [/(?:^|\/)(?:pyproject\.toml|Pipfile|pixi\.toml|\.?mise\.toml)$/, [TOML_KEY, REQUIREMENT]],
  [/(?:^|\/)(?:setup\.(?:py|cfg)|environment\.ya?ml|(?:Docker|Container)file[^/]*)$/, [REQUIREMENT]],
  [/(?:^|\/)\.tool-versions$/, [TOOL_VERSION]],
];

/** Folders whose files describe the project around them. */
const ANNEX = /(?:^|\/)(?:requirements|\.devcontainer|execution-environment|ee|kubespray)$/;

/** Kubespray stops on any other ansible-core. Read from playbooks/ansible_version.yml, up to v2.31.0. */
const KUBESPRAY_NEEDS: readonly (readonly [kubespray: Window, core: Window])[] = [
  [{ until: '2.23' }, { until: '2.13' }],
  [
    { since: '2.23', until: '2.29' },
    { since: '2.14', until: '2.17' },
  ],
  [
    { since: '2.29', until: '2.31' },
    { since: '2.17', until: '2.18' },
  ],
  [
    { since: '2.31', until: '2.32' },
    { since: '2.18', until: '2.19' },
  ],
];
const KUBESPRAY_COLLECTION =
  /kubernetes[-_]sigs[./]kubespray(?:(?!\n\s*-)[^]){0,200}?(?:version: *["']?|,)(?:v|release-)?(2\.\d+)/;

function uncommented({ text }: SourceFile): string {
  return text.replace(/(?:^|[ \t])#.*/gm, '');
}

function pinsIn(text: string, patterns: readonly RegExp[]): Window[] {
  const found = patterns.flatMap((pattern) => [...text.matchAll(pattern)]).map(({ groups = {} }) => groups);
  const isCore = ({ name = '' }: Record<string, string>): boolean => name.toLowerCase() !== 'ansible';
  const [core = [], bundle = []] = [true, false].map((wanted) =>
    found.filter((pin) => isCore(pin) === wanted).map(({ specifier = '' }) => allowedBy(specifier, !wanted)),
  );
  // Several lines for one package are alternatives, as for different releases of Python.
  if (core.length === 1 && bundle.length === 1) return [overlapOf([...core, ...bundle])];
  return core.length > 0 ? core : bundle;
}

function withIncludes(db: Db, path: string): string {
  const paths = new Set([path]);
  let all = '';
  for (const each of paths) {
    const file = db.read(each);
    const text = file ? uncommented(file) : '';
    all += `${text}\n`;
    for (const [, included = ''] of text.matchAll(INCLUDE)) paths.add(resolveInside(folderOf(each), included) ?? each);
  }
  return all;
}

const MAY_PIN = /requirements|constraints|lock$|\.toml$|environment|setup\.|(?:Pip|Docker|Container)file|tool-versions/;

const candidatesByFolder = defineQuery('files that may pin ansible-core', (db) =>
  groupBy(db.files, (path) => (MAY_PIN.test(path) ? folderOf(path).replace(ANNEX, '') : undefined)),
);

function neededByKubespray(db: Db, paths: readonly string[]): Window[] {
  return paths
    .filter((path) => /^requirements\.ya?ml$/.test(nameOf(path)))
    .flatMap((path) => db.read(path) ?? [])
    .flatMap((file) => KUBESPRAY_COLLECTION.exec(uncommented(file))?.[1] ?? [])
    .flatMap((version) => KUBESPRAY_NEEDS.filter(([kubespray]) => isInWindow(version, kubespray)))
    .map(([, core]) => core);
}

/** What the most trusted files of one folder allow. Any of the results may be what runs. */
export function pinsOfFolder(db: Db, folder: string): Window[] {
  const paths = db.get(candidatesByFolder).get(folder) ?? [];
  for (const [place, patterns] of PLACES) {
    const pins = paths.filter((path) => place.test(path)).flatMap((path) => pinsIn(withIncludes(db, path), patterns));
    // A loose requirements.in stands beside the exact file that is made from it.
    const bounded = pins.filter(({ until }) => until !== undefined);
    if (pins.length > 0) return bounded.length > 0 ? bounded : pins;
  }
  return neededByKubespray(db, paths);
}
