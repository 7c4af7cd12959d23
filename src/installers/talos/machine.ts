import { memoize } from '../../core/collections.js';
import type { Known } from '../../core/fact.js';
import { LIMITS } from '../../core/limits.js';
import type { Span } from '../../core/source-file.js';
import { walk } from '../../core/value.js';
import { compareMinors } from '../../core/version.js';
import { problems } from '../../formats/problem.js';
import type { Db } from '../../workspace/query.js';
import { applyDocument, applyPatch, type Failure } from './config/apply.js';
import { textsOf, type Config } from './config/config.js';
import { generatedConfig, type MachineRole } from './config/generated.js';
import { documentsOf, isLegible, operationsOf, type Patch } from './config/patch.js';
import { pinFrom, tagOf, TALOS, type Pin } from './releases.js';

export interface Layer {
  readonly patch: Patch;
  /** What it is to this machine, such as "a patch for every node". */
  readonly place: string;
  /** It stands for keys of a tool, and nobody wrote it as a patch. */
  readonly isImplied?: boolean;
  /** Where it is given to this machine. */
  readonly at: Span;
}

/** How one machine's configuration is made. */
export interface Recipe {
  readonly name: string | undefined;
  readonly at: Span;
  /** The address at which talosctl reaches it. */
  readonly connection?: Known<string>;
  readonly release: Pin | undefined;
  readonly kubernetesVersion?: Known<string>;
  /** The generator's output that the layers are applied to. Without it, the first layer is the base. */
  readonly generated?: { readonly role: MachineRole; readonly contract: string | undefined; readonly at: Span };
  readonly layers: readonly Layer[];
  /** Patches that are not among the layers may follow. */
  readonly isOpen?: boolean;
}

/** A node, a role or a lone patch, with its effective configuration. */
export interface Machine extends Recipe {
  readonly role: MachineRole | undefined;
  readonly config: Config;
  /** The configuration before each layer. */
  readonly history: readonly Config[];
  /** The first patch that fails on a base that is known. */
  readonly failure: (Failure & { readonly layer: Layer }) | undefined;
  /** All that goes into it was read, so what it lacks is missing. */
  readonly isWhole: boolean;
  /** No item or section of it is cut short by a typo or a template. */
  readonly isLegible: boolean;
}

const ROLE_OF_TYPE = new Map<string, MachineRole>([
  ['controlplane', 'controlplane'],
  ['init', 'controlplane'],
  ['worker', 'worker'],
  ['join', 'worker'],
]);

/** Keys that a generator writes or not, by its own release and options. */
const SOMETIMES_GENERATED = /^(?:registries|certSANs|extraKernelArgs|kubespan|cni|bootloader|interfaces|nodeLabels)$/;

export function isWholeConfig(patch: Patch): boolean {
  const config = operationsOf(patch) ? [] : documentsOf(patch);
  const has = (key: string): boolean => config.some(({ entries }) => entries.has(key));
  return has('version') && has('cluster') && textsOf(config, 'machine.type').length > 0 && config.some(hasIdentity);
}

function hasIdentity({ entries }: Config[number]): boolean {
  const machine = entries.get('machine')?.value;
  return machine?.kind === 'map' && machine.entries.has('ca');
}

/** What a patch writes, with no base to apply it to. */
function alone(patch: Patch): Config {
  return documentsOf(patch).reduce<Config>((config, document) => applyDocument(config, document).config, []);
}

function imagePin(config: Config): Pin | undefined {
  const [image] = textsOf(config, 'machine.install.image', 'UnattendedInstallConfig.installer.image');
  const pin = pinFrom(tagOf(image), "the installer image's tag says so");
  return pin && { ...pin, mayBeStale: true };
}

function assemble(recipe: Recipe): Machine {
  const { generated, layers } = recipe;
  let config = generated ? generatedConfig(generated.role, generated.contract, generated.at) : [];
  let isKnown = generated !== undefined || (layers[0] !== undefined && isWholeConfig(layers[0].patch));
  const isExact =
    !generated || (generated.contract !== undefined && compareMinors(generated.contract, TALOS.newest) <= 0);
  let failure: Machine['failure'];
  const history: Config[] = [];
  for (const layer of layers) {
    const { patch } = layer;
    history.push(config);
    // The branches of a template would contradict each other.
    const applied = !patch.isComplete
      ? { config }
      : config.length > 0
        ? applyPatch(config, patch)
        : { config: alone(patch) };
    const fault = applied.failure;
    const isDoubtful =
      fault?.cause !== 'several-documents' && generated && (!isExact || SOMETIMES_GENERATED.test(fault?.step ?? ''));
    isKnown &&= patch.isComplete && isLegible(patch);
    if (fault && isKnown && !isDoubtful && fault.cause !== 'unknown') failure = { ...fault, layer };
    isKnown &&= !fault;
    ({ config } = applied);
  }
  const isPiecemeal = !generated && layers[0] !== undefined && operationsOf(layers[0].patch) !== undefined;
  return {
    ...recipe,
    name: recipe.name ?? textsOf(config, 'machine.network.hostname', 'HostnameConfig.hostname')[0]?.value,
    release: recipe.release ?? imagePin(config),
    role: ROLE_OF_TYPE.get(textsOf(config, 'machine.type')[0]?.value ?? '') ?? generated?.role,
    config,
    history,
    failure,
    isWhole: isKnown && !recipe.isOpen,
    isLegible: !isPiecemeal && layers.every(({ patch }) => isLegible(patch)),
  };
}

/** What each machine and each patch costs beside its own values. */
const OVERHEAD = { machine: 100, patch: 20 };

const sizeOf = memoize((patch: Patch): number => {
  let size = OVERHEAD.patch;
  for (const root of patch.roots) walk(root, () => (size += 1));
  return size;
});

/** None if they are more than can be merged in good time, which is a problem at the first that is too many. */
export function assembleAll(db: Db, recipes: readonly Recipe[]): Machine[] {
  let total = 0;
  for (const { at, layers } of recipes) {
    const size = layers.reduce((sum, { patch }) => sum + sizeOf(patch), OVERHEAD.machine);
    total += size;
    if (size <= LIMITS.machineValues && total <= LIMITS.clusterMachineValues) continue;
    const [whose, limit] =
      size > LIMITS.machineValues
        ? ['one machine', LIMITS.machineValues]
        : ['all machines', LIMITS.clusterMachineValues];
    db.note(problems, {
      kind: 'limit',
      at,
      message: `The Talos patches of ${whose} have more than the limit of ${limit} values`,
      help: 'They were not merged, so no node was checked. Split the file, or exclude it in .cluster-preflight.yml.',
    });
    return [];
  }
  return recipes.map(assemble);
}

/** Whether the generator wrote it, and no file. */
export function isGenerated({ generated }: Machine, { file, start, end }: Span): boolean {
  return generated?.at.file === file && generated.at.start === start && generated.at.end === end;
}
