import { isTemplated } from '../../../../ansible/templating/index.js';
import { written, type Known } from '../../../../core/fact.js';
import { textOf } from '../../../../core/source-file.js';
import type { KubesprayCluster } from '../../model.js';
import type { Settings } from '../../settings.js';
import { commandsFor } from './command-lines.js';
import { writtenSettings } from './written.js';

export interface GivenVersion {
  readonly fact: Known<string>;
  readonly settings: Settings;
  /** A template makes it, so that others may read the same text. */
  readonly isComputed: boolean;
}

function inVariables(cluster: KubesprayCluster): GivenVersion[] {
  return writtenSettings(cluster).flatMap(({ fact, settings, definition }) => {
    const { name, value } = fact;
    if (!name.endsWith('_version') || (value.kind !== 'string' && value.kind !== 'number')) return [];
    // The number 1.30 would lose its zero.
    const text = value.kind === 'string' ? value.value : textOf(value);
    return text === '' ? [] : { fact: { ...fact, value: text }, settings, isComputed: isTemplated(definition.value) };
  });
}

function inCommands(cluster: KubesprayCluster): GivenVersion[] {
  return commandsFor(cluster)
    .flatMap(({ variables }) => variables)
    .filter(({ name, value }) => textOf(name).endsWith('_version') && /^v?\d[\d.]*$/.test(textOf(value)))
    .map(({ name, value }) => ({
      fact: written(textOf(name), textOf(value), value),
      settings: cluster.first,
      isComputed: false,
    }));
}

/** The versions that the variables set, and those that a command passes with `-e`. */
export function givenVersions(cluster: KubesprayCluster): GivenVersion[] {
  return [...inVariables(cluster), ...(cluster.release.isShown ? inCommands(cluster) : [])];
}
