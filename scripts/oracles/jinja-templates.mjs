// Random templates for jinja.mjs. Expressions are mostly well typed, so that most of them evaluate.
import fc from 'fast-check';

export const VARIABLES = String.raw`{
  "name": "Node-01.example.org", "empty": "", "digits": "42", "decimal": "1.50", "flag": "yes", "spaced": "  a b  c ",
  "lines": "one\n\n  two: 2\n", "quoted": "it's \"x\"", "accent": "café", "path": "/etc/kubernetes/a.conf",
  "version": "1.30.2", "address": "10.0.3.7", "subnet": "10.233.0.0/18", "member": "192.168.1.77/26",
  "count": 3, "zero": 0, "negative": -7, "ratio": 2.5, "whole": 4.0, "on": true, "off": false, "nothing": null,
  "names": ["b", "A", "a", "c d", "b"], "numbers": [3, 1, 2, 10], "none_yet": [], "nested": [[1, [2]], null, "x", []],
  "awkward": ["true", "1.0", "a: b", "", "- x", "a,b", "#c", "10.0.0.1-10.0.0.9", "fd00::1", "22:22", "~", "-x", "a#b"],
  "pools": [{"name": "a", "size": 2, "tags": ["x"], "auto": true}, {"name": "B", "size": 1, "tags": []}],
  "labels": {"zone": "a", "tier": 1, "Empty": null}, "settings": {"zone": "b", "deep": {"x": [1, {"y": 2}], "z": {}}}
}`;

/** In a form, a capital letter after `$` stands for an expression: Text, Number, Boolean, List, Map or Any. */
const GRAMMAR = {
  T: [
    String.raw`name ¦ empty ¦ digits ¦ decimal ¦ flag ¦ spaced ¦ lines ¦ quoted ¦ accent ¦ path ¦ version ¦ 'a' ¦ "." ¦ '-' ¦ 'a\nb' ¦ pools[0].name ¦ labels['zone']`,
    String.raw`$A ~ $A ¦ $T + $T ¦ $T * 2 ¦ $A | string ¦ $A | lower ¦ $T | upper ¦ $T | capitalize ¦ $T | title ¦ $T | trim ¦ $T | trim('a ')
    ¦ $T | replace($T, $T) ¦ $T.replace('a', 'bb', 1) ¦ $T.strip() ¦ $T.lstrip('N /') ¦ $T.rstrip() ¦ $T.zfill(5) ¦ $T[1:] ¦ $T[:-2] ¦ $T[::-2] ¦ $T[$N]
    ¦ $L | join ¦ $L | join($T) ¦ $T.join(names) ¦ $T | indent ¦ $T | indent(2, true) ¦ $T | indent(width=1, blank=true) ¦ $A | quote ¦ $T | basename ¦ $T | dirname
    ¦ $T | b64encode ¦ $T | b64encode | b64decode ¦ $T | hash('sha256') ¦ $T | md5 ¦ $T | comment ¦ $T | reverse ¦ $T | first ¦ $A | type_debug
    ¦ '%s-%03d' % ($A, $N) ¦ '%-4s|%x' | format($T, count) ¦ '{}:{port}'.format($A, port=$N)
    ¦ $A | to_json ¦ $A | to_nice_json ¦ $A | to_json(indent=1, sort_keys=true) ¦ $A | to_yaml ¦ $A | to_nice_yaml ¦ $A | to_nice_yaml(indent=2) | indent(4)
    ¦ $T | regex_replace('^(\w+)-(\d+)', '\2.\1') ¦ $T | regex_replace('[a.]*', '_') ¦ $T | regex_replace('E$', '', ignorecase=true) ¦ $T | regex_search('[0-9]+') ¦ $T | regex_escape
    ¦ subnet | ansible.utils.ipaddr('net') | ansible.utils.ipaddr($N) | ansible.utils.ipaddr('address') ¦ $S | ansible.utils.ipaddr($Q) ¦ $S | ansible.utils.ipaddr($N)
    ¦ $S | ansible.utils.nthhost($N) ¦ $S | ansible.utils.ipmath($N) ¦ $T | ansible.utils.ipwrap ¦ 'fd00::1' | ansible.utils.ipwrap`,
  ],
  S: ['address ¦ subnet ¦ member'],
  Q: [`'address' ¦ 'net' ¦ 'network' ¦ 'netmask' ¦ 'prefix' ¦ 'size' ¦ '5'`],
  N: [
    'count ¦ zero ¦ negative ¦ ratio ¦ whole ¦ 1 ¦ 2 ¦ 0x10 ¦ 1_000 ¦ 0.5 ¦ 1e-5 ¦ numbers.0',
    `$N + $N ¦ $N - $N * $N ¦ $N / $N ¦ $N // $N ¦ $N % $N ¦ count ** 2 ¦ -$N ¦ $A | int ¦ $T | int(9) ¦ $A | float ¦ $N | abs ¦ $N | round ¦ $N | round(1)
    ¦ $N | round(0, 'ceil') ¦ $N | pow(2) ¦ $T | length ¦ $L | length ¦ $M | count ¦ numbers | sum ¦ pools | sum(attribute='size') ¦ $T.find($T) ¦ $T.count('e') ¦ $L.index($A)`,
  ],
  B: [
    'on ¦ off ¦ true ¦ False',
    `$A == $A ¦ $A != $A ¦ $N < $N <= $N ¦ $T >= $T ¦ $L < $L ¦ $A in $L ¦ $T not in $T ¦ $T in $M ¦ not $A ¦ $A | bool ¦ $A is defined ¦ missing.a is not defined ¦ $M.zone is undefined
    ¦ $A is none ¦ $A is string ¦ $A is mapping ¦ $A is number ¦ $A is integer ¦ $A is float ¦ $A is boolean ¦ $A is iterable ¦ $A is sequence ¦ $A is true ¦ $A is truthy ¦ $A is sameas false
    ¦ $N is even ¦ $N is divisibleby 2 ¦ $T is match('[a-z]') ¦ $T is search('E', ignorecase=true) ¦ $T is version('1.4', '>=') ¦ version is version($T, 'lt') ¦ $L is contains($A) ¦ $L is any ¦ $L is all
    ¦ $L is subset($L) ¦ $T.startswith($T) ¦ $T.endswith(('f', 'g')) ¦ $T.isdigit()`,
  ],
  L: [
    'names ¦ numbers ¦ none_yet ¦ nested ¦ awkward ¦ pools',
    String.raw`[$A, $A] ¦ $L + $L ¦ $L * 2 ¦ $L[1:] ¦ $L[-9:$N] ¦ $L[$N::-1] ¦ $T | list ¦ $T.split() ¦ $T.split('.') ¦ $T | split('-', 1) ¦ $T.rsplit('.', 1) ¦ $T.splitlines()
    ¦ $L | sort ¦ $L | sort(reverse=true, case_sensitive=true) ¦ pools | sort(attribute='size') ¦ $L | unique ¦ $L | reverse | list ¦ $L | flatten ¦ $L | flatten(1)
    ¦ numbers | union([2, 7]) | sort ¦ numbers | difference($L) | sort ¦ numbers | intersect($L) | sort ¦ $L | map('string') | list ¦ $L | map('default', 1, true) | list ¦ pools | map(attribute='tags.0', default='-') | list
    ¦ $L | select | list ¦ $L | reject('string') | list ¦ $L | select('equalto', $A) | list ¦ pools | selectattr('auto', 'defined') | list ¦ pools | rejectattr('size', '>', $N) | list
    ¦ ['zone'] | map('extract', $M) | list ¦ $L | zip($L) | list ¦ numbers | product($L) | map('join', ':') | list ¦ range($N) | list ¦ range(9, $N, -3) | list
    ¦ $M | dict2items ¦ $M | dictsort ¦ $M.keys() | list ¦ $M.values() | list ¦ $M.items() | list ¦ $T | regex_findall('\w(\d)') ¦ name | regex_search('(\w+)-(\d+)', '\2', '\1')`,
  ],
  M: [
    'labels ¦ settings ¦ pools[0] ¦ {}',
    `{$T: $A, 'k': $A} ¦ $M | combine($M) ¦ $M | combine({'deep': {'w': $A}}, recursive=true) ¦ [$M, $M] | combine ¦ dict(a=$A) ¦ dict(names | zip($L)) ¦ $M | dict2items | items2dict
    ¦ $M | to_json | from_json ¦ $M | to_nice_yaml | from_yaml`,
  ],
  A: [
    '$T ¦ $N ¦ $B ¦ $L ¦ $M ¦ nothing',
    `$T ¦ $T ¦ $T ¦ $T ¦ $T ¦ $N ¦ $N ¦ $B ¦ $B ¦ $B ¦ $L ¦ $L ¦ $L ¦ $M ¦ $A if $A else $A ¦ $A or $A ¦ $A and $A ¦ missing | default($A) ¦ $A | d($A, true) ¦ $A | ternary($A, $A)
    ¦ $L | first ¦ $L | last ¦ $L | max ¦ $L | min ¦ $L[$N] | default('-') ¦ $M.get($T) ¦ $M.get('zone', $A) ¦ $M.deep.x | default(0)`,
  ],
  // Statements. `‹` and `›` stand for tag ends with any white space control, and `_` for white space.
  X: [
    'text ¦ _ ¦ a:_ ¦ {{ $A }} ¦ {{- $T -}} ¦ {{ $T if $B }} ¦ {# note #}_ ¦ {#- note -#} ¦ ‹ raw %}_{{ x }}_‹ endraw ›',
    `$X_$X ¦ ‹ if $A ›_$X_‹ endif › ¦ ‹ if $B ›$X‹ elif $B ›_$X‹ else ›_$X_‹ endif ›_ ¦ ‹ set count = $N ›_$X{{ count }}
    ¦ ‹ for name in $L ›_{{ loop.index }}{{ name }}{{ ',' if not loop.last }}$X‹ else ›none‹ endfor ›{{ name }} ¦ ‹ for x in $L if x ›{{ loop.revindex }}{{ x }}_‹ endfor ›
    ¦ ‹ for key, value in $M.items() ›_{{ key }}: {{ value }}_‹ endfor › ¦ ‹ for x in numbers ›{{ zero }}‹ set zero = x ›‹ endfor ›{{ zero }}
    ¦ ‹ set text ›a$X‹ endset ›{{ text | upper }} ¦ ‹ macro show(a, b=$A) ›{{ a }}_{{ b }}.‹ endmacro ›{{ show($A) }}{{ show(1, b=2) }}
    ¦ ‹ set all = [] ›‹ for x in $L ›{{ all.append(x) }}‹ endfor ›{{ all }} ¦ ‹ set all = {} ›‹ set _x = all.update($M) ›{{ all }}
    ¦ ‹ set state = namespace(n=0) ›‹ for x in $L ›‹ set state.n = state.n + 1 ›‹ endfor ›{{ state.n }}`,
  ],
};

const LAYOUT = { '‹': ['{%', '{%', '{%-', '{%+'], '›': ['%}', '%}', '-%}', '+%}'], _: ['', ' ', '\n', '\n  ', '\n\n'] };

function expand(symbol, depth, pick) {
  const [leaves, branches = leaves] = GRAMMAR[symbol];
  const form = pick((depth > 0 ? branches : leaves).split('¦')).trim();
  const laidOut = symbol === 'X' ? form.replace(/[‹›]|_(?!x)/g, (mark) => pick(LAYOUT[mark])) : form;
  return laidOut.replace(/\$([A-Z])/g, (_, inner) => {
    const isAlias = form.length === 2 || (symbol === 'X' && inner !== 'X');
    const text = expand(inner, isAlias ? depth : pick([0, depth - 1]), pick);
    return inner === 'X' || /^[a-z_]+$/.test(text) ? text : `(${text})`;
  });
}

/** Pairs of a template and whether it is a file's. A file starts and ends with text, so that its result is text. */
export const templates = fc.noBias(fc.infiniteStream(fc.nat())).map((numbers) => {
  const pick = (choices) => choices[numbers.next().value % choices.length];
  if (pick([true, true, false])) return [`{{ ${expand('A', pick([1, 2, 3]), pick)} }}`, false];
  const header = pick(['', '', '#jinja2: lstrip_blocks: True\n', '#jinja2: trim_blocks: False\n']);
  return [`${header}start{{ '' }}\n${expand('X', pick([1, 2, 3]), pick)}end\n`, true];
});
