import { inventoryFromDocument, withRunTime, type Inventory } from '../../ansible/index.js';
import { SourceFile, type Span } from '../../core/source-file.js';
import { entriesAt, stringAt, type MapValue, type Value } from '../../core/value.js';
import type { Manifest } from '../../kubernetes/index.js';
import { statedRelease } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { wrapKubespray, type WrappedCluster } from '../kubespray/index.js';
import { HOSTS_KEY, type KubeanCluster, type Operation } from './model.js';
import { currentOperation, deploys } from './operations.js';
import { groupSections, sharedAddresses } from './variables.js';

/** What the repository holds of one cluster. */
export interface Parts {
  /** Its Cluster resource or, without one, a ConfigMap. */
  readonly owner: Manifest;
  readonly hosts: Inventory | undefined;
  readonly variables: Value | undefined;
  readonly configMaps: readonly Manifest[];
  readonly operations: readonly Operation[];
}

/** With it, the variables are still checked. */
function inventoryWithoutHosts(at: Span): Inventory {
  const derivation = { kind: 'embedded', name: HOSTS_KEY, trace: () => ({ span: at, exact: false }) } as const;
  return inventoryFromDocument(new SourceFile(at.file.path, '', { derivation }), HOSTS_KEY);
}

function releaseOf(db: Db, path: string, operation: Operation | undefined): WrappedCluster['release'] {
  const stated = statedRelease(db, 'kubean', path);
  if (stated) return { ...stated, tag: stated.version };
  if (operation?.tag === undefined) return undefined;
  const { tag, resource } = operation;
  return {
    tag,
    evidence: `an operation runs the image spray-job:${tag}`,
    at: stringAt(resource.root, 'spec', 'image'),
  };
}

function without(variables: MapValue, isLeftOut: (name: string) => boolean): MapValue {
  return { ...variables, entries: new Map([...variables.entries].filter(([name]) => !isLeftOut(name))) };
}

/** The cluster as the job would hand it to Kubespray. */
export function clusterOf(db: Db, { owner, hosts, variables, configMaps, operations }: Parts): KubeanCluster {
  const { at, name } = owner;
  const current = currentOperation(operations);
  const passed = current && deploys(current) ? current.main.extraArguments : undefined;
  // kubean's own rules report these, and nothing should follow from them.
  const [addresses, sections] = [sharedAddresses(variables, hosts), groupSections(variables)];
  const isReported = (key: string): boolean =>
    [...addresses, ...sections].some((entry) => entry === entriesAt(variables).get(key));
  const fromConfigMap = variables?.kind === 'map' ? [without(variables, isReported)] : [];
  const areKnown =
    (variables?.kind === 'map' || variables?.kind === 'null') && sections.length === 0 && passed?.complete !== false;

  const written = hosts ?? inventoryWithoutHosts(at);
  const release = releaseOf(db, at.file.path, current ?? operations.find(({ tag }) => tag === 'latest'));
  const kubespray = wrapKubespray(db, {
    inventory: areKnown ? written : withRunTime(written, { extraVarsHidden: true }),
    extraVars: [...fromConfigMap, ...(passed?.variables ?? [])],
    release,
    installer: 'kubean',
    name,
    path: at.file.path,
    at,
    files: [owner, ...configMaps, ...operations.map(({ resource }) => resource)].map(
      (manifest) => manifest.at.file.path,
    ),
  });
  const claim = { inventory: written, asInstallerSeesIt: kubespray.inventory };
  return { hosts, variables, kubespray, claim, tag: release?.tag };
}
