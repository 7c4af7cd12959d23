import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DiagnosticSeverity, type Diagnostic, type PublishDiagnosticsParams } from 'vscode-languageserver';
import { groupBy } from '../core/collections.js';
import type { Finding, Severity } from '../core/finding.js';
import { ConfigMistake } from '../engine/config/mistake.js';
import type { Places } from './places.js';
import type { Repository } from './repository.js';

const SOURCE = 'cluster-preflight';
const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  notice: DiagnosticSeverity.Information,
};

export function diagnosticOf(finding: Finding, places: Places): Diagnostic {
  const { rule, severity, message, help, url, related } = finding;
  return {
    range: places.locationOf(finding).range,
    severity: SEVERITIES[severity],
    source: SOURCE,
    code: rule,
    ...(url !== undefined && { codeDescription: { href: url } }),
    message: help === undefined ? message : `${message}\n${help}`,
    relatedInformation: related.map((each) => ({
      location: places.lineOf(each.file, each.line),
      message: each.message,
    })),
  };
}

function diagnosticsIn({ findings, fault, places }: Repository): { file: string; diagnostic: Diagnostic }[] {
  if (!(fault instanceof ConfigMistake))
    return findings.map((finding) => ({ file: finding.file, diagnostic: diagnosticOf(finding, places) }));
  const { range } = places.locationOf(fault.at);
  const diagnostic = { range, severity: DiagnosticSeverity.Error, source: SOURCE, message: fault.reason };
  return [{ file: fault.at.file, diagnostic }];
}

/** Remembers what the editor shows, so that only changes are sent and nothing stale stays. */
export class Shown {
  private byRepository = new Map<Repository, PublishDiagnosticsParams[]>();
  private readonly reopened = new Set<string>();

  /** An editor may drop the diagnostics of a file that it loads again. */
  repeat(uri: string): void {
    this.reopened.add(uri);
  }

  /** `repositories` has the innermost first, which alone speaks for its files. */
  update(repositories: readonly Repository[]): PublishDiagnosticsParams[] {
    const before = this.byUri();
    this.byRepository = new Map(
      repositories.map((repository, index) => [
        repository,
        repository.isChecking
          ? (this.byRepository.get(repository) ?? [])
          : publicationsOf(repository, repositories.slice(0, index)),
      ]),
    );
    const after = this.byUri();
    // Clearing comes first, because an editor may take two spellings of an address for one file.
    return [
      ...[...before.keys()].filter((uri) => !after.has(uri)).map((uri) => ({ uri, diagnostics: [] })),
      ...[...after.values()].filter(
        (each) => this.reopened.delete(each.uri) || !isDeepStrictEqual(each, before.get(each.uri)),
      ),
    ];
  }

  private byUri(): Map<string, PublishDiagnosticsParams> {
    return new Map([...this.byRepository.values()].flat().map((each) => [each.uri, each]));
  }
}

function publicationsOf(repository: Repository, inner: readonly Repository[]): PublishDiagnosticsParams[] {
  const { places } = repository;
  return [...groupBy(diagnosticsIn(repository), ({ file }) => file)]
    .filter(([path]) => inner.every((other) => other.places.pathOf(join(places.root, path)) === undefined))
    .map(([path, all]) => ({
      uri: places.uriOf(path),
      version: places.versionOf(path),
      diagnostics: all.map(({ diagnostic }) => diagnostic),
    }));
}
