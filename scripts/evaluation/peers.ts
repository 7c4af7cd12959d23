import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { removedBy, scoreCatches, type Catcher, type Complaint } from './catches.js';
import { inScratchFolder, type Clones } from './clones.js';
import { copyInert, isYaml, runOffline } from './inert-copy.js';
import type { RealFix } from './samples.js';

type Linter = (copy: string, files: readonly string[]) => Complaint[];

const yamllint: Linter = (copy, files) => {
  const { stdout } = runOffline(
    copy,
    [0, 1],
    'yamllint',
    '-f',
    'parsable',
    '-d',
    '{rules: {key-duplicates: enable}}',
    '--',
    ...files,
  );
  return [...stdout.matchAll(/^(.+?):(\d+):\d+: \[\w+\] (.*) \(([\w-]+)\)$/gm)].map(
    ([, file = '', line, message = '', rule = '']) => ({
      file,
      line: Number(line),
      rule,
      message,
    }),
  );
};

interface CodeClimateIssue {
  readonly check_name: string;
  readonly description: string;
  readonly content?: { readonly body: string };
  readonly location: {
    readonly path: string;
    readonly lines?: { readonly begin: number };
    readonly positions?: { readonly begin: { readonly line: number } };
  };
}

// ansible-lint's rules for faults, as against style.
const FAULTS = [
  'syntax-check',
  'load-failure',
  'parser-error',
  'args',
  'schema',
  'jinja[invalid]',
  'no-jinja-when',
  'deprecated-bare-vars',
];

// These say line 1, wherever the fault is.
const OF_WHOLE_FILE = /^(load-failure|parser-error|schema)/;

const ansibleLint: Linter = (copy, files) => {
  // Every rule runs, because choosing these with --tags silently drops their findings.
  const { stdout } = runOffline(
    copy,
    [0, 2],
    'ansible-lint',
    '--offline',
    '--project-dir',
    '.',
    '-f',
    'codeclimate',
    '--',
    ...files,
  );
  return (JSON.parse(stdout || '[]') as CodeClimateIssue[])
    .filter((issue) => FAULTS.some((rule) => issue.check_name.startsWith(rule)))
    .map(({ check_name: rule, description, content, location }) => ({
      file: location.path,
      line: OF_WHOLE_FILE.test(rule) ? undefined : (location.positions?.begin.line ?? location.lines?.begin),
      rule,
      message: `${description} ${content?.body ?? ''}`.replaceAll(copy, '.').replaceAll(/\s+/g, ' '),
    }));
};

const foldersAbove = (path: string): string[] => (path === '.' ? [] : [dirname(path), ...foldersAbove(dirname(path))]);
const hasKustomization = (folder: string): boolean =>
  ['yaml', 'yml'].some((ending) => existsSync(join(folder, `kustomization.${ending}`)));
const builds = (copy: string, folder: string): boolean =>
  runOffline(copy, [0, 1], 'kustomize', 'build', `./${folder}`).status === 0;

/** The test of `recall`, for the tools that teams run today. They must be on the PATH. */
export function peers(clones: Clones, fixes: readonly RealFix[]): boolean {
  return inScratchFolder((scratch) => {
    const copyAt = ({ repo }: RealFix, revision: string): string => {
      const copy = join(scratch, revision.replace('^', '-before'));
      if (!existsSync(copy)) clones.at(repo, revision, (tree) => copyInert(tree, copy));
      return copy;
    };

    const linting =
      (linter: Linter): Catcher =>
      (fix) => {
        const labelled = [...new Set(fix.at.map(({ file }) => file))].filter(isYaml);
        if (labelled.length === 0) return undefined;
        const complaint = removedBy(fix, (revision) => {
          const copy = copyAt(fix, revision);
          const files = labelled.filter((file) => existsSync(join(copy, file)));
          return files.length === 0 ? [] : linter(copy, files);
        });
        return complaint && `[${complaint.rule}] ${complaint.message}`;
      };

    const kustomize: Catcher = (fix) => {
      const before = copyAt(fix, `${fix.commit}^`);
      const mended = [...new Set(fix.at.flatMap(({ file }) => foldersAbove(file)))].find(
        (folder) =>
          hasKustomization(join(before, folder)) && !builds(before, folder) && builds(copyAt(fix, fix.commit), folder),
      );
      return mended && `cannot build ${mended}`;
    };

    return scoreCatches(fixes, {
      yamllint: linting(yamllint),
      'ansible-lint': (fix) => (fix.family === 'ansible' ? linting(ansibleLint)(fix) : undefined),
      kustomize,
    });
  });
}
