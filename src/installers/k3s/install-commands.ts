import { nameOf } from '../../core/paths.js';
import { SourceFile } from '../../core/source-file.js';
import { listScanned } from '../../repo/listing.js';
import { commandsIn, isScript } from '../../repo/shell/index.js';
import type { Db } from '../../workspace/query.js';
import { argumentsIn } from './arguments.js';
import { askedVersionIn, withoutChannel } from './asked-version.js';
import { configure, type NodeConfig } from './node.js';
import type { Product } from './product.js';
import { releaseOf } from './releases.js';

const INSTALLS = /\bget\.k3s\.io\b/;
/** What follows `sh -s -` up to the end of that command, and the value of the variable. */
const FLAGS =
  /(?<=\bsh -s -(?:- | ))(?:[^|;&><)"']|"[^"]*"|'[^']*')*|(?<=\bINSTALL_K3S_EXEC=(["']))[^"']*(?=\1(?:\s|$))/dg;

export function runsInstaller(file: SourceFile, { name }: Product): boolean {
  return name === 'k3s' && !file.derivation && INSTALLS.test(file.text) && isScript(file);
}

/** The same text with all but K3s's own arguments blanked. */
function argumentsOf(command: SourceFile): SourceFile {
  let text = '';
  for (const { 0: flags, index } of command.text.matchAll(FLAGS)) text = text.padEnd(index) + flags;
  return new SourceFile(command.path, text, { derivation: command.derivation });
}

/** The flags that a script hands to K3s's install script. Each call is judged alone. */
export function readInstallCommands(script: SourceFile, product: Product, db: Db): NodeConfig[] {
  // Inside another command's quotes, such as ssh's, a second shell reads the words again.
  const commands = commandsIn(script, INSTALLS).filter(({ text }) => /^\s*(sudo )?(curl|wget)\b[^\\]*$/.test(text));
  const asked = askedVersionIn([script]);
  return commands.map(argumentsOf).flatMap((document) => {
    const options = argumentsIn(document, product);
    if (!options[0]) return [];
    listScanned(db, script.path, 'K3s installation');
    const role = (['server', 'agent'] as const).find((word) => document.text.trimStart().startsWith(`${word} `));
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
