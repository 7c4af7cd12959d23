import { memoize } from '../../core/collections.js';
import { childOf } from '../../core/paths.js';
import { ANY, parseConfiguration, type Variable } from '../../formats/hcl/index.js';
import type { Db } from '../../workspace/query.js';

/** The `.tf` files of one folder. */
export interface Module {
  readonly folder: string;
  readonly variables: ReadonlyMap<string, Variable>;
  /** False where a file that we cannot read, or that is generated, may declare more. */
  readonly complete: boolean;
  /** Written for Terraform 0.11, whose variables files have another syntax and other conversions. */
  readonly isLegacy: boolean;
}

export const CONFIGURATION_FILE = /\.(tf|tofu)$/;
const MAY_DECLARE_MORE = /\.(tf|tofu)\.\w+$|^terragrunt\.hcl$|\.tm\.hcl$|\.tftpl$/;

function read(db: Db, folder: string): Module | undefined {
  const names = db.list(folder);
  const files = names.filter((name) => CONFIGURATION_FILE.test(name)).map((name) => db.read(childOf(folder, name)));
  const declaring = files
    .filter((file) => file?.text.includes('variable') ?? true)
    .map((file) => file && parseConfiguration(file));
  const variables = new Map<string, Variable>();
  for (const variable of declaring.flatMap((configuration) => configuration?.variables ?? [])) {
    const other = variables.get(variable.name);
    // An override file changes a declaration, and which of the two wins is not worth a false finding.
    variables.set(
      variable.name,
      other ? { ...variable, type: ANY, default: variable.default ?? other.default } : variable,
    );
  }
  if (variables.size === 0) return undefined;
  const uses = (text: string): boolean => files.some((file) => file?.text.includes(text));
  return {
    folder,
    variables,
    complete: !declaring.includes(undefined) && !names.some((name) => MAY_DECLARE_MORE.test(name)),
    isLegacy: declaring.some((configuration) => configuration?.isLegacy) || (uses('= "${var.') && !uses('= var.')),
  };
}

const modules = memoize<Db, Map<string, Module | undefined>>(() => new Map());

/** Nothing unless the folder declares a variable. */
export function moduleIn(db: Db, folder: string): Module | undefined {
  const known = modules(db);
  if (!known.has(folder)) known.set(folder, read(db, folder));
  return known.get(folder);
}
