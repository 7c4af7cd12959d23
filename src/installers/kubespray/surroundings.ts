import { playbookIndex } from '../../ansible/playbooks/index.js';
import { lazy, memoizeByText } from '../../core/collections.js';
import { SourceFile, textOf, type Span } from '../../core/source-file.js';
import { entryAt } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { filesWithRole } from '../../repo/files.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { kubesprayCopies, vendored } from './vendored.js';
import { kubesprayCommands, wrappersIn, type Command, type Wrapper } from './wrappers.js';

/** What the rest of the repository says about a cluster's variables and groups. */
export interface Surroundings {
  readonly db: Db;
  readonly commands: readonly Command[];
  readonly wrappers: readonly Wrapper[];
  /** Whether a command line, a playbook or a loose variables file may give the variable a value, elsewhere than at `besides`. */
  supplies(name: string, besides?: Span): boolean;
  /** Whether the owner's own templates, playbooks or variables use the name. */
  refersTo(name: string): boolean;
  /** Whether anything does, a copy of Kubespray included: its owner may have changed it. */
  anythingRefersTo(name: string): boolean;
  /** Whether one of the owner's playbooks may fill the group. */
  mayFill(group: string): boolean;
  /** Whether one of the owner's manifests, templates or scripts holds one of the words. */
  mentions(...words: readonly string[]): boolean;
  /** Whether an ansible.cfg, an SSH configuration or a command may send SSH through a jump host. */
  setsJumpHost(): boolean;
}

const JUMP = /^[^#;\n]*(Proxy(Jump|Command)|(\s|=)-[FJ] ?\S)/m;

/** The index goes by indentation, which in JSON also finds nested keys, such as the properties of a schema. */
function maySet(file: SourceFile | undefined, name: string): boolean {
  return !file?.path.endsWith('.json') || entryAt(parseYaml(file, 'ansible').documents[0], name) !== undefined;
}

export const ownSurroundings = defineQuery('own surroundings', (db): Surroundings => {
  const index = db.get(playbookIndex);
  const commands = db.get(kubesprayCommands);
  const passed = new Set(
    commands.flatMap(
      ({ argv }) =>
        argv
          .map(({ text }) => text)
          .join(' ')
          .match(/\b\w+(?=\\?["']?[=:])/g) ?? [],
    ),
  );
  const isOwn = (path: string): boolean => reasonToLeave(db, path) === undefined;
  const isUpstream = vendored(db);
  const ownTexts = (files: readonly SourceFile[]): string[] =>
    files.filter(({ path }) => !isUpstream(path)).map(({ text }) => text);
  const isMentioned = memoizeByText((word) =>
    ownTexts(filesWithRole(db, 'yaml', 'template', 'terraform', 'script')).some((text) => text.includes(word)),
  );
  const isSuppliedUnplaced = memoizeByText(
    (name) =>
      passed.has(name) || index.looseFilesDefining(name).some((path) => isOwn(path) && maySet(db.read(path), name)),
  );
  const assignmentsOf = memoizeByText((name) =>
    index.assignmentsOf(name).filter(({ at, kind }) => kind !== 'default' && isOwn(at.file.path)),
  );
  return {
    db,
    commands,
    wrappers: db.get(wrappersIn),
    supplies: (name, besides) =>
      isSuppliedUnplaced(name) ||
      assignmentsOf(name).some(({ at }) => at.file.path !== besides?.file.path || at.start !== besides.start),
    refersTo: (name) =>
      db.get(kubesprayCopies).length === 0
        ? index.refersTo(name)
        : [...index.readsOf(name), ...index.assignmentsOf(name)].some(({ at }) => !isUpstream(at.file.path)),
    anythingRefersTo: (name) => index.refersTo(name),
    // A copy of Kubespray makes groups itself, and those are accounted for.
    mayFill: (group) => db.get(kubesprayCopies).length === 0 && index.mayMakeGroup(group),
    mentions: (...words) => words.some(isMentioned),
    setsJumpHost: lazy(() =>
      [...ownTexts(filesWithRole(db, 'ssh-settings')), ...commands.map(({ at }) => textOf(at))].some((text) =>
        JUMP.test(text),
      ),
    ),
  };
});

/** For a cluster whose files hold all its variables, as kubean's do. */
export function noSurroundings(db: Db): Surroundings {
  const no = (): boolean => false;
  return {
    db,
    commands: [],
    wrappers: [],
    supplies: no,
    refersTo: no,
    anythingRefersTo: no,
    mayFill: no,
    mentions: no,
    setsJumpHost: no,
  };
}
