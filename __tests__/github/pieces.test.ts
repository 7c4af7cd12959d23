import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { findingComment } from '../../src/github/comment-body.js';
import { draftComments } from '../../src/github/drafts.js';
import { HeadView } from '../../src/github/head-view.js';
import { mapLines } from '../../src/github/line-map.js';
import { marked, markerOf } from '../../src/github/marker.js';
import { parsePatch, showsLines, unpatchedLines } from '../../src/github/patch.js';
import { UNLINKED } from '../../src/report/markdown/finding.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { edit, finding } from '../support/reports.js';

describe('markers', () => {
  // Stored in users' repositories: this text must stay readable for good.
  const STORED =
    '<!-- cluster-preflight:v1 finding name=cluster-preflight&id=9f2c41d07be35a18&rule=syntax%2Fyaml&state=fixed -->';
  const marker = {
    kind: 'finding',
    name: 'cluster-preflight',
    id: '9f2c41d07be35a18',
    rule: 'syntax/yaml',
    state: 'fixed',
  } as const;

  test('keep the documented format', () => {
    expect(marked(marker, 'text')).toBe(`${STORED}\ntext`);
    expect(markerOf(`${STORED}\r\ntext`)).toEqual(marker);
    expect(readFileSync('docs/action.md', 'utf8')).toContain(STORED);
  });

  test.each(['review', 'summary', 'audit'] as const)('of a %s hold any name', (kind) => {
    const body = marked({ kind, name: 'eu --> 1&2' }, '');
    expect(body).toBe(`<!-- cluster-preflight:v1 ${kind} name=eu+--%3E+1%262 -->\n`);
    expect(markerOf(body)).toEqual({ kind, name: 'eu --> 1&2' });
  });

  test('may gain fields, and count only at the start', () => {
    expect(markerOf(STORED.replace(' -->', '&later=1 -->'))).toEqual(marker);
    expect(markerOf(`> ${STORED}`)).toBeUndefined();
    expect(markerOf(null)).toBeUndefined();
  });
});

describe('patches', () => {
  const hunks = parsePatch('@@ -1,2 +1,3 @@\n a\n+b\r\n c\n@@ -4 +5 @@ heading\n-e\n+E\n\\ No newline at end of file');

  test.each([
    [1, ['a', 'b', 'c'], true],
    [5, ['E'], true],
    [4, ['d'], false],
    [3, ['c', 'd', 'E'], false],
    [2, ['something else'], false],
  ])('show line %d on as %j: %s', (line, lines, expected) => {
    expect(showsLines(hunks, line, lines)).toBe(expected);
  });

  test('can be undone', () => {
    expect(unpatchedLines('a\nb\r\nc\nd\nE', hunks)).toEqual(['a', 'c', 'd', 'e']);
    expect(unpatchedLines('', parsePatch('@@ -1,2 +0,0 @@\n-a\n-b'))).toEqual(['a', 'b']);
  });
});

test('lines are mapped across insertions, removals and line endings', () => {
  expect(Object.fromEntries(mapLines('new\na\nb\nc', 'a\r\nold\r\nb\r\nc'))).toEqual({ 2: 1, 3: 3, 4: 4 });
});

test('two long texts with nothing in common are given up on', () => {
  const lines = (prefix: string) => Array.from({ length: 100_000 }, (_, index) => prefix + index).join('\n');
  expect(mapLines(lines('a'), lines('b')).size).toBe(0);
});

describe('drafts', () => {
  const FILE = 'prod/hosts.yml';
  const at = (line: number, ...edits) =>
    finding({ line, endLine: line, column: 1, endColumn: 2, fix: { safe: true, edits } });

  function drafts(
    findings,
    head: string,
    { checked = head, patch = `@@ -0,0 +1,9 @@\n${head.replace(/^/gm, '+')}` } = {},
  ) {
    const tree = (commit: string, text: string) => ({ commit, workspace: memoryWorkspace({ [FILE]: text }) });
    const view = new HeadView(tree('merge', checked), tree('head', head), 'https://git.example/acme/clusters');
    const ledger = { matched: new Map(), gone: [] };
    return draftComments(findings, { view, hunks: new Map([[FILE, parsePatch(patch)]]), ledger, room: 25 }).map(
      ({ first, last, suggestion }) => [first, last, suggestion?.replacement],
    );
  }

  test('stretch from the finding to the lines that its fix edits', () => {
    expect(drafts([at(1, edit(3, 1, 3, 2, 'C'))], 'a\nb\nc')).toEqual([[1, 3, ['a', 'b', 'C']]]);
  });

  test('make one suggestion for a line', () => {
    expect(drafts([at(1, edit(1, 1, 1, 2, 'x')), at(1, edit(1, 2, 1, 2, 'y'))], 'a')).toEqual([
      [1, 1, ['x']],
      [1, 1, undefined],
    ]);
  });

  test.each([
    ['leaves the hunk', at(1, edit(3, 1, 3, 2, 'C')), 'a\nb\nc', { patch: '@@ -0,0 +1,2 @@\n+a\n+b' }],
    ['spans a secret', at(1, edit(3, 1, 3, 2, 'C')), 'a\nansible_password: hunter2\nc', {}],
    ['spans a line that the head lacks', at(1, edit(3, 1, 3, 2, 'C')), 'a\nc', { checked: 'a\nb\nc' }],
    ['edits another file', at(1, { ...edit(1, 1, 1, 2, 'x'), file: 'other.yml' }), 'a', {}],
    ['holds a control character', at(1, edit(1, 1, 1, 2, 'x')), 'a \u001b', {}],
  ])('keep the comment and drop a suggestion that %s', (_, given, head, options) => {
    expect(drafts([given], head, options)).toEqual([[1, 1, undefined]]);
  });

  test('are not made where the patch shows other text', () => {
    expect(drafts([at(1)], 'a', { patch: '@@ -0,0 +1 @@\n+newer' })).toEqual([]);
  });
});

test('a suggestion is fenced by more backticks than it holds', () => {
  const body = findingComment(finding(), 'x', UNLINKED, { first: 1, last: 1, replacement: ['a: "```"'] });
  expect(body).toContain('````suggestion\na: "```"\n````');
});
