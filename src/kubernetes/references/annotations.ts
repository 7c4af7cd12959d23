import { memoizeByText } from '../../core/collections.js';
import { didYouMean } from '../../core/suggest.js';
import { defineCollection, defineQuery } from '../../workspace/query.js';

/** The names that well-known controllers read, by prefix. */
const KNOWN = {
  'cert-manager.io': 'cluster-issuer issuer common-name inject-ca-from',
  'kubernetes.io': 'ingress.class tls-acme',
  'external-dns.alpha.kubernetes.io': 'hostname target cloudflare-proxied',
  'nginx.ingress.kubernetes.io': `auth-url auth-signin auth-type auth-secret auth-snippet auth-response-headers backend-protocol
    configuration-snippet server-snippet force-ssl-redirect ssl-redirect ssl-passthrough proxy-body-size proxy-read-timeout
    proxy-send-timeout rewrite-target use-regex whitelist-source-range`,
  'traefik.ingress.kubernetes.io':
    'router.entrypoints router.middlewares router.tls router.tls.certresolver service.serversscheme',
  'argocd.argoproj.io': 'sync-wave sync-options compare-options hook hook-delete-policy',
  'kustomize.toolkit.fluxcd.io': 'prune substitute reconcile force',
  'reloader.stakater.com': 'auto',
  'secret.reloader.stakater.com': 'reload',
  'configmap.reloader.stakater.com': 'reload',
  'storageclass.kubernetes.io': 'is-default-class',
  'prometheus.io': 'scrape',
  'gethomepage.dev': 'enabled description',
  'hajimari.io': 'enable',
  'reflector.v1.k8s.emberstack.com':
    'reflection-allowed reflection-allowed-namespaces reflection-auto-enabled reflection-auto-namespaces',
};

/** More of the same, from add-ons. */
export const knownAnnotations = defineCollection<Readonly<Record<string, string>>>('known annotations');

/** Many more controllers have a switch of either name. */
const SWITCHES = ['enable', 'enabled'];

/** Gives the annotation that a key is a typo of. */
export const annotationSpeller = defineQuery('spelling of annotations', (db) => {
  const known = [KNOWN, ...db.get(knownAnnotations)]
    .flatMap((table) => Object.entries(table))
    .flatMap(([prefix, names]) => names.split(/\s+/).map((name) => `${prefix}/${name}`));
  return memoizeByText((key) => {
    const [prefix = '', name = ''] = key.split('/');
    const isSwitch = !SWITCHES.includes(name) && didYouMean(name, ['enabled'], 1) !== undefined;
    return didYouMean(key, known, 1) ?? (isSwitch ? `${prefix}/enabled` : undefined);
  });
});
