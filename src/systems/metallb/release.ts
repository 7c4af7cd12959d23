import { defineSubject } from '../../finding/subject.js';
import { written, type Known } from '../../source/fact.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { extensionOf, folderOf } from '../../source/paths.js';
import type { SourceFile, Span } from '../../source/source-file.js';
import { stringAt, walk, type Value } from '../../source/value.js';
import { isUnlisted } from '../kubernetes/index.js';
import type { Context } from '../system.js';
import { legacyConfigs } from './legacy.js';
import { resources } from './resources.js';

/** MetalLB's version, such as `0.14.8`. */
type Release = Known<string>;

export interface LegacyUse {
  readonly form: 'config' | 'AddressPool';
  readonly at: Span;
  /** The releases that the files around it install. */
  readonly releases: readonly Release[];
  /** The repository holds current resources too, so this may be a leftover that nobody applies. */
  readonly mayBeLeftover: boolean;
}

export const legacyUses = defineSubject<LegacyUse>('uses of legacy MetalLB forms');

const SEARCHED = new Set(['.yaml', '.yml', '.sh', '']);
/** An image, a manifest's address or a remote Kustomize base, outside a comment. */
const MENTION =
  /^[^#\n]{0,200}?metallb\/(?:(?:controller|speaker):|metallb\/|metallb[\w./-]{0,60}\?ref=)v(0\.\d+\.\d+)/dgm;
const CHART_VERSION = /^v?(0\.\d+\.\d+)$/;
/** Bitnami's chart numbers itself, and has MetalLB 0.12 at the latest before its 4.0. */
const EARLY_BITNAMI_CHART = /^[1-3]\.\d+\.\d+$/;

/** The chart that a HelmRelease, an Application, a HelmChart or a dependency list pins. */
function pinnedCharts(root: Value): Release[] {
  const found: Release[] = [];
  walk(root, (value) => {
    const chart = stringAt(value, 'chart') ?? stringAt(value, 'name');
    if (!chart || !/(^|\/)metallb$/.test(chart.value)) return;
    const pin = stringAt(value, 'version') ?? stringAt(value, 'targetRevision');
    const version = EARLY_BITNAMI_CHART.test(pin?.value ?? '') ? '0.12.1' : CHART_VERSION.exec(pin?.value ?? '')?.[1];
    if (pin && version !== undefined) found.push(written('version', version, pin));
  });
  return found;
}

function releasesIn(file: SourceFile): Release[] {
  if (!file.text.includes('metallb')) return [];
  const mentions = [...file.text.matchAll(MENTION)].map(({ 1: version = '', indices }) =>
    written('version', version, file.span(...(indices?.[1] ?? [0, 0]))),
  );
  return mentions.length > 0 ? mentions : parseYaml(file, 'kubernetes').documents.flatMap(pinnedCharts);
}

/** Finds each use of a form that MetalLB has dropped, with the releases that are installed beside it. */
export function addLegacyUses(context: Context): void {
  const { workspace } = context;
  const current = context.all(resources).some(({ kind }) => kind === 'IPAddressPool');
  const byFolder = new Map<string, Release[]>();

  function releasesBeside(path: string): Release[] {
    const folder = folderOf(path);
    const known = byFolder.get(folder);
    if (known) return known;
    const found = workspace.files
      .filter((other) => folderOf(other) === folder && SEARCHED.has(extensionOf(other)))
      .flatMap((other) => workspace.read(other) ?? [])
      .flatMap(releasesIn);
    byFolder.set(folder, found);
    return found;
  }

  for (const { at, holder } of context.all(legacyConfigs)) {
    if (current && isUnlisted(workspace, at.file.path)) continue;
    const own = pinnedCharts(holder);
    const releases = own.length > 0 ? own : releasesBeside(at.file.path);
    context.add(legacyUses, { form: 'config', at, releases, mayBeLeftover: current && own.length === 0 });
  }
  for (const { root, at } of context.all(resources).filter(({ kind }) => kind === 'AddressPool')) {
    const releases = releasesBeside(at.file.path);
    context.add(legacyUses, {
      form: 'AddressPool',
      at: stringAt(root, 'kind') ?? at,
      releases,
      mayBeLeftover: current,
    });
  }
}
