import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { invocationsIn } from '../../src/formats/shell/index.js';
import { SourceFile, textOf, traceToFile } from '../../src/core/source-file.js';

const read = (text: string, path = 'up.sh') => invocationsIn(new SourceFile(path, text));
const commands = (text: string, path?: string) =>
  read(text, path).map(({ argv }) => argv.map((word) => word.text).join('·'));

test.each([
  [`a 'b c' "d \\"e" f\\ g '' h#i # j`, ['a·b c·d "e·f g··h#i']],
  ['a \\\n  b; c && d || e & f', ['a·b', 'c', 'd', 'e', 'f']],
  ['A=1; export B="$A 2"; c $B "$B" \'$B\' ${C:-3} $D', ['c·1·2·1 2·$B·3·$D']],
  ['A=1; A=$(b); c $A', ['b', 'c·$A']],
  ['if a; then b; else c; fi; while d; do e; done', ['a', 'b', 'c', 'd', 'e']],
  ['case $1 in\n a) b;;\n *) c;;\nesac; d', ['b', 'c', 'd']],
  ['for x in 1 2; do a "$x.yml"; done', ['a·1.yml·2.yml']],
  ['sudo -u ops env A=1 b -c', ['b·-c']],
  ['a "$(b "c d")" `e`', ['b·c d', 'e', 'a·$(b "c d")·`e`']],
  ['a <<EOF | b\nc\nEOF\nd', ['a', 'b', 'd']],
  ['a $((1 << 2))\n((b << 2))\nc', ['a·$((1 << 2))', 'c']],
  ['a || exit 1\nif b; then exit; fi\nc\nexit\nd', ['a', 'exit·1', 'b', 'exit', 'c', 'exit']],
  ['if false; then a; else b; fi', ['b']],
  ['{ { a $(fi; fi; fi); b', ['a·$(fi; fi; fi)', 'b']],
  ['a b\r\nc\r\n', ['a·b', 'c']],
])('%j runs %j', (text, expected) => {
  expect(commands(text)).toEqual(expected);
});

test.each([
  ['a', ['tools', '']],
  ['cd x; a', ['tools/x', 'x']],
  ['cd "$(dirname "$0")"; (cd x); a', ['tools']],
  ['D=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd); cd $D/x; a', ['x']],
  ['cd "$(git rev-parse --show-toplevel)"; pushd x; popd; a', ['']],
  ['cd /etc; a', []],
  ['cd $X; a', []],
])('after %j the folder is one of %j', (text, cwd) => {
  expect(read(text, 'tools/up.sh').at(-1)?.cwd).toEqual(cwd);
});

test('a command has its assignments, redirections, heredoc and pipe', () => {
  const [first, second] = read("A=1 /bin/cat <<-'END' 2>&1 |\n\tbody\n\tEND\n tee >>out");
  expect([first.program, first.env.get('A')?.text, textOf(first.heredoc!.body)]).toEqual(['cat', '1', '\tbody\n']);
  expect(second.pipedFrom).toBe(first);
  expect(second.redirections).toMatchObject([{ operator: '>>', target: { text: 'out' } }]);
});

test('each line of a recipe has its own shell', () => {
  const text = "F = a \\\n\tz\nG = g\nup:\n\t@cd x && a '$(G)' $$H\n\t-b\n";
  expect(commands(text, 'k/Makefile')).toEqual(['cd·x', 'a·g·$H', 'b']);
  expect(read(text, 'k/Makefile').map(({ cwd }) => cwd)).toEqual([['k'], ['k/x'], ['k']]);
});

test("a workflow's step has its folder, its variables and its place in the file", () => {
  const text =
    'env:\n  A: a\njobs:\n  up:\n    steps:\n      - working-directory: x\n        run: |\n          b\n          c $A ${{ env.A }}\n';
  const last = read(text, '.github/workflows/up.yml').at(-1)!;
  expect([last.cwd, last.argv.map((word) => word.text)]).toEqual([['x'], ['c', 'a', 'a']]);
  expect(textOf(traceToFile(last.at).span)).toBe('c $A ${{ env.A }}');
});

test('any text is read to its end', () => {
  const piece = fc.constantFrom(...'\'"\\$`(){}<>|&;#= \n\ta'.split(''), '<<', '$(', 'for ', 'fi', 'function ', '$$');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), fc.constantFrom('a.sh', 'Makefile', 'justfile'), (pieces, path) => {
      const text = `\t${pieces.join('')}`;
      for (const { at } of read(text, path)) expect(at.end).toBeLessThanOrEqual(text.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});
