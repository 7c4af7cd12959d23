import { isTemplated } from '../../../../ansible/templating/index.js';
import { replace } from '../../../../core/fix.js';
import { textOf } from '../../../../core/source-file.js';
import { kindOf, quote } from '../../../../core/wording.js';
import { isEmpty, type Value } from '../../../../core/value.js';
import type { Command } from '../../wrappers.js';
import type { KubesprayCluster } from '../../model.js';
import type { Build } from '../../release/tables.js';
import { withVariables } from '../example.js';
import { commandsFor } from './command-lines.js';
import { defineAssertion, type Failure } from './failure.js';
import { AZURE, switchedOn, type Feature } from './features.js';
import { stopsWith } from './wording.js';
import { writtenSettings } from './written.js';

const MEANT_AS_TRUE = /^(?:true|yes|on|1)$/i;
const MEANT_AS_FALSE = /^(?:false|no|off|0)$/i;
const SPELLING = 'Write True or False without quotes; in an INI inventory the capital is needed, and with -e, JSON.';
const ASSERTION = 'Kubespray stops at "Stop if known booleans are set as strings".';

/** Booleans whose type only one role asserts. */
const STRICT_IN_ROLE: ReadonlyMap<string, Feature> = new Map([
  ['azure_csi_use_instance_metadata', switchedOn('azure_csi_enabled')],
  ['azure_exclude_master_from_standard_lb', AZURE],
  ['azure_disable_outbound_snat', AZURE],
  ['azure_use_instance_metadata', AZURE],
]);

/** True and False are booleans in YAML and in INI alike, but nothing is after `-e name=`. */
function retyping(value: Value): Failure['fix'] {
  const text = value.kind === 'string' || value.kind === 'number' ? String(value.value) : '';
  const meant = MEANT_AS_TRUE.test(text) ? 'True' : MEANT_AS_FALSE.test(text) && 'False';
  return meant && value.file.derivation?.name !== 'extraArgs' ? replace(value, meant, 'unsafe') : undefined;
}

function* inVariables(cluster: KubesprayCluster): Generator<Failure> {
  for (const { definition, fact } of writtenSettings(cluster)) {
    const { name, value } = fact;
    if (value.kind === 'boolean' || isTemplated(definition.value)) continue;
    const isStrict = (build: Build): boolean => build.lists('strictBooleans', name);
    const message = `${name} is ${value.kind === 'string' ? `the text ${quote(value.value)}` : kindOf(value)}, not a boolean`;
    const common = { causes: [fact], message, fix: retyping(value), at: isEmpty(value) ? definition : fact };
    if (cluster.release.every(isStrict))
      yield { ...common, fails: isStrict, isSkippable: true, help: `${ASSERTION} ${SPELLING}` };
    else if (STRICT_IN_ROLE.get(name)?.(cluster))
      yield { ...common, fails: (build) => build.reads(name), help: `${stopsWith(`${name} is a bool`)} ${SPELLING}` };
    else if (value.kind === 'string' && MEANT_AS_FALSE.test(value.value))
      yield {
        ...common,
        fails: (build) => build.lists('switches', name),
        isDoubtful: true,
        help: `Kubespray tests it without "| bool", so any non-empty string turns it on. ${SPELLING}`,
      };
  }
}

/** Up to 2.27 the assertion is part of an install, and tags can leave it out. */
function isWholeInstall({ playbook = '', argv }: Command): boolean {
  const mayHaveTags = argv.some(({ text }) =>
    /^(?:-t|--tags|--skip-tags|--tags=.*|--skip-tags=.*|\$[{(]?[\w@]+[})]?)$/.test(text),
  );
  return /^(?:cluster|scale|upgrade_cluster)$/.test(playbook) && !mayHaveTags;
}

function* inCommands(cluster: KubesprayCluster): Generator<Failure> {
  for (const command of commandsFor(cluster))
    for (const { name, at } of command.variables.map(({ name: at }) => ({ name: textOf(at), at })))
      yield {
        causes: [],
        at,
        fails: (build) =>
          build.lists('strictBooleans', name) && (build.does('always-checks-plugin') || isWholeInstall(command)),
        isSkippable: true,
        isDoubtful: true,
        message: `${name} is passed as name=value, which makes it text, not a boolean`,
        help: `${ASSERTION} Pass it as JSON: -e '{"${name}": true}'.`,
      };
}

export default defineAssertion({
  id: 'kubespray/string-boolean',
  summary: 'A variable that Kubespray needs as a boolean is not a string.',
  supersedes: ['kubespray/invalid-value', 'ansible/string-boolean'],
  example: withVariables('helm_enabled: "true"', 'helm_enabled: true'),
  failures: (cluster) => [...inVariables(cluster), ...inCommands(cluster)],
});
