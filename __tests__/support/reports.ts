import type { ClusterSummary, PlanEntry, Report } from '../../src/engine/report.js';
import type { Edit, Finding } from '../../src/core/finding.js';

export function edit(line: number, column: number, endLine: number, endColumn: number, text: string): Edit {
  return { file: 'prod/hosts.yml', line, column, endLine, endColumn, text };
}

/** A missing colon on line 12, unless `changes` say otherwise. */
export function finding(changes: Partial<Finding> = {}): Finding {
  return {
    rule: 'syntax/yaml',
    severity: 'error',
    message: '"db3" has no colon after it',
    help: 'Ansible would skip this whole inventory.',
    file: 'prod/hosts.yml',
    line: 12,
    column: 5,
    endLine: 12,
    endColumn: 8,
    related: [],
    fix: { safe: true, edits: [edit(12, 8, 12, 8, ':')] },
    excerpt: { line: 11, lines: ['    db2:', '    db3'] },
    fingerprint: 'f00d',
    ...changes,
  };
}

export function cluster(changes: Partial<ClusterSummary> = {}): ClusterSummary {
  return {
    name: 'prod',
    path: 'prod/hosts.yml',
    installer: 'kubespray',
    version: '2.30.0',
    evidence: { description: 'requirements.yml pins it', file: 'requirements.yml', line: 3 },
    kubernetesVersion: '1.33.5',
    live: false,
    nodes: { 'control-plane': ['cp1'], etcd: ['cp1'], worker: ['db2', 'db3'] },
    network: {
      plugin: 'calico',
      apiEndpoint: null,
      pods: ['10.233.64.0/18'],
      services: ['10.233.0.0/18'],
      nodes: [],
      pools: [],
    },
    ...changes,
  };
}

export function planEntry(changes: Partial<PlanEntry> = {}): PlanEntry {
  const hosts = { added: [], removed: [], readdressed: [], moved: [] };
  return { name: 'prod', path: 'prod/hosts.yml', kind: 'cluster', status: 'changed', hosts, variables: [], ...changes };
}

export function report(changes: Partial<Report> = {}): Report {
  return {
    version: 1,
    findings: [],
    files: { checked: [{ file: 'prod/hosts.yml', kind: 'inventory' }], skipped: [] },
    clusters: [],
    suppressed: [],
    changes: [],
    existing: { errors: 0, warnings: 0, notices: 0 },
    ...changes,
  };
}

/** A report with every optional part, and `text` wherever the repository can put text. */
export function reportQuoting(text: string): Report {
  const lines = { line: 11, lines: [text, `    db3 ${text}`] };
  const quoted = finding({
    message: `${text} and "${text}"`,
    help: text,
    file: 'prod/hosts.yml',
    related: [{ file: text, line: 1, message: text }],
    excerpt: lines,
    rendered: lines,
    url: 'https://docs.example/rules#yaml',
  });
  const silenced = [{ ...quoted, reason: text }];
  const network = {
    plugin: text,
    apiEndpoint: text,
    pods: [text],
    services: [text],
    nodes: [text],
    pools: [{ name: text, addresses: [text] }],
  };
  return report({
    findings: [quoted, { ...quoted, file: text, severity: 'notice' }],
    files: { checked: [{ file: text, kind: 'inventory' }], skipped: [{ file: text, reason: text }] },
    clusters: [
      cluster({
        name: text,
        path: text,
        version: text,
        evidence: { description: text },
        nodes: { 'control-plane': [text], etcd: [text], worker: [text] },
        network,
      }),
    ],
    suppressed: silenced,
    changes: [
      planEntry({
        name: text,
        hosts: {
          added: [text],
          removed: [text],
          readdressed: [{ host: text, before: text, after: text }],
          moved: [{ host: text, before: [text], after: [] }],
        },
        variables: [{ name: text, before: text, after: null, hosts: [text] }],
      }),
    ],
    configuration: { changed: true, silenced },
  });
}
