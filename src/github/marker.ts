// Markers are stored in users' repositories, so every later release must read them. docs/action.md gives the format.

export interface Marker {
  readonly kind: 'finding' | 'review' | 'summary' | 'audit';
  /** The `name` input of the job that wrote it. */
  readonly name: string;
  /** A finding's fingerprint, or a digest of a review's comments. */
  readonly id?: string;
  readonly rule?: string;
  /** `fixed` once the finding is gone. */
  readonly state?: string;
}

const FIELDS = ['name', 'id', 'rule', 'state'] as const;
/** Only at the very start: further down, text from the repository could imitate one. */
const MARKER = /^<!-- cluster-preflight:v1 (finding|review|summary|audit) (\S+) -->/;

/** `body` with the marker as its hidden first line. */
export function marked(marker: Marker, body: string): string {
  const fields = new URLSearchParams();
  for (const field of FIELDS) if (marker[field] !== undefined) fields.set(field, marker[field]);
  return `<!-- cluster-preflight:v1 ${marker.kind} ${fields.toString()} -->\n${body}`;
}

export function markerOf(body: string | null | undefined): Marker | undefined {
  const [, kind, query] = MARKER.exec(body ?? '') ?? [];
  const { name, id, rule, state } = Object.fromEntries(new URLSearchParams(query));
  return name === undefined ? undefined : { kind: kind as Marker['kind'], name, id, rule, state };
}
