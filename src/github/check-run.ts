import { randomUUID } from 'node:crypto';
import type { Finding, Severity } from '../core/finding.js';
import { annotationColumns, annotationText } from '../report/commands.js';
import { truncate } from '../report/plain.js';
import { createOnce, PAGE_SIZE, type Api, type Repository } from './api.js';

export interface CheckRun {
  readonly name: string;
  readonly commit: string;
  readonly failed: boolean;
  readonly title: string;
  readonly summary: string;
  readonly detailsUrl: string | undefined;
  /** Worst first, with the line numbers of `commit`. */
  readonly findings: readonly Finding[];
}

interface Annotation {
  path: string;
  start_line: number;
  end_line: number;
  start_column?: number;
  end_column?: number;
  annotation_level: 'failure' | 'warning' | 'notice';
  title: string;
  message: string;
}

interface Progress extends Repository {
  readonly status: 'in_progress' | 'completed';
  readonly output: { title: string; summary: string; annotations: Annotation[] };
}

const ANNOTATIONS_PER_REQUEST = 50;
/** Each request costs a second, and a share of the repository's hourly limit. */
export const MOST_ANNOTATIONS = 1000;
const TITLE_BYTES = 255;
const MESSAGE_BYTES = 64_000;
const LEVELS: Record<Severity, Annotation['annotation_level']> = {
  error: 'failure',
  warning: 'warning',
  notice: 'notice',
};

function annotation(finding: Finding): Annotation {
  const [start_column, end_column] = annotationColumns(finding) ?? [];
  return {
    path: finding.file,
    start_line: finding.line,
    end_line: finding.endLine,
    start_column,
    end_column,
    annotation_level: LEVELS[finding.severity],
    title: truncate(finding.rule, TITLE_BYTES),
    message: truncate(annotationText(finding), MESSAGE_BYTES),
  };
}

/** Creates a check run and completes it, whatever fails in between. `onAnnotated` is told of each batch that arrives. */
export async function postCheckRun(
  api: Api,
  run: CheckRun,
  onAnnotated?: (findings: readonly Finding[]) => void,
): Promise<void> {
  const { checks } = api.octokit.rest;
  const total = Math.min(run.findings.length, MOST_ANNOTATIONS);
  const output = { title: truncate(run.title, TITLE_BYTES), summary: run.summary };
  const ending = { status: 'completed', conclusion: run.failed ? 'failure' : 'success' } as const;
  const batchFrom = (start: number): readonly Finding[] => run.findings.slice(start, start + ANNOTATIONS_PER_REQUEST);
  const progress = (start: number): Progress => ({
    ...api.repository,
    ...(start + ANNOTATIONS_PER_REQUEST >= total ? ending : ({ status: 'in_progress' } as const)),
    output: { ...output, annotations: batchFrom(start).map(annotation) },
  });

  const identity = { name: run.name, head_sha: run.commit, external_id: randomUUID(), details_url: run.detailsUrl };
  const check_run_id = await createOnce(
    async () => (await checks.create({ ...progress(0), ...identity })).data.id,
    async () => {
      const query = { ...api.repository, ref: run.commit, check_name: run.name, per_page: PAGE_SIZE };
      const { data } = await checks.listForRef({ ...query, filter: 'all' });
      return data.check_runs.find(({ external_id }) => external_id === identity.external_id)?.id;
    },
  );
  onAnnotated?.(batchFrom(0));

  try {
    for (let start = ANNOTATIONS_PER_REQUEST; start < total; start += ANNOTATIONS_PER_REQUEST) {
      await createOnce<unknown>(
        () => checks.update({ ...progress(start), check_run_id }),
        async () => {
          const { data } = await checks.get({ ...api.repository, check_run_id });
          return data.output.annotations_count > start ? data : undefined;
        },
      );
      onAnnotated?.(batchFrom(start));
    }
  } catch (error) {
    // A run left in progress would block a merge forever.
    await checks.update({ ...api.repository, check_run_id, ...ending, output }).catch(() => undefined);
    throw error;
  }
}
