import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { CONFIG_FILES } from '../engine/config/read.js';
import { ACTION, MANUAL, SCHEMAS } from '../engine/home.js';
import { isFolderOnDisk } from '../workspace/disk.js';
import { ancestorsOf } from '../core/paths.js';
import { UsageError } from '../core/usage-error.js';
import { findRoot } from './locations.js';

export const help = `Writes a GitHub workflow and a starter configuration. It overwrites nothing.

Usage:
  cluster-preflight init [FOLDER]

The workflow checks pull requests and merge queues, audits the repository weekly, and can be run by hand.`;

const WORKFLOW = `name: cluster-preflight

on:
  pull_request:
  merge_group:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read
  checks: write
  pull-requests: write
  issues: write # for the audit's tracking issue

concurrency:
  group: cluster-preflight-\${{ github.ref }}

jobs:
  preflight:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ${ACTION}
        with:
          audit-issue: true
`;

const CONFIGURATION = `# yaml-language-server: $schema=${SCHEMAS}/config.schema.json
# Every key is optional: ${MANUAL}/configuration.md
extends: recommended

# exclude: ['legacy/**']

# rules:
#   cluster/public-range: off

# ignores:
#   - rule: cluster/etcd-quorum
#     files: ['lab/**']
#     reason: two machines on purpose

# clusters:
#   prod:
#     inventory: inventory/prod
#     installer: kubespray@2.30.0
#     live: true
`;

/** Each file under the names that it may have, the usual one first. */
const FILES = [
  { names: ['.github/workflows/cluster-preflight.yml', '.github/workflows/cluster-preflight.yaml'], text: WORKFLOW },
  { names: CONFIG_FILES, text: CONFIGURATION },
] as const;

export function run(args: string[]): number {
  const [folder = '.', another] = parseArgs({ args, allowPositionals: true }).positionals;
  if (another !== undefined || !isFolderOnDisk(folder))
    throw new UsageError('init takes at most one folder, which must exist.');
  const root = findRoot([folder]);
  const entryAt = (path: string): ReturnType<typeof lstatSync> =>
    lstatSync(join(root, path), { throwIfNoEntry: false });
  for (const { names, text } of FILES) {
    const [path] = names;
    // A link could lead out of the repository.
    const obstacle = ancestorsOf(path).findLast((folder) => entryAt(folder)?.isDirectory() === false);
    if (obstacle !== undefined) throw new UsageError(`${path} cannot be written: ${obstacle} is not a folder.`);
    const existing = names.find((name) => entryAt(name));
    if (existing === undefined) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text, { flag: 'wx' });
    }
    process.stderr.write(existing === undefined ? `Wrote ${path}\n` : `Kept ${existing}, which exists\n`);
  }
  return 0;
}
