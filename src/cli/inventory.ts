import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { detailsOf, type Group, type Host, type Inventory } from '../ansible/index.js';
import { formatHost, formatList, graphLines } from '../ansible/listing.js';
import { inventoryFor } from '../ansible/load.js';
import { refusals } from '../ansible/reading/notes.js';
import { UsageError } from '../core/usage-error.js';
import { suggestion } from '../engine/config/mistake.js';
import { RuleFailures } from '../engine/rule-failures.js';
import { builtInRules } from '../engine/rule-list.js';
import { runRules } from '../engine/run-rules.js';
import { problems } from '../formats/problem.js';
import { formatFindings } from '../report/index.js';
import { Database } from '../workspace/database.js';
import { diskWorkspace } from '../workspace/disk.js';
import { memoryWorkspace } from '../workspace/overlay.js';
import { findRoot, fromRoot } from './locations.js';
import { wantsColour } from './terminal.js';

export const help = `Prints an inventory as ansible-inventory does, without Ansible. Values are shown as they are, secrets included.

Usage:
  cluster-preflight inventory [SOURCE...] --list
  cluster-preflight inventory [SOURCE...] --graph [GROUP]
  cluster-preflight inventory [SOURCE...] --host NAME

A source is a file, a folder, or host names with commas. With none, ansible.cfg in the current folder gives the source.

Options:
  -i, --inventory SOURCE     Another way to give a source; repeatable
  -e, --extra-vars @FILE     Variables that override all others; repeatable
  --playbook-dir FOLDER      Read group_vars and host_vars from here, instead of the current folder
  --export                   Keep variables on their groups

Examples:
  cluster-preflight inventory inventory/prod --list
  cluster-preflight inventory -i common.ini -i prod.ini --graph kube_node
  cluster-preflight inventory inventory/prod --host node1

Exit codes: 0 printed, 1 Ansible would reject the inventory, 2 the command could not run.`;

const LINES_PER_WRITE = 10_000;

function insideOrNothing(root: string, path: string | undefined): string | undefined {
  try {
    return path === undefined ? undefined : fromRoot(root, path);
  } catch {
    return undefined;
  }
}

function extraVarsFile(argument: string): string {
  if (argument.startsWith('@')) return argument.slice(1);
  throw new UsageError('--extra-vars takes a file, written as @FILE.');
}

/** Why Ansible would reject an inventory, as findings. */
export function formatRejection(inventory: Inventory): string {
  const { notes } = detailsOf(inventory);
  const db = new Database(memoryWorkspace({})).set(problems, notes.problems).set(refusals, notes.refusals);
  const failures = new RuleFailures();
  const findings = runRules(
    builtInRules.filter(({ on }) => on === problems || on === refusals),
    db,
    (_, reported) => reported,
    failures,
  ).map(({ finding }) => finding);
  const [failed] = failures.all;
  if (failed) throw new Error(`the rule ${failed.rule} failed (${failed.error})`);
  return `${formatFindings(findings, { colour: wantsColour(process.stderr) }).trimEnd()}\n`;
}

function groupOf({ groups }: Inventory, name: string): Group {
  const group = groups.get(name);
  if (!group) throw new UsageError(`The inventory has no group "${name}".${suggestion(name, groups.keys())}`);
  return group;
}

/** As in Ansible, a group of one host will do. */
function hostOf(inventory: Inventory, name: string): Host {
  const [only, ...others] = inventory.hostsOf(name);
  const host = inventory.hosts.get(name) ?? (others.length === 0 ? only : undefined);
  if (!host) throw new UsageError(`The inventory has no host "${name}".${suggestion(name, inventory.hosts.keys())}`);
  return host;
}

function printLines(lines: Iterable<string>): void {
  let batch: string[] = [];
  for (const line of lines) {
    if (batch.push(`${line}\n`) < LINES_PER_WRITE) continue;
    process.stdout.write(batch.join(''));
    batch = [];
  }
  process.stdout.write(batch.join(''));
}

export function run(args: string[]): number {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      inventory: { type: 'string', short: 'i', multiple: true, default: [] },
      'extra-vars': { type: 'string', short: 'e', multiple: true, default: [] },
      'playbook-dir': { type: 'string' },
      export: { type: 'boolean' },
      list: { type: 'boolean' },
      graph: { type: 'boolean' },
      host: { type: 'string' },
    },
  });
  if ([values.list, values.graph, values.host].filter((action) => action !== undefined).length !== 1)
    throw new UsageError('Give one of --list, --graph and --host NAME.');

  const last = positionals.at(-1) ?? '';
  const followsGraph = values.graph && args.at(args.indexOf('--graph') + 1) === last;
  const namesGroup = followsGraph && (values.inventory.length > 0 || !(existsSync(last) || /[,/]/.test(last)));
  const sources = [...values.inventory, ...(namesGroup ? positionals.slice(0, -1) : positionals)];
  const isHostList = (source: string): boolean => source.includes(',') && !existsSync(source);
  // Ansible reads these from the current folder, so outside git the root must hold it.
  const here = ['ansible.cfg', 'group_vars', 'host_vars'].some((name) => existsSync(name)) ? ['.'] : [];
  const root = findRoot([...sources.filter((source) => !isHostList(source)), ...here]);
  const inventory = inventoryFor(diskWorkspace(root), {
    sources: sources.map((source) => (isHostList(source) ? source : fromRoot(root, source))),
    extraVars: values['extra-vars'].map((argument) => fromRoot(root, extraVarsFile(argument))),
    graphOnly: values.graph,
    exported: values.export,
    workingFolder: insideOrNothing(root, '.'),
    config: insideOrNothing(root, process.env.ANSIBLE_CONFIG),
    playbookFolder: values['playbook-dir'] === undefined ? undefined : fromRoot(root, values['playbook-dir']),
  });

  const { notes, ingredients } = detailsOf(inventory);
  if (inventory.rejected) {
    process.stderr.write(formatRejection(inventory));
    return 1;
  }
  for (const [path, reason] of notes.unseen) process.stderr.write(`Left out ${JSON.stringify(path)}: ${reason}.\n`);
  const exported = ingredients.settings.exportsGroups;
  if (values.graph) printLines(graphLines(groupOf(inventory, namesGroup ? last : 'all')));
  else if (values.host === undefined) printLines([formatList(inventory, exported)]);
  else printLines([formatHost(inventory, hostOf(inventory, values.host), exported)]);
  return 0;
}
