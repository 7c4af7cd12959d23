import { fragments } from '../../cluster/fragment.js';
import { findPlaceholders, placeholders } from '../../cluster/placeholders.js';
import { spanOf } from '../../finding/diagnostic.js';
import { problems } from '../../formats/problem.js';
import { parseYaml } from '../../formats/yaml/index.js';
import type { SourceFile } from '../../source/source-file.js';
import { components } from '../components/index.js';
import { isTemplate } from '../kubernetes/index.js';
import type { Context, System } from '../system.js';
import { inlineAddons } from './addons.js';
import { ownKeys, readConfig, rkeConfigs } from './config.js';
import { componentsOf } from './containers.js';
import { fragmentOf } from './fragment.js';
import { isMeantForRke, isNamedAsData, isRkeDocument, looksLikeRke } from './recognise.js';
import { COVERAGE } from './release.js';
import { rules } from './rules/index.js';

const KIND = 'rke';
/** Outside quotes and comments. Braces there read as a mapping, so a template may well parse. */
const BARE_BRACES = /^[^"'#]*(\{\{|\{%|%\{)/;
const ANY_SUBSTITUTION = /^[^"'#]*(\{\{|\{%|%\{|<%|\$[{(])|\{\{[^{}]{0,200}["']/;

function loadFile(file: SourceFile, context: Context): void {
  const parsed = parseYaml(file, 'go');
  const [first] = parsed.documents;
  // A heredoc wrapper is a fault, but leaves the document readable. RKE never looks past the first document.
  const faults = parsed.problems.filter(({ at }) => !first || spanOf(at).start <= first.end);
  const isBroken = faults.some(({ kind }) => kind !== 'heredoc');
  if (faults.length > 0 && !isNamedAsData(file)) return;
  if (isTemplate(file.text, faults.some(({ kind }) => kind === 'yaml') ? ANY_SUBSTITUTION : BARE_BRACES)) {
    if (isMeantForRke(file)) context.skipped(file.path, 'it is a template');
    return;
  }
  if (isBroken ? !isMeantForRke(file) : !first || !isRkeDocument(first, ownKeys())) return;
  context.checked(file.path, KIND);
  for (const problem of faults) context.add(problems, problem);
  if (isBroken || !first) return;

  const release = context.statedRelease('rke', file.path);
  const config = readConfig(first, parsed.documents, context.workspace, release?.version);
  context.add(rkeConfigs, config);
  context.add(fragments, fragmentOf(config, release));
  for (const component of componentsOf(config)) context.add(components, component);
  for (const placeholder of findPlaceholders(first)) context.add(placeholders, placeholder);
  const addons = inlineAddons(config);
  if (addons) context.derive(addons);
}

export const rke: System = {
  name: 'rke',
  installers: ['rke'],
  coverage: { rke: COVERAGE },
  rules,
  recognises: looksLikeRke,
  load(files, context) {
    for (const file of files) loadFile(file, context);
  },
};
