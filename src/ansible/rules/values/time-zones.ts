import { lazy } from '../../../core/collections.js';
import { didYouMean } from '../../../core/suggest.js';

const zones = lazy(() => Intl.supportedValuesOf('timeZone'));

function isZone(name: string): boolean {
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
    // Intl ignores case, and the files of the database do not.
    return timeZone === name || timeZone.toLowerCase() !== name.toLowerCase();
  } catch {
    return false;
  }
}

/** For an "Area/City" that the tz database lacks: the zone that may be meant. Other forms are other systems' names, or placeholders. */
export function unknownZone(name: string): { readonly meant: string | undefined } | undefined {
  if (
    !/^(?!(?:posix|right|[Yy]our|[Aa]rea|[Rr]egion|[Cc]ontinent)\/)[A-Za-z]+\/[A-Za-z][\w /+-]*$/.test(name) ||
    isZone(name)
  )
    return undefined;
  const city = name.slice(name.lastIndexOf('/'));
  return { meant: didYouMean(name, zones()) ?? zones().find((zone) => zone.endsWith(city)) };
}
