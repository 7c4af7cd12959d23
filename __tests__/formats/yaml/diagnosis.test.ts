import { describe, expect, test } from '@jest/globals';
import { spanOf } from '../../../src/core/diagnostic.js';
import { parseYaml } from '../../../src/formats/yaml/index.js';
import { SourceFile } from '../../../src/core/source-file.js';
import { toPlain } from '../../../src/core/value.js';

const SOUND = `all:
  hosts:
    node1:
      ip: 10.0.0.1
      user: "deploy"
      zones: [a, b]
    node2:
      ip: 10.0.0.2
      user: "deploy"
      dns:
        - 10.0.0.53
        - 10.0.1.53
  children:
    etcd:
      hosts:
        node1:
        node2:
    workers:
`;

function explain(text: string) {
  const file = new SourceFile('hosts.yml', text);
  const { problems } = parseYaml(file, 'ansible');
  expect(problems).toHaveLength(1);
  const { at, message, fix } = problems[0]!;
  const edits = fix?.edits.toReversed();
  const fixed = edits?.reduce(
    (whole, edit) => whole.slice(0, edit.at.start) + edit.text + whole.slice(edit.at.end),
    text,
  );
  return { line: file.position(spanOf(at).start).line, message, fixed, safe: fix?.safe };
}

function withLine(line: number, text: string, whole = SOUND) {
  return whole
    .split('\n')
    .with(line - 1, text)
    .join('\n');
}

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('one slip, with %s', (_, ending) => {
  test.each([
    [17, '        node2', /"node2" has no colon/, true],
    [16, '        node1', /"node1" has no colon/, true],
    [2, '  hosts', /"hosts" has no colon/, true],
    [4, '      ip 10.0.0.1', /"ip" has no colon/, true],
    [5, '      user="deploy"', /"user" is followed by "="/, true],
    [4, '      ip:10.0.0.1', /colon after "ip" has no space/, true],
    [12, '        -10.0.1.53', /dash has no space/, true],
    [12, '        10.0.1.53', /no dash/, false],
    [5, '      - user: "deploy"', /list item among keys/, false],
    [5, '\tuser: "deploy"', /indented with a tab/, true],
    [5, '     user: "deploy"', /"user" is indented by 5 spaces.* 6 would/, true],
    [5, '        user: "deploy"', /"user" is indented by 8 spaces/, undefined],
    [4, '       ip: 10.0.0.1', /"ip" is indented by 7 spaces/, undefined],
    [3, '     node1:', /"node1" is indented by 5 spaces/, undefined],
    [5, '      user: "deploy', /quote .* "user" is never closed/, true],
    [9, '      user: "deploy', /quote .* "user" is never closed/, true],
    [5, `      user: "deploy'`, /closes with another/, true],
    [5, '      user: "deploy\u201d', /curly quote \(U\+201D\)/, true],
    [6, '      zones: [a, b', /"\[" is never closed/, true],
    [5, '      user:\u00a0"deploy"', /non-breaking space/, true],
    [5, '      user\uff1a"deploy"', /full-width colon/, true],
  ])('line %i as %j', (line, text, message, safe) => {
    expect(explain(withLine(line, text).replaceAll('\n', ending))).toEqual({
      line,
      message: expect.stringMatching(message),
      fixed: SOUND.replaceAll('\n', ending),
      safe: safe ?? expect.any(Boolean),
    });
  });
});

test.each([
  ['{{ name }}', '{{ name }}', true],
  ['{{ home }}/bin # note', '{{ home }}/bin', true],
  [`{{ lookup("env", 'A') }}`, `{{ lookup("env", 'A') }}`, true],
  ['[{{ a }}, b]', ['{{ a }}', 'b'], true],
  ['@admin', '@admin', true],
  ['note: read this', 'note: read this', false],
  ['"C:\\Users"', 'C:\\Users', false],
])('quotes %s', (written, meant, safe) => {
  const found = explain(`a: 1\nb: ${written}\nc: 2\n`);
  expect(found).toMatchObject({ line: 2, safe, message: expect.stringContaining('quotes') });
  expect(parseYaml(new SourceFile('a.yml', found.fixed!), 'ansible').documents.map(toPlain)).toEqual([
    { a: 1, b: meant, c: 2 },
  ]);
});

test.each([
  ['a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> main\n', 2, /merge conflict/],
  ['a: 1\n{% if x %}\nb: 1\n{% endif %}\n', 2, /template statement/],
  ['a: 1\nEOF\n', 2, /heredoc/],
  ['a: 1\n// note\nb: 2\n', 2, /begins with "#"/],
  ['a: [\n  "x"\n  "y"\n]\n', 2, /comma is missing/],
  ["a: 'it's'\n", 1, /after its closing quote/],
  ['a:\n\tb:\n\t\tc: 1\n', 2, /tab/],
  ['a:\n  b\n  c:\n  d\n  e:\n', 2, /"b" has no colon/],
])('explains %j', (text, line, message) =>
  expect(explain(text)).toMatchObject({ line, message: expect.stringMatching(message) }),
);

test.each([
  ['a quoted item that holds a colon', 'a:\n  - "b: c"\nd: 1\n', 2, '  - "b: c'],
  ['the key of a list at the top', 'a:\n  - b: 1\n    c: 2\nd: 1\n', 1, '  a:'],
  ['a first child', 'a:\n  b:\n    c:\n      d:\n      e:\n  f:\n    c:\n      d:\n', 2, ' b:'],
  ['a line between its siblings', 'a:\n  b: 1\n  c: 2\n  d: 3\n', 3, 'c: 2'],
  ['a tab under a block scalar', 'a:\n  b: |\n    c: 1\n', 3, '  \tc: 1'],
])('mends a slip in %s', (_, sound, line, text) =>
  expect(explain(withLine(line, text, sound))).toMatchObject({ line, fixed: sound }),
);

test('does not repeat a stray line that may be the rest of a password', () =>
  expect(explain('password: "one"\nhunter22\nuser: a\n').message).toBe('This key has no colon after it'));

test.each([
  ['    node9000', /"node9000" has no colon/],
  ['    node9000: "a', /never closed/],
])('finds %j deep in a large file', (text, message) => {
  const hosts = Array.from({ length: 10_000 }, (_, index) => `    node${index}:\n      ip: 10.0.0.1\n`);
  const broken = withLine(18_003, text, `all:\n  hosts:\n${hosts.join('')}`);
  expect(explain(broken)).toMatchObject({ line: 18_003, message: expect.stringMatching(message) });
});

describe('a heredoc wrapper', () => {
  test.each(['cat > hosts.yml <<EOF', "$ sudo tee hosts.yml << 'EOF'", 'cat <<EOF | kubectl apply -f -'])(
    '%s',
    (command) => {
      const text = `${command}\n${SOUND}EOF\n`;
      expect(explain(text)).toMatchObject({ line: 1, fixed: SOUND, safe: true });
      expect(parseYaml(new SourceFile('a.yml', text), 'ansible').documents[0]?.start).toBe(command.length + 1);
    },
  );

  test('is not safe to remove where the shell would have expanded something', () =>
    expect(explain('cat > a.yml <<EOF\na: $HOME\nEOF\n').safe).toBe(false));

  test('does not hide an error inside it', () => {
    const file = new SourceFile('a.yml', `cat > a.yml <<EOF\n${withLine(17, '        node2')}EOF`);
    const found = parseYaml(file, 'ansible').problems.map(({ kind, at }) => [
      kind,
      file.position(spanOf(at).start).line,
    ]);
    expect(found).toEqual([
      ['heredoc', 1],
      ['yaml', 18],
    ]);
  });

  test('is not seen in a value', () =>
    expect(parseYaml(new SourceFile('a.yml', 'run: |\n  cat > a <<EOF\n  b\n  EOF\n'), 'ansible').problems).toEqual(
      [],
    ));
});
