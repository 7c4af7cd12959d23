import type { ExampleFiles } from '../core/rule.js';

/** A script that applies the examples' folder. */
export const APPLIED: ExampleFiles = { 'deploy.sh': '#!/bin/sh\nkubectl apply -f web/\n' };

export function objectText(apiVersion: string, kind: string, name: string, body = '', namespace = 'shop'): string {
  return `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n  namespace: ${namespace}\n${body}`;
}

const indented = (lines: readonly string[], width: number): string =>
  lines.map((line) => `${' '.repeat(width)}${line}\n`).join('');

/** A Deployment with these further lines in its container, and in its pod. */
export function deployment(
  container: readonly string[] = [],
  pod: readonly string[] = [],
  label = 'web',
): ExampleFiles {
  const template = `  template:\n    metadata:\n      labels:\n        app: ${label}\n    spec:\n`;
  const containers = `      containers:\n        - name: web\n          image: nginx\n${indented(container, 10)}`;
  const spec = `spec:\n  selector:\n    matchLabels:\n      app: web\n${template}${containers}${indented(pod, 6)}`;
  return { 'web/deployment.yaml': objectText('apps/v1', 'Deployment', 'web', spec) };
}

export function service(label = 'web', targetPort = '80', name = 'web'): ExampleFiles {
  const spec = `spec:\n  selector:\n    app: ${label}\n  ports:\n    - port: 80\n      targetPort: ${targetPort}\n`;
  return { 'web/service.yaml': objectText('v1', 'Service', name, spec) };
}

export function ingress(name: string, host: string, tlsHost = host, port = 80): string {
  const backend = `backend:\n              service:\n                name: ${name}\n                port:\n                  number: ${port}`;
  const rule = `    - host: ${host}\n      http:\n        paths:\n          - path: /\n            pathType: Prefix\n            ${backend}\n`;
  return objectText(
    'networking.k8s.io/v1',
    'Ingress',
    name,
    `spec:\n  tls:\n    - hosts: [${tlsHost}]\n  rules:\n${rule}`,
  );
}

export function clusterOn(release: string): ExampleFiles {
  const text = `apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\nkubernetesVersion: v${release}\n`;
  return { 'cluster.yaml': text };
}
