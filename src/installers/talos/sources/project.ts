import type { SourceFile, Span } from '../../../core/source-file.js';
import type { Value } from '../../../core/value.js';
import { problems } from '../../../formats/problem.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { listChecked } from '../../../repo/listing.js';
import type { Db } from '../../../workspace/query.js';
import type { Patch } from '../config/patch.js';
import type { Machine } from '../machine.js';
import type { Pin } from '../releases.js';
import type { Shape } from '../shapes.js';

/** The file of a tool that makes machine configurations. */
export interface ToolFile {
  readonly tool: 'talhelper' | 'TOPF';
  readonly root: Value;
  readonly shape: Shape;
  /** Each needs one of its keys. */
  readonly required: readonly (readonly string[])[];
  readonly requiredOfNodes: readonly (readonly string[])[];
}

/** The machines of one cluster. */
export interface Project {
  readonly at: Span;
  readonly name: string | undefined;
  readonly release: Pin | undefined;
  readonly machines: readonly Machine[];
  readonly toolFile?: ToolFile;
  /** Its machines are its nodes, and all of them. */
  readonly listsEveryNode: boolean;
  /** Patches that it names, whether or not a machine gets them. */
  readonly namedPatches?: readonly Patch[];
  /** Nothing says which cluster its machines belong to. */
  readonly isLoose?: boolean;
  /** Files other than its patches that have a say in it. */
  readonly files?: readonly string[];
}

/** The first document of a tool's own file, if it can be read. */
export function rootOf(db: Db, file: SourceFile): Value | undefined {
  const parsed = parseYaml(file, 'go');
  for (const problem of parsed.problems) db.note(problems, problem);
  listChecked(db, file.path, 'talos');
  const root = parsed.documents.find(({ kind }) => kind !== 'null');
  return root?.kind === 'map' ? root : undefined;
}
