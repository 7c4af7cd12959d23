// The library's whole public surface. Everything here is promised for good.

export { check } from './engine/check.js';
export type { CheckOptions } from './engine/options.js';
export type {
  ClusterSummary,
  ConfigurationChange,
  Counts,
  FailedRule,
  PlanEntry,
  Report,
  SuppressedFinding,
  VariableChange,
} from './engine/report.js';
export type { Edit, Excerpt, Finding, Fix, Range, RelatedPlace, Severity } from './core/finding.js';
export { applyFixes, type FixOptions, type FixResult } from './engine/apply-fixes.js';
export { formatReport, type Format, type FormatOptions } from './report/index.js';
export { loadInventory, type LoadInventoryOptions } from './ansible/load.js';
export { resolveVariable } from './ansible/templating/index.js';
export type { Difference, Drift, FleetCluster, FleetInventory, FleetSummary } from './engine/fleet/summary.js';
export { UsageError } from './core/usage-error.js';

export {
  defineConfig,
  type ClusterConfig,
  type Config,
  type IgnoreConfig,
  type PolicyConfig,
} from './engine/config/config.js';
export { memoryWorkspace, type MemoryEntry } from './workspace/overlay.js';
export type { Workspace } from './workspace/workspace.js';

export { defineRule, type Reporter, type Rule } from './core/rule.js';
export type { Diagnostic, FixProposal, Located } from './core/diagnostic.js';
export type { Change, Subject } from './core/subject.js';
export { changes, clusters, fleet, inventories, type Fleet } from './engine/public-subjects.js';

export type { Definition, Group, Host, Inventory, Layer } from './ansible/inventory.js';
export type { AddressRange, Cidr } from './core/addresses.js';
export type { Cluster, ClusterNode, Member, Network, Pool, Release, Role, RoleGroup } from './cluster/cluster.js';
export type { Fact, Known, Unknown } from './core/fact.js';
export type { Position, SourceFile, Span } from './core/source-file.js';
export type { Value } from './core/value.js';
