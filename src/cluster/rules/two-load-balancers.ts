import { defineRule } from '../../core/rule.js';
import { bundledParts } from '../add-ons.js';
import { clusters } from '../assemble.js';
import { attachedTo } from '../attachment.js';
import { findFiles } from '../../repo/documents.js';
import { defineQuery } from '../../workspace/query.js';
import { k3sServer, metallbPool } from './example.js';

/** The bundled one leaves alone a Service with a class, so the two can be meant to share the work. */
const rivals = defineQuery('clusters with two load balancers', (db) =>
  db.get(clusters).flatMap((cluster) => {
    const bundled = attachedTo(cluster, bundledParts).find(({ does }) => does === 'load-balancing');
    const [pool] = cluster.pools;
    return bundled &&
      pool &&
      findFiles(db, ({ text }) => /^[^#\n]*loadBalancerClass: *["']?\w/m.test(text)).length === 0
      ? { bundled, pool }
      : [];
  }),
);

export default defineRule({
  id: 'cluster/two-load-balancers',
  on: rivals,
  severity: 'warning',
  summary: "A cluster with a load balancer's pools has the installer's own load balancer turned off.",
  example: {
    given: metallbPool('10.0.0.240/28'),
    wrong: k3sServer('disable: [traefik]'),
    right: k3sServer('disable: [traefik, servicelb]'),
  },
  check({ bundled, pool }, report) {
    report({
      at: bundled.at,
      message: `${bundled.name} is left on beside ${pool.provider}`,
      help: `Both take every LoadBalancer Service, so its external IP keeps changing, and the nodes' own ports are taken. ${bundled.remedy}`,
      related: [{ at: pool.at, message: `a pool of ${pool.provider}` }],
      identity: pool.provider,
    });
  },
});
