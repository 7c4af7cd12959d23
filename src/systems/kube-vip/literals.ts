import { fragments } from '../../cluster/fragment.js';
import { textAt } from '../../formats/jinja/index.js';
import { parseYaml } from '../../formats/yaml/index.js';
import type { SourceFile, Span } from '../../source/source-file.js';
import { withUnknowns } from '../../source/unknowns.js';
import { fromPlain, itemsAt, stringAt, valueAt, type Entry, type StringValue, type Value } from '../../source/value.js';
import { commandsIn, isScript } from '../shell/index.js';
import type { Context } from '../system.js';
import { CONFIG_MAP_NAME } from './config-maps.js';
import { addKubeVipPools } from './provider-config.js';

const KUSTOMIZATION = /(^|\/)kustomization\.ya?ml$/;
const CREATES = /^\s*(sudo )?(k3s )?kubectl\b[^|]{0,200}\bcreate (configmap|cm)\b[^|]*\skubevip\s/;
const LITERAL = /(?<=--from-literal[ =])(?:[^\s"']|"[^"]*"|'[^']*')+/g;

export function mayGenerateConfigMap(file: SourceFile): boolean {
  if (!file.text.includes(CONFIG_MAP_NAME)) return false;
  return KUSTOMIZATION.test(file.path) || (file.text.includes('--from-literal') && isScript(file));
}

/** A literal is split at its first equals sign, and its value loses its quotes. */
function entryOf(literal: StringValue): [string, Entry][] {
  const [, name, , value = ''] = /^([\w.-]+)=(["']?)(.*)\2$/s.exec(literal.value) ?? [];
  return name === undefined
    ? []
    : [[name, { key: textAt(literal, name), value: withUnknowns(textAt(literal, value)) }]];
}

function addConfigMap(at: Span, literals: readonly Value[], partial: boolean, context: Context): void {
  const entries = new Map(literals.flatMap((item) => (item.kind === 'string' ? entryOf(item) : [])));
  const pools = addKubeVipPools(context, { at, entries, partial: partial || entries.size < literals.length });
  context.add(fragments, { path: at.file.path, at, pools });
  context.checked(at.file.path, 'kube-vip');
}

function loadCommands(script: SourceFile, context: Context): void {
  for (const command of commandsIn(script, CREATES)) {
    const literals = [...command.text.matchAll(LITERAL)].map(({ 0: word, index }) =>
      fromPlain(word.replace(/["']/g, ''), command.span(index, index + word.length)),
    );
    if (literals[0]) addConfigMap(literals[0], literals, /--from-(env-)?file/.test(command.text), context);
  }
}

function loadKustomization(file: SourceFile, context: Context): void {
  for (const generator of itemsAt(parseYaml(file, 'kubernetes').documents[0], 'configMapGenerator')) {
    const name = stringAt(generator, 'name');
    const partial = ['behavior', 'envs', 'files'].some((key) => valueAt(generator, key));
    if (name?.value === CONFIG_MAP_NAME) addConfigMap(name, itemsAt(generator, 'literals'), partial, context);
  }
}

/** Reads the provider's ConfigMap where a kustomization or `kubectl create` makes it from literals. */
export function loadGenerated(file: SourceFile, context: Context): void {
  (isScript(file) ? loadCommands : loadKustomization)(file, context);
}
