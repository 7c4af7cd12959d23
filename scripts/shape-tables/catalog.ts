import { draftOfKind, type OpenApi } from './definitions.js';
import { addRelease, git, type Kinds } from './draft.js';

/** The kinds that people write, by API group. */
export type Wanted = Readonly<Record<string, string>>;

const TRAEFIK = 'IngressRoute IngressRouteTCP IngressRouteUDP Middleware ServersTransport TLSOption TLSStore';

export const OPERATORS: Wanted = {
  'cert-manager.io': 'Certificate ClusterIssuer Issuer',
  'external-secrets.io': 'ClusterExternalSecret ClusterSecretStore ExternalSecret PushSecret SecretStore',
  'bitnami.com': 'SealedSecret',
  'gateway.networking.k8s.io': 'Gateway GatewayClass GRPCRoute HTTPRoute ReferenceGrant TCPRoute TLSRoute UDPRoute',
  'gateway.envoyproxy.io': 'BackendTrafficPolicy ClientTrafficPolicy SecurityPolicy',
  'traefik.io': TRAEFIK,
  'traefik.containo.us': TRAEFIK,
  'networking.istio.io': 'DestinationRule Gateway ServiceEntry VirtualService',
  'monitoring.coreos.com': 'AlertmanagerConfig PodMonitor Probe PrometheusRule ScrapeConfig ServiceMonitor',
  'grafana.integreatly.org': 'GrafanaDashboard GrafanaDatasource',
  'postgresql.cnpg.io': 'Backup Cluster Database Pooler ScheduledBackup',
  'barmancloud.cnpg.io': 'ObjectStore',
  'volsync.backube': 'ReplicationDestination ReplicationSource',
  'snapshot.storage.k8s.io': 'VolumeSnapshot VolumeSnapshotClass',
  'longhorn.io': 'RecurringJob',
  'velero.io': 'BackupStorageLocation Schedule',
  'upgrade.cattle.io': 'Plan',
  'externaldns.k8s.io': 'DNSEndpoint',
  'keda.sh': 'ScaledObject',
};

/** A few revisions are damaged. */
function schemaIn(text: string): OpenApi | undefined {
  try {
    return JSON.parse(text) as OpenApi;
  } catch {
    return undefined;
  }
}

/** From a clone of datreeio/CRDs-catalog. It has no tags, so every revision of a schema counts. */
export function kindsInCatalog(clone: string, wanted: Wanted): Kinds {
  const kinds: Kinds = {};
  const log = git(
    clone,
    'log',
    '--reverse',
    '--raw',
    '--no-abbrev',
    '--no-renames',
    '--format=',
    '--',
    ...Object.keys(wanted),
  );
  for (const [, blob = '', group = '', name, version = ''] of log.matchAll(/(\w+) [AM]\t(.+)\/(\w+)_(v\w+)\.json$/gm)) {
    const kind = wanted[group]?.split(/\s+/).find((each) => each.toLowerCase() === name);
    if (!kind) continue;
    const schema = schemaIn(git(clone, 'cat-file', 'blob', blob));
    if (!schema?.properties) continue;
    // Some generators leave the envelope out.
    const properties = { ...schema.properties, apiVersion: {}, kind: {}, metadata: {} };
    addRelease(kinds, { [`${group}/${version} ${kind}`]: draftOfKind({ ...schema, properties }) });
  }
  return kinds;
}
