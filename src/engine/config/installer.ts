import { listOf, quote } from '../../finding/wording.js';
import { systems } from '../../systems/index.js';
import { suggestion } from './mistake.js';

const INSTALLERS = systems.flatMap((system) => system.installers ?? []);

/** Reads `NAME` or `NAME@VERSION`. A fault is a sentence for the user. */
export function parseInstaller(text: string): { name: string; version: string | undefined } | { fault: string } {
  const [name = '', version, extra] = text.split('@');
  if (!INSTALLERS.includes(name)) {
    return {
      fault: `${quote(name)} is no known installer.${suggestion(name, INSTALLERS) || ` Use ${listOf(INSTALLERS, 'or', Infinity)}.`}`,
    };
  }
  if (version !== undefined && (extra !== undefined || !/^v?\d+\.\d+(\.\d+)?([-+][\w.+-]+)?$/.test(version))) {
    return { fault: `${quote(text)} does not end in a version. Write it like kubespray@2.30.0.` };
  }
  return { name, version: version?.replace(/^v/, '') };
}
