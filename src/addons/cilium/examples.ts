import type { ExampleFiles } from '../../core/rule.js';
import { chartAt } from '../../kubernetes/helm/examples.js';

export { valuesWith } from '../../kubernetes/helm/examples.js';

export const CHART = chartAt('cilium', '1.18.2');

export function pool(name: string, ...spec: readonly string[]): string {
  return `apiVersion: cilium.io/v2\nkind: CiliumLoadBalancerIPPool\nmetadata:\n  name: ${name}\nspec:\n  ${spec.join('\n  ')}\n`;
}

export function service(name: string, address: string): string {
  const metadata = `  name: ${name}\n  annotations:\n    lbipam.cilium.io/ips: ${address}\n`;
  return `apiVersion: v1\nkind: Service\nmetadata:\n${metadata}spec:\n  type: LoadBalancer\n  ports:\n    - port: 80\n`;
}

export const APPLIED: ExampleFiles = { 'lb/kustomization.yaml': 'resources:\n  - objects.yaml\n' };

export const objects = (...texts: readonly string[]): ExampleFiles => ({ 'lb/objects.yaml': texts.join('---\n') });
