import { groupBy } from '../../core/collections.js';
import { folderOf, nameOf, resolveInside } from '../../core/paths.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { defineQuery, type Db } from '../../workspace/query.js';

/** A line of a Makefile, script or workflow that gives Terraform a variables file. */
export interface Command {
  readonly at: Span;
  /** The folder that `-chdir` names, if the text decides it. */
  readonly folder: string | undefined;
}

interface Use extends Command {
  /** The last steps of the file's path; `*` stands for a step that a variable fills in. */
  readonly steps: readonly string[];
}

const SCRIPT = /(^|\/)(GNUmakefile|[Mm]akefile|[Jj]ustfile|Jenkinsfile|\.envrc|\.env)$|\.(sh|bash|mk|env|ya?ml)$/;
const LONGEST_LINE = 2000;
const VARIABLE = /\$\{\{[^}]*\}\}|\$[({][^)}]*[)}]|\$\w+/g;
const ASSIGNMENT = /^(?:export )?(\w+) *[:?]?= *["']?([^\s"']+)["']?\r?$/gm;
const SET_OUTSIDE = /\bTF_VAR_(\w+)|-var[ =]["']?([\w-]+)=/g;

function argumentsOf(line: string, flag: string): string[] {
  const pattern = new RegExp(`-${flag}[ =]([^\\s;&|]+)`, 'g');
  return [...line.matchAll(pattern)].map(([, path = '']) => path.replace(/["']/g, ''));
}

function chdirOf(db: Db, script: SourceFile, line: string): string | undefined {
  const path = argumentsOf(line, 'chdir')[0]?.replace(/^\*\//, '');
  if (path === undefined || path.includes('*')) return undefined;
  const folders = [folderOf(script.path), ''].flatMap((from) => resolveInside(from, path) ?? []);
  // The module may lie in a submodule that is not checked out.
  const isInSubmodule = (folder: string): boolean =>
    [...db.submodules.keys()].some((sub) => folder.startsWith(`${sub}/`));
  return folders.find((folder) => db.kind(folder) === 'folder') ?? folders.find(isInSubmodule);
}

function usesIn(db: Db, script: SourceFile): Use[] {
  const assigned = new Map([...script.text.matchAll(ASSIGNMENT)].map(([, name, value = '']) => [name, value]));
  const expand = (text: string): string =>
    text.replace(VARIABLE, (use) => assigned.get(use.replace(/\W/g, '')) ?? '*').replace(VARIABLE, '*');
  const uses: Use[] = [];
  for (let number = 1; number <= script.lineCount; number += 1) {
    const at = script.lineSpan(number);
    let line = script.lineText(number);
    while (line.endsWith('\\') && line.length < LONGEST_LINE) line = line.slice(0, -1) + script.lineText(++number);
    if (line.length > LONGEST_LINE || !line.includes('-var-file') || line.trimStart().startsWith('#')) continue;
    const expanded = expand(line);
    const folder = chdirOf(db, script, expanded);
    for (const path of argumentsOf(expanded, 'var-file')) {
      const steps = path
        .replace(/^\*\//, '')
        .split('/')
        .filter((step) => step !== '.');
      uses.push({ at, folder, steps: steps.slice(steps.lastIndexOf('..') + 1) });
    }
  }
  return uses;
}

const terraformScripts = defineQuery('terraform scripts', (db) => {
  const scripts = db.files
    .filter((path) => SCRIPT.test(path))
    .map((path) => db.sniff(path))
    .filter((file) => 'text' in file)
    .filter(({ text }) => text.includes('-var') || text.includes('TF_VAR_'));
  const uses = scripts.filter(({ text }) => text.includes('-var-file')).flatMap((script) => usesIn(db, script));
  return {
    usesByName: groupBy(uses, ({ steps }) => steps.at(-1)),
    variables: new Set(
      scripts.flatMap(({ text }) => [...text.matchAll(SET_OUTSIDE)].map((match) => match[1] ?? match[2])),
    ),
  };
});

/** The commands that pass this file with `-var-file`. They are read as text, and never run. */
export function commandsUsing(db: Db, path: string): Command[] {
  const steps = path.split('/');
  return (db.get(terraformScripts).usesByName.get(nameOf(path)) ?? []).filter((use) =>
    use.steps.every((step, index) => step === '*' || step === steps.at(index - use.steps.length)),
  );
}

/** Whether a script gives the variable a value, by `TF_VAR_name` or `-var`. */
export function isSetByScript(db: Db, name: string): boolean {
  return db.get(terraformScripts).variables.has(name);
}
