import type { ExampleFiles, RuleExample } from '../../../core/rule.js';
import type { Product } from '../product.js';

export function nodeFile({ name }: Product, node: string, text: string): ExampleFiles {
  return { [`nodes/${node}/etc/rancher/${name}/config.yaml`]: `${text}\n` };
}

/** Two versions of one server's file. */
export function configExample(product: Product, wrong: string, right: string): RuleExample {
  return { wrong: nodeFile(product, 'server-1', wrong), right: nodeFile(product, 'server-1', right) };
}

export function firstServer(product: Product, text: string): ExampleFiles {
  return nodeFile(
    product,
    'server-1',
    `${product.needsClusterInit ? 'cluster-init: true\n' : ''}node-ip: 10.0.0.11\n${text}`,
  );
}

export function joining({ name, joinPort }: Product, host: string): string {
  return `server: https://${host}:${joinPort}\ntoken-file: /etc/rancher/${name}/token`;
}

/** A k3s-ansible inventory with some variables changed, or left out by null. */
export function inventoryFile(changes: Readonly<Record<string, string | null>>, agent = '10.0.0.21'): ExampleFiles {
  const variables = Object.entries({ k3s_version: 'v1.33.4+k3s1', api_endpoint: '10.0.0.11', ...changes }).filter(
    ([, value]) => (value as string | null) !== null,
  );
  const groups = `    server:\n      hosts:\n        10.0.0.11:\n    agent:\n      hosts:\n        ${agent}:\n`;
  return {
    'inventory.yml': `k3s_cluster:\n  children:\n${groups}  vars:\n${variables.map(([name, value]) => `    ${name}: ${value}\n`).join('')}`,
  };
}
