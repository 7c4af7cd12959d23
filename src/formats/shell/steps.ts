import { folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { entriesAt, itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { embeddedDocument, parseYaml } from '../yaml/index.js';
import { readCommands, type ShellState } from './commands.js';
import { ROOT, type Invocation } from './invocation.js';
import { absolute, pathsOf } from './paths.js';

// Scripts inside YAML. Their spans lie in embedded documents, which `traceToFile` leads back to the file.

const WORKFLOW = { expansion: /\$\{\{ *(?:env\.)?([^{}\n]{1,200})\}\}/y };
const TASK = { expansion: /\{\{-? *\.?([^{}\n]{1,200})\}\}/y };
const TEMPLATED = /\$|\{\{/;

function read(script: Value | undefined, surroundings: ShellState): Invocation[] {
  if (script?.kind !== 'string') return [];
  const document = embeddedDocument(script, 'script');
  return readCommands(document.span(0, document.text.length), surroundings);
}

/** The plain values of these mappings; a later one wins. */
function variablesIn(
  given: Readonly<Record<string, string>>,
  maps: readonly (Value | undefined)[],
): Map<string, string> {
  const variables = new Map(Object.entries(given));
  for (const [name, { value }] of maps.flatMap((map) => [...entriesAt(map)]))
    if (value.kind === 'string' && !TEMPLATED.test(value.value)) variables.set(name, value.value);
    else variables.delete(name);
  return variables;
}

function folderNamed(name: Value | undefined, from: string): string[] {
  if (name?.kind !== 'string') return [from];
  const text = name.value.replace(/^\$\{\{ *github\.workspace *\}\}|^\{\{ *\.ROOT_DIR *\}\}/, ROOT);
  return pathsOf({ text, isKnown: !TEMPLATED.test(text) }, [from]);
}

function rootOf(file: SourceFile): Value | undefined {
  return parseYaml(file, 'ansible').documents[0];
}

function isSwitchedOff(node: Value): boolean {
  const condition = valueAt(node, 'if');
  return condition !== undefined && 'value' in condition && /^(\$\{\{ *)?false( *\}\})?$/.test(String(condition.value));
}

/** The `run` steps of a GitHub workflow or a composite action. */
export function readWorkflow(file: SourceFile): Invocation[] {
  const root = rootOf(file);
  const jobs = [...[...entriesAt(root, 'jobs').values()].map(({ value }) => value), valueAt(root, 'runs')];
  return jobs.flatMap((job) =>
    itemsAt(job, 'steps').flatMap((step) => {
      if (!job || isSwitchedOff(job) || isSwitchedOff(step)) return [];
      const folder = [step, valueAt(job, 'defaults', 'run'), valueAt(root, 'defaults', 'run')]
        .map((node) => stringAt(node, 'working-directory'))
        .find(Boolean);
      const variables = variablesIn(
        { GITHUB_WORKSPACE: ROOT, 'github.workspace': ROOT },
        [root, job, step].map((node) => valueAt(node, 'env')),
      );
      return read(valueAt(step, 'run'), { cwd: folderNamed(folder, ''), variables, host: WORKFLOW });
    }),
  );
}

export function readTaskfile(file: SourceFile): Invocation[] {
  const root = rootOf(file);
  const folder = folderOf(file.path);
  return [...entriesAt(root, 'tasks').values()].flatMap(({ value: task }) => {
    const variables = variablesIn(
      { ROOT_DIR: ROOT, TASKFILE_DIR: absolute(folder) },
      [root, task].flatMap((node) => [valueAt(node, 'env'), valueAt(node, 'vars')]),
    );
    const cwd = folderNamed(valueAt(task, 'dir'), folder);
    return [task, ...itemsAt(task), ...itemsAt(task, 'cmds')].flatMap((command) =>
      read(valueAt(command, 'cmd') ?? command, { cwd, variables, host: TASK }),
    );
  });
}

export function readGitlabPipeline(file: SourceFile): Invocation[] {
  const root = rootOf(file);
  return [root, ...[...entriesAt(root).values()].map(({ value }) => value)].flatMap((job) => {
    const variables = variablesIn({ CI_PROJECT_DIR: ROOT }, [valueAt(root, 'variables'), valueAt(job, 'variables')]);
    const lines = ['before_script', 'script'].flatMap((key) => [valueAt(job, key), ...itemsAt(job, key)]);
    // One shell runs all the lines of a job.
    const documents = lines.flatMap((line) => (line?.kind === 'string' ? embeddedDocument(line, 'script') : []));
    return readCommands(
      documents.map((each) => each.span(0, each.text.length)),
      { cwd: [''], variables },
    );
  });
}
