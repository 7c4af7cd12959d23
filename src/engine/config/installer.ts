import { UsageError } from '../../core/usage-error.js';
import type { Coverage } from '../../core/release.js';
import { listOf, quote } from '../../core/wording.js';
import { compareMinors, parseVersion } from '../../core/version.js';
import { systems } from '../../systems.js';
import { suggestion } from './mistake.js';

export const INSTALLERS = systems.flatMap((system) => system.installers ?? []);

/** Reads `NAME` or `NAME@VERSION`. A fault is a sentence for the user. */
export function parseInstaller(text: string): { name: string; version: string | undefined } | { fault: string } {
  const [name = '', version, extra] = text.split('@');
  if (!INSTALLERS.includes(name)) {
    return {
      fault: `${quote(name)} is no known installer.${suggestion(name, INSTALLERS) || ` Use ${listOf(INSTALLERS, 'or', Infinity)}.`}`,
    };
  }
  if (
    version !== undefined &&
    (extra !== undefined || !/^([-+][\w.+-]+)?$/.test(parseVersion(version)?.suffix ?? '?'))
  ) {
    return { fault: `${quote(text)} does not end in a version. Write it like kubespray@2.30.0.` };
  }
  return { name, version: version?.replace(/^v/, '') };
}

/** Reads `NAME@VERSION`, as an option gives it. */
export function parseRelease(text: string): { name: string; version: string } {
  const installer = parseInstaller(text);
  if ('fault' in installer) throw new UsageError(installer.fault);
  if (installer.version === undefined) throw new UsageError(`The installer needs a version: ${text}@VERSION.`);
  return { name: installer.name, version: installer.version };
}

export function installerVersions(given: string | readonly string[] = []): Map<string, string> {
  return new Map(
    [given]
      .flat()
      .map(parseRelease)
      .map(({ name, version }) => [name, version]),
  );
}

/** What our data covers of an installer, if `version` is not part of that. */
export function coverageMissing(name: string, version: string): Coverage | undefined {
  const [coverage] = systems.flatMap((system) => system.coverage?.[name] ?? []);
  const isOutside =
    coverage && (compareMinors(version, coverage.oldest) < 0 || compareMinors(version, coverage.newest) > 0);
  return isOutside ? coverage : undefined;
}
