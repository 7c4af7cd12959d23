import { groupBy } from '../../core/collections.js';
import { folderOf, nameOf, resolveInside } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Window } from '../../core/version.js';
import { defineQuery, defineCollection, type Db } from '../../workspace/query.js';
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
const ANNEXES = ['requirements', '.devcontainer', 'execution-environment', 'ee'];

/** An installer that runs only with some releases of ansible-core. */
export interface CoreNeed {
  /** The usual name of a copy of it, whose pins hold for the project around it. */
  readonly folder: string;
  /** What it needs, if the text of a requirements.yml installs it. */
  readonly neededBy: (requirements: string) => Window[];
}

export const coreNeeds = defineCollection<CoreNeed>('needs for ansible-core');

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

const candidatesByFolder = defineQuery('files that may pin ansible-core', (db) => {
  const annexes = [...ANNEXES, ...db.get(coreNeeds).map(({ folder }) => folder)];
  const projectOf = (folder: string): string => (annexes.includes(nameOf(folder)) ? folderOf(folder) : folder);
  return groupBy(db.files, (path) => (MAY_PIN.test(path) ? projectOf(folderOf(path)) : undefined));
});

function neededByInstallers(db: Db, paths: readonly string[]): Window[] {
  return paths
    .filter((path) => /^requirements\.ya?ml$/.test(nameOf(path)))
    .flatMap((path) => db.read(path) ?? [])
    .flatMap((file) => db.get(coreNeeds).flatMap(({ neededBy }) => neededBy(uncommented(file))));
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
  return neededByInstallers(db, paths);
}
