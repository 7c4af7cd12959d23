import { nameOf } from '../../core/paths.js';
import { SourceFile } from '../../core/source-file.js';
import { invocationsIn, maskedText, type Invocation } from '../../formats/shell/index.js';
import { listScanned } from '../../repo/listing.js';
import { isScript } from '../../repo/shell/index.js';
import type { Db } from '../../workspace/query.js';
import { argumentsIn, splitArguments, type Argument } from './arguments.js';
import { askedVersionIn, withoutChannel } from './asked-version.js';
import { configure, type NodeConfig } from './node.js';
import type { Product } from './product.js';
import { releaseOf } from './releases.js';

const INSTALLS = /\bget\.k3s\.io\b/;

export function runsInstaller(file: SourceFile, { name }: Product): boolean {
  return name === 'k3s' && !file.derivation && INSTALLS.test(file.text) && isScript(file);
}

/** What INSTALL_K3S_EXEC holds, and what follows `sh -s -`. */
function argumentsOf({ argv, env }: Invocation): Argument[] {
  const exec = env.get('INSTALL_K3S_EXEC');
  const given = argv[1]?.text === '-s' && /^--?$/.test(argv[2]?.text ?? '') ? argv.slice(3) : [];
  return [
    ...(exec ? splitArguments(maskedText(exec), exec.at) : []),
    ...given.map((word) => ({ text: maskedText(word), at: word.at })),
  ];
}

/** The flags that a script hands to K3s's install script. Each call is judged alone. */
export function readInstallCommands(script: SourceFile, product: Product, db: Db): NodeConfig[] {
  const commands = invocationsIn(script).filter(({ pipedFrom }) =>
    pipedFrom?.argv.some(({ text }) => INSTALLS.test(text)),
  );
  const asked = askedVersionIn([script]);
  return commands.map(argumentsOf).flatMap((words) => {
    const options = argumentsIn(words, product);
    if (!options[0]) return [];
    listScanned(db, script.path, 'K3s installation');
    const role = (['server', 'agent'] as const).find((word) => words[0]?.text === word);
    return configure({
      product,
      productCertain: true,
      name: nameOf(script.path),
      at: options[0].at,
      role,
      roleCertain: role !== undefined,
      options,
      complete: false,
      managed: true,
      version: withoutChannel(asked),
      release: releaseOf(product, asked, script.path, db),
    });
  });
}
