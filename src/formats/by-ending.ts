import { extensionOf } from '../core/paths.js';
import type { SourceFile } from '../core/source-file.js';
import { parseTfvars } from './hcl/index.js';
import { parseJson } from './json/index.js';
import type { Parsed } from './problem.js';
import { parseToml } from './toml/index.js';
import { parseYaml } from './yaml/index.js';

type Parser = (file: SourceFile) => Parsed;

const asYaml: Parser = (file) => parseYaml(file, /^apiVersion:/m.test(file.text) ? 'kubernetes' : 'ansible');
const PARSERS = new Map([
  ['', asYaml],
  ['.yml', asYaml],
  ['.yaml', asYaml],
  ['.json', parseJson],
  ['.toml', parseToml],
  ['.tfvars', parseTfvars],
]);

/** The parser that a file's ending suggests, for a reader that does not know whose file it is. */
export function parserFor(path: string): Parser | undefined {
  return PARSERS.get(extensionOf(path));
}
