import { groupBy } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import { textOf, type SourceFile } from '../../core/source-file.js';
import { heredocDocument, invocationsIn, type Invocation } from '../../formats/shell/index.js';
import { supply } from '../../workspace/query.js';
import { containers } from '../documents.js';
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
/** An expansion that may supply keys, lines or list items, and not just a value. */
const STRUCTURAL_EXPANSION = /^[ \t]*\$\{|^[^\n"'[{]{0,500}(?<!\$)[[{][^\n"']{0,500}\$\{|\$\(|`/m;

export function isScript({ path, text, derivation }: SourceFile): boolean {
  return SCRIPT_NAME.test(derivation?.name ?? path) || SHEBANG.test(text);
}

/** The name of the YAML that a heredoc holds, if it holds the whole of some. */
function yamlName(pipeline: readonly Invocation[], appendedTo: ReadonlySet<string>): string | undefined {
  const line = pipeline.flatMap(({ argv }) => argv.map(({ text }) => text)).join(' ');
  if (FILTERED.test(line)) return undefined;
  const target = pipeline
    .flatMap(({ program, argv, redirections }) => [
      ...(program === 'tee' ? argv : []),
      ...redirections.flatMap(({ operator, target }) => (/^1?>>?$/.test(operator) ? target : [])),
    ])
    .map(({ at }) => textOf(at).replace(/["']/g, ''))
    .find((path) => hasRole(path, 'yaml'));
  if (target === undefined) return APPLIES.test(line) ? 'manifest.yaml' : undefined;
  return appendedTo.has(target) ? undefined : target;
}

function documentsOf(script: SourceFile): SourceFile[] {
  const appendedTo = new Set([...script.text.matchAll(APPENDS)].map(([, target = '']) => target));
  // A file that the script goes on to edit holds marks that are not meant to stay.
  const edits = script.text
    .split('\n')
    .filter((line) => FILTERED.test(line) && /\.ya?ml\b/.test(line))
    .join('\n');
  if (isCloudConfig(script))
    return writtenFiles(script).filter(
      ({ text, derivation: { name = '' } = {} }) =>
        !appendedTo.has(name) && !edits.includes(nameOf(name)) && !STRUCTURAL_EXPANSION.test(text),
    );
  const readers = groupBy(invocationsIn(script), ({ pipedFrom }) => pipedFrom);
  return invocationsIn(script).flatMap((command) => {
    const { heredoc } = command;
    // One that is never closed runs to the end of the script.
    if (!heredoc || heredoc.body.end === script.text.length) return [];
    const pipeline = [command];
    for (const each of pipeline) pipeline.push(...(readers.get(each) ?? []));
    const name = yamlName(pipeline, appendedTo);
    if (name === undefined || edits.includes(nameOf(name))) return [];
    const document = heredocDocument(heredoc, name);
    return heredoc.expands && STRUCTURAL_EXPANSION.test(document.text) ? [] : [document];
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
