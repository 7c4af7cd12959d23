import { groupBy } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import { textOf, type SourceFile } from '../../core/source-file.js';
import { heredocDocument, invocationsIn, type Invocation } from '../../formats/shell/index.js';
import { supply } from '../../workspace/query.js';
import { containers, type Withheld } from '../documents.js';
import { hasRole } from '../files.js';
import { appliedByScripts, links } from '../links.js';
import type { System } from '../system.js';
import { isCloudConfig, writtenFiles } from './cloud-init.js';

const SCRIPT_NAME = /\.(?:ba|z)?sh$/;
const SHEBANG = /^#![^\n]{0,100}\b(?:ba|da|k|z)?sh\b/;
const APPLIES = /\b(?:kubectl|oc|k|KUBECTL)\b.*\b(?:apply|create|replace)\b.*(?:-f|--filename)[ =]*-(?:\s|$)/;
const APPENDS = /(?:>>|\btee\s+(?:-a|--append))\s*["']?([^\s"'<>|;&]+)/g;
/** The text passes through a program that may change it. */
const FILTERED = /\b(?:sed|awk|envsubst|yq|jq|j2|jinja2?|gomplate|perl|python\d?|eval|ssh)\b/;
const YAML_NAME = /(?<![^\s/"'=<>])[^\s/"'=<>]{1,200}\.ya?ml\b/g;
/** An expansion that may supply keys, lines or list items, and not just a value. */
const STRUCTURAL_EXPANSION = /^[ \t]*\$\{|^[^\n"'[{]{0,500}(?<!\$)[[{][^\n"']{0,500}\$\{|\$\(|`/m;

export function isScript({ path, text, derivation }: SourceFile): boolean {
  return SCRIPT_NAME.test(derivation?.name ?? path) || SHEBANG.test(text);
}

const wordsOf = (commands: readonly Invocation[]): string =>
  commands.flatMap(({ argv }) => argv.map(({ text }) => text)).join(' ');

/** The YAML file that a pipeline writes, if it writes one. */
function targetOf(pipeline: readonly Invocation[]): string | undefined {
  return pipeline
    .flatMap(({ program, argv, redirections }) => [
      ...(program === 'tee' ? argv : []),
      ...redirections.flatMap(({ operator, target }) => (/^1?>>?$/.test(operator) ? target : [])),
    ])
    .map(({ at }) => textOf(at).replace(/["']/g, ''))
    .find((path) => hasRole(path, 'yaml'));
}

function documentsOf(script: SourceFile): (SourceFile | Withheld)[] {
  const appendedTo = new Set([...script.text.matchAll(APPENDS)].map(([, target = '']) => target));
  // A file that the script goes on to edit holds marks that are not meant to stay.
  const editLines = script.text.split('\n').filter((line) => FILTERED.test(line) && !/^\s*#/.test(line));
  const edited = new Set(editLines.flatMap((line) => line.match(YAML_NAME) ?? []));
  const isChangedLater = (path: string): boolean => appendedTo.has(path) || edited.has(nameOf(path));
  const unless = (isChanged: boolean, expands: boolean, document: SourceFile): SourceFile | Withheld => {
    if (isChanged) return { document, reason: 'it writes YAML that another command then changes' };
    return expands && STRUCTURAL_EXPANSION.test(document.text)
      ? { document, reason: 'it writes YAML in which an expansion may supply keys or items' }
      : document;
  };
  if (isCloudConfig(script))
    return writtenFiles(script).map((file) => unless(isChangedLater(file.derivation?.name ?? ''), true, file));
  const readers = groupBy(invocationsIn(script), ({ pipedFrom }) => pipedFrom);
  return invocationsIn(script).flatMap((command) => {
    const { heredoc } = command;
    // One that is never closed runs to the end of the script.
    if (!heredoc || heredoc.body.end === script.text.length) return [];
    const pipeline = [command];
    for (const each of pipeline) pipeline.push(...(readers.get(each) ?? []));
    const [target, words] = [targetOf(pipeline), wordsOf(pipeline)];
    if (target === undefined && !APPLIES.test(words)) return [];
    const isChanged = FILTERED.test(words) || (target !== undefined && isChangedLater(target));
    return unless(isChanged, heredoc.expands, heredocDocument(heredoc, target ?? 'manifest.yaml'));
  });
}

function writesYaml(file: SourceFile): boolean {
  return (
    isCloudConfig(file) || (file.text.includes('<<') && isScript(file) && /\.ya?ml\b|-f ?-|--filename/.test(file.text))
  );
}

/** Hands the YAML that shell scripts write or apply with heredocs, and that cloud-init writes, to the other systems. Nothing is run. */
export const shell: System = {
  name: 'shell',
  rules: [],
  supplies: [
    supply(containers, () => [{ recognises: writesYaml, contents: (_, script) => documentsOf(script) }]),
    supply(links, appliedByScripts),
  ],
};
