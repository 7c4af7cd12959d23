import { nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { heredocsIn, type Heredoc } from '../../formats/heredocs.js';
import { supply } from '../../workspace/query.js';
import { containers } from '../documents.js';
import { appliedByScripts, links } from '../links.js';
import type { System } from '../system.js';
import { isCloudConfig, writtenFiles } from './cloud-init.js';
import { heredocDocument } from './expansion.js';

export { commandsIn } from './commands.js';

const SCRIPT_NAME = /\.(?:ba|z)?sh$/;
const SHEBANG = /^#![^\n]{0,100}\b(?:ba|da|k|z)?sh\b/;
const LONGEST_COMMAND = 1000;
const WRITES_YAML = /(?:(?<!>)>|\btee)\s*["']?([^\s"'<>|;&]+\.ya?ml)\b/;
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
function yamlName({ command }: Heredoc, appendedTo: ReadonlySet<string>): string | undefined {
  if (command.length > LONGEST_COMMAND || FILTERED.test(command)) return undefined;
  const target = WRITES_YAML.exec(command)?.[1];
  if (target === undefined) return APPLIES.test(command) ? 'manifest.yaml' : undefined;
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
  return heredocsIn(script.text).flatMap((heredoc) => {
    const name = heredoc.end > heredoc.bodyEnd ? yamlName(heredoc, appendedTo) : undefined;
    if (name === undefined || edits.includes(nameOf(name))) return [];
    const document = heredocDocument(script, heredoc, name);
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
