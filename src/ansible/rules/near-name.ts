import { didYouMean } from '../../core/suggest.js';

/** A part this short, such as a zone or a region, tells names apart on purpose. */
const LONGEST_LABEL = 3;

function partsOf(name: string): string[] {
  return name.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
}

/** Whether two similar names are more likely one name with a slip than two of a series, as `db1` and `db2` are. */
function isSlip(left: string, right: string): boolean {
  const [ours, theirs] = [partsOf(left), partsOf(right)];
  if (ours.join('') === theirs.join('')) return true;
  const differing = [
    ...ours.filter((part) => !theirs.includes(part)),
    ...theirs.filter((part) => !ours.includes(part)),
  ];
  const isPlural = `${left}s` === right || `${right}s` === left;
  return (
    isPlural || (!differing.some((part) => /\d/.test(part)) && differing.some(({ length }) => length > LONGEST_LABEL))
  );
}

/** The group or host name that `name` is a slip for, if any. */
export function nearName(name: string, candidates: Iterable<string>): string | undefined {
  const meant = didYouMean(name, candidates);
  // "dev_web" and "devweb" are one name; "prod" and "preprod", or "nonprod", are not.
  const isAffixed =
    meant !== undefined && Math.abs(meant.length - name.length) > 1 && (meant.includes(name) || name.includes(meant));
  return meant !== undefined && !isAffixed && isSlip(name, meant) ? meant : undefined;
}
