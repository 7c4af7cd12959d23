import { memoize } from '../../core/collections.js';
import { SourceFile, type Trace } from '../../core/source-file.js';
import { parseTemplateFile } from '../../formats/jinja/index.js';
import type { Body, Extent } from '../../formats/jinja/syntax.js';
import type { Problem } from '../../formats/problem.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { sealOf } from '../reading/opening.js';
import { isRenderedInFull } from '../rendering/sources.js';
import { actionOf, textArgument } from './actions.js';
import { isYamlPath } from './files.js';
import { isOwnContent } from './ownership.js';
import { taskFiles, type TaskFile } from './run-files.js';

// YAML that Ansible only delivers. We do not know the program that reads it, so a fault is a warning.

const HELP = 'Ansible would deliver this file without complaint, and the program that reads it on the host would fail.';
/** That program may fill in templates, or know tags of its own. */
const OWN_SYNTAX = /\{[{%#]|(?:^|\s)![A-Za-z!]|\$\{|<%|%\{|@\w+@/;
const PRINTS_LINES = /yaml|json|indent|lookup|comment|\\n|\w\(\)/;

export function problemsOfDelivered(file: SourceFile): Problem[] {
  if (parseYaml(file, 'ansible').problems.length === 0) return [];
  return parseYaml(file, 'go')
    .problems.filter(({ kind }) => kind === 'yaml')
    .map((problem) => ({ ...problem, help: HELP, severity: 'warning' }));
}

interface Part extends Extent {
  readonly offset: number;
  readonly isText: boolean;
}

/** One output of a template: each condition holds, each loop runs once and each value is a word. None if a value may be lines. */
function sampleOutput(file: SourceFile): SourceFile | undefined {
  const parts: Part[] = [];
  let [text, line] = ['', ''];
  const emit = ({ start, end }: Extent, output: string, isText: boolean): true => {
    parts.push({ start, end, offset: text.length, isText });
    text += output;
    line = output.includes('\n') ? output.slice(output.lastIndexOf('\n') + 1) : line + output;
    return true;
  };
  const render = (body: Body): boolean =>
    body.every((statement) => {
      const written = file.text.slice(statement.start, statement.end);
      if (statement.type === 'text') return emit(statement, written, true);
      if (statement.type === 'if' || statement.type === 'for') return render(statement.body);
      if (statement.type !== 'print') return statement.type === 'set' || statement.type === 'do';
      if (/ansible_managed *\| *comment/.test(written)) return emit(statement, '#', false);
      const isInLine = line.trim() !== '' || file.text.charAt(statement.end) === ':';
      return isInLine && !PRINTS_LINES.test(written) && emit(statement, `x${text.length}`, false);
    });
  if (!render(parseTemplateFile(file).body)) return undefined;
  const trace = (start: number, end: number): Trace => {
    const part = parts.findLast(({ offset }) => offset <= start);
    if (!part?.isText) return { span: file.span(part?.start ?? 0, part?.end ?? 0), exact: false };
    const [from, to] = [part.start + start - part.offset, part.start + end - part.offset];
    return { span: file.span(Math.min(from, part.end), Math.min(to, part.end)), exact: to <= part.end };
  };
  return new SourceFile(file.path, text, { derivation: { kind: 'rendered', name: 'output.yaml', trace } });
}

/** A template whose tags are indented depends on `lstrip_blocks`, which each task sets for itself. */
const outputOf = memoize((file: SourceFile) =>
  /^[ \t]+\{[%#]|^#jinja2/m.test(file.text) ? undefined : sampleOutput(file),
);

function yamlOf(db: Db, { by, node, reference }: TaskFile): SourceFile | undefined {
  const file = reference.state === 'found' ? db.read(reference.target.path) : undefined;
  if (!file || !isOwnContent(db, file.path) || sealOf(file)) return undefined;
  if (by === 'copy') return isYamlPath(file.path) ? file : undefined;
  const action = actionOf(node);
  const hasOwnSyntax = [...action.args.keys()].some((key) => /_(?:string|blocks)$/.test(key));
  const isYaml = isYamlPath(textArgument(action, 'dest')?.value ?? '') || /\.ya?ml\.j2$/.test(file.path);
  return by === 'template' && isYaml && !hasOwnSyntax && !isRenderedInFull(db, file) ? outputOf(file) : undefined;
}

/** The YAML files that tasks copy, and one output of each template of YAML. Manifests have checks of their own. */
export const deliveredYaml = defineQuery('YAML that tasks deliver', (db): readonly SourceFile[] =>
  [...new Set(db.get(taskFiles).flatMap((each) => yamlOf(db, each) ?? []))].filter(
    ({ text }) => !OWN_SYNTAX.test(text) && !(/^apiVersion:/m.test(text) && /^kind:/m.test(text)),
  ),
);
