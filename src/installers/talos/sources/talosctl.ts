import { written, type Known } from '../../../core/fact.js';
import { stringValue } from '../../../core/make-value.js';
import { nameOf } from '../../../core/paths.js';
import { textOf } from '../../../core/source-file.js';
import type { Value } from '../../../core/value.js';
import { pathsOf, wordFrom, type Invocation, type Word } from '../../../formats/shell/index.js';
import { embeddedDocument } from '../../../formats/yaml/index.js';
import { invocationsOf, valuesOf } from '../../../repo/commands.js';
import { openNamed } from '../../../repo/documents.js';
import { statedRelease } from '../../../repo/scope.js';
import type { Db } from '../../../workspace/query.js';
import type { MachineRole } from '../config/generated.js';
import { patchIn, unseenPatch, type Patch } from '../config/patch.js';
import { assembleAll, isWholeConfig, type Layer, type Recipe } from '../machine.js';
import { pinFrom, tagOf } from '../releases.js';
import { hasKubernetesDocuments, patchFrom } from './generator-input.js';
import { type Project } from './project.js';

const ROLE_FLAGS = { controlplane: '--config-patch-control-plane', worker: '--config-patch-worker' };
const SWITCHES =
  /^(?:-f|--force|--insecure|-i|--dry-run|--with-(?:docs|examples|kubespan|cluster-discovery)|--persist)$/;

/** The words after `subcommand` that are no option or value of one. */
function operandsOf({ argv }: Invocation, subcommand: string): Word[] | undefined {
  const isValue = (index: number): boolean =>
    /^-[^=]+$/.test(argv[index - 1]?.text ?? '') && !SWITCHES.test(argv[index - 1]?.text ?? '');
  const words = argv.filter(({ text }, index) => index > 0 && !text.startsWith('-') && !isValue(index));
  const names = subcommand.split(' ');
  return names.every((name, index) => words[index]?.text === name) ? words.slice(names.length) : undefined;
}

function optionOf({ argv }: Invocation, ...names: readonly string[]): Known<string> | undefined {
  const word = valuesOf(argv, ...names).at(-1);
  return word?.isKnown ? written(names[0] ?? '', word.text, word.at) : undefined;
}

function fileAt(db: Db, word: Word, { cwd }: Invocation): Patch | undefined {
  const path = pathsOf(word, cwd).find((each) => db.kind(each) === 'file');
  const file = path === undefined ? undefined : openNamed(db, path);
  return file && db.get(patchIn, file);
}

function patchGiven(db: Db, word: Word, command: Invocation): Patch {
  const { at, text } = word;
  if (!/^[[{]|\s/.test(text) || text.startsWith('@'))
    return fileAt(db, text.startsWith('@') ? wordFrom(word, 1) : word, command) ?? unseenPatch(at);
  if (textOf(at) !== `'${text}'`) return unseenPatch(at);
  return db.get(patchIn, embeddedDocument({ ...stringValue(at, text), style: 'quoted' }, 'a patch'));
}

function layersOf(db: Db, command: Invocation, ...flags: readonly string[]): Layer[] {
  const place = `given with ${flags[0] ?? ''}`;
  return valuesOf(command.argv, ...flags).map((word) => ({ patch: patchGiven(db, word, command), place, at: word.at }));
}

/** Such as `"${patches[@]}"`, or a task runner's template, which may hold more options. */
function hidesOptions(command: Invocation, operands: readonly Word[], expected: number): boolean {
  return operands.length > expected || command.argv.some(({ text }) => /\[[@*]\]|\$[@*]/.test(text));
}

/** A command that patches a configuration that is in a file. */
interface Patching {
  readonly command: Invocation;
  readonly base: Word | undefined;
  readonly layers: readonly Layer[];
}

function patchingOf(db: Db, command: Invocation): Patching[] {
  const operands = operandsOf(command, 'machineconfig patch') ?? operandsOf(command, 'mc patch');
  if (operands) return [{ command, base: operands[0], layers: layersOf(db, command, '--patch', '-p') }];
  if (!command.argv.some(({ text }) => text === 'apply-config' || text === 'apply')) return [];
  const layers = layersOf(db, command, '--config-patch', '-p');
  return layers.length > 0 ? [{ command, base: valuesOf(command.argv, '--file', '-f')[0], layers }] : [];
}

function recipesOf(db: Db, command: Invocation, operands: readonly Word[]): Recipe[] {
  const { at } = command;
  const origin = command.argv[0]?.at ?? at;
  const stated = statedRelease(db, 'talos', at.file.path);
  const contract = pinFrom(optionOf(command, '--talos-version'), '--talos-version says so');
  const image = pinFrom(tagOf(optionOf(command, '--install-image')), '--install-image says so');
  const pin = image ?? contract;
  const version = (contract ?? stated)?.version;
  const valueOf = (word: Word | undefined): Value | undefined =>
    word?.isKnown && !word.text.includes('{') ? stringValue(word.at, word.text) : undefined;
  const settings = patchFrom(at, [
    [
      hasKubernetesDocuments(version) ? 'KubeClusterConfig.endpoint' : 'cluster.controlPlane.endpoint',
      valueOf(operands[1]),
    ],
    ['machine.install.disk', valueOf(valuesOf(command.argv, '--install-disk').at(-1))],
  ]);
  const forAll = layersOf(db, command, '--config-patch');
  const hasTypes = valuesOf(command.argv, '--output-types', '-t').length > 0;
  const types = optionOf(command, '--output-types', '-t')?.value ?? (hasTypes ? undefined : 'controlplane,worker');
  const common = { name: undefined, at, kubernetesVersion: optionOf(command, '--kubernetes-version') };
  const release = stated ?? (pin && { ...pin, mayBeStale: true });
  if (types === undefined) return forAll.map((layer) => ({ ...common, release, layers: [layer], isOpen: true }));
  return (Object.keys(ROLE_FLAGS) as MachineRole[])
    .filter((role) => types.includes(role))
    .map((role) => ({
      ...common,
      release,
      generated: { role, contract: version, at: origin },
      layers: [
        { patch: settings, place: 'an argument of gen config', at, isImplied: true },
        ...forAll,
        ...layersOf(db, command, ROLE_FLAGS[role]),
      ],
      isOpen: hidesOptions(command, operands, 2),
    }));
}

/** `gen config` writes a worker's file unasked. A script that goes on to use only the control plane's has no worker. */
function recipesInUse(recipes: readonly Recipe[], commands: readonly Invocation[]): readonly Recipe[] {
  const usesControlPlane = commands.some(({ argv }) => argv.some(({ text }) => text.endsWith('controlplane.yaml')));
  const mentionsWorker = commands.some(({ at }) => /worker/i.test(at.file.text.replace(/^[ \t]*#.*/gm, '')));
  return usesControlPlane && !mentionsWorker
    ? recipes.filter(({ generated }) => generated?.role !== 'worker')
    : recipes;
}

/** What scripts make with `gen config`, and what they then patch onto that or onto a committed configuration. */
export function talosctlProjects(db: Db): Project[] {
  const commands = invocationsOf(db, ['talosctl']);
  const patchings = commands.flatMap((command) => patchingOf(db, command));
  const generators = commands.flatMap((command) => {
    const operands = operandsOf(command, 'gen config');
    return operands ? [{ command, operands, recipes: recipesOf(db, command, operands) }] : [];
  });
  const generated = generators.map(({ command, operands, recipes }): Project => {
    const isNear = (other: Invocation): boolean => other.at.file.path === command.at.file.path;
    const isAlone = generators.filter((other) => isNear(other.command)).length === 1;
    const chained = recipesInUse(recipes, commands.filter(isNear)).flatMap((recipe) => {
      const output = `${recipe.generated?.role ?? ''}.yaml`;
      const next = patchings.filter(
        (each) => isAlone && isNear(each.command) && nameOf(each.base?.text ?? '') === output,
      );
      const isOpen =
        recipe.isOpen === true ||
        patchings.some(
          (each) => !/(?:controlplane|worker)\.yaml$/.test(each.base?.text ?? '') || !isNear(each.command),
        );
      if (next.length === 0) return { ...recipe, isOpen };
      return next.map(({ layers, command: { at } }) => ({
        ...recipe,
        at,
        isOpen,
        layers: [...recipe.layers, ...layers],
      }));
    });
    const machines = assembleAll(db, chained);
    const name = operands[0]?.isKnown && !operands[0].text.includes('{') ? operands[0].text : undefined;
    return {
      at: command.at,
      name,
      release: machines.find(({ release }) => release)?.release,
      machines,
      listsEveryNode: false,
    };
  });
  const used = new Set(generated.flatMap(({ machines }) => machines).flatMap(({ layers }) => layers));
  const patched = patchings
    .filter(({ layers }) => !layers.some((layer) => used.has(layer)))
    .map(({ command, base, layers }): Project => {
      const { at } = command;
      const release = statedRelease(db, 'talos', at.file.path);
      const patch = base && fileAt(db, base, command);
      const stacks =
        patch && isWholeConfig(patch)
          ? [[{ patch, place: 'the machine configuration', at }, ...layers]]
          : layers.map((layer) => [layer]);
      const machines = assembleAll(
        db,
        stacks.map((stack) => ({ name: undefined, at, release, layers: stack })),
      );
      return { at, name: undefined, release, machines, listsEveryNode: false, isLoose: true };
    });
  return [...generated, ...patched];
}
