// Seeded YAML texts for comparing parsers: well-formed documents of many styles, and the same with slips in them.

export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(next() * count);
  return { below, chance: (share) => next() < share, pick: (items) => items[below(items.length)] };
}

const KEYS = 'all hosts vars web1 web2 ansible_host ip port a.b/c node[1:3] y 101 "q" \'s\' h:22'.split(' ');
const WORDS = [
  ..."deploy 192.0.2.1 10.0.0.0/8 v1.2.3 http://a/b?c=d#e a:b it's -x 2001:db8::1 é y n yes No ON ~ null".split(' '),
  ...'0 -7 +3 1_000 0644 08 0x1F 0b11 0o7 1.20 1. .5 -.5 1e3 1.0e+3 1.0e3 .inf -.Inf . e3 22:22 01:30 1:30.5'.split(
    ' ',
  ),
  ...'52:54:00:12:34:56 12345678901234567890 2024-01-15 2024-1-5 2024-01-15T10:20:30.5+02:00'.split(' '),
  ...['two words', '2001-12-14 21:59:43 Z', '"a: b"', '"{{ x }}"', "'it''s'", '"\\t\\u00e9\\\\"', '""', "'#'"],
];
const TAGGED = ['!unsafe "{{ x }}"', '!unsafe "42"', '!!str 1', '!!float 1', '!!int "3"', '!vault abc', '!!set {a, b}'];
const SLIPS = [
  ...' \t\n:-#"\'[]{},&*!|>?%@`\\=\r\u00a0\u0085',
  ': ',
  '- ',
  '  ',
  '\n\t',
  '\n   \t\n',
  '\n\n',
  '{{ x }}',
  '\n---\n',
  '\n...\n',
];

export function soundDocument({ below, chance, pick }) {
  const anchors = [];
  const maps = [];
  const many = (make) => Array.from({ length: 1 + below(3) }, make);
  const comment = () => (chance(0.1) ? pick([' # note', '  ', ' #']) : '');

  function flow(depth, gap) {
    if (depth > 1 && chance(0.8)) return anchors.length > 0 && chance(0.1) ? `*${pick(anchors)}` : pick(WORDS);
    if (chance(0.1)) return pick(['[]', '{}']);
    const isList = chance(0.5);
    const members = many(() => (isList ? '' : `${pick(KEYS.slice(0, 8))}: `) + flow(depth + 1, gap));
    const edge = pick(['', gap]);
    return `${isList ? '[' : '{'}${edge}${members.join(`,${gap}`)}${edge}${isList ? ']' : '}'}`;
  }

  function leaf(pad) {
    const lines = () => many(() => `${pad}${pick(['text', 'a: b', '# c', 'two words'])}${pick(['\n', '\n', '\n\n'])}`);
    const styles = [
      () => ` ${flow(1, ' ')}${comment()}\n`,
      () => ` ${flow(1, `\n${pick([pad, pad, '', '\t'])}`)}\n`,
      () => ` ${pick(['|', '>', '|-', '|+', '>-', '!vault |'])}${comment()}\n${lines().join('')}`,
      () => ` one\n${pad}two\n`,
      () => ` "one\n${pick([pad, '', '\t'])}two"\n`,
      () => `\n${pad}${pick(WORDS)}\n`,
      () => ` ${pick(TAGGED)}\n`,
      () => `${comment()}\n`,
    ];
    return chance(0.35) ? pick(styles)() : ` ${pick(WORDS)}${comment()}\n`;
  }

  function value(indent, depth, inMap) {
    if (anchors.length > 0 && chance(0.08)) return ` *${pick(anchors)}\n`;
    const anchor = chance(0.1) ? `a${below(1e6)}` : undefined;
    const inner = indent + pick([2, 2, 4, 1]);
    const shape = depth > 3 || chance(0.6) ? 'leaf' : pick(['map', 'map', 'list']);
    let text;
    if (shape === 'leaf') text = leaf(' '.repeat(inner));
    else if (!inMap && !anchor && chance(0.7)) text = ` ${block(shape, indent + 2, depth + 1).trimStart()}`;
    else text = `${comment()}\n${block(shape, shape === 'list' && inMap && chance(0.5) ? indent : inner, depth + 1)}`;
    if (anchor) anchors.push(anchor);
    if (anchor && shape === 'map') maps.push(anchor);
    return anchor ? ` &${anchor}${text}` : text;
  }

  function block(shape, indent, depth) {
    const pad = ' '.repeat(indent);
    return many((_, index) => {
      const before = index > 0 && chance(0.1) ? pick(['\n', '# note\n', `${pad}# note\n`]) : '';
      if (shape === 'list') return `${before}${pad}-${value(indent, depth, false)}`;
      if (maps.length > 0 && chance(0.3))
        return `${pad}<<: ${pick([`*${pick(maps)}`, `[*${pick(maps)}, *${pick(maps)}]`])}\n`;
      return `${before}${pad}${pick(KEYS)}:${value(indent, depth, true)}`;
    }).join('');
  }

  const text = pick(['', '', '---\n', '# top\n---\n', '%YAML 1.1\n---\n']) + block(chance(0.9) ? 'map' : 'list', 0, 0);
  return pick([text, text, text, text.slice(0, -1), text.replaceAll('\n', '\r\n'), `${text}...\n`]);
}

export function mutated(text, { below, pick }) {
  const at = below(text.length + 1);
  const lineStart = text.lastIndexOf('\n', at) + 1;
  const [from, removed, added] = pick([
    [at, 1, ''],
    [at, 0, pick(SLIPS)],
    [at, 1, pick(SLIPS)],
    [lineStart, pick([0, 1]), pick(['', ' ', '\t'])],
  ]);
  return text.slice(0, from) + added + text.slice(from + removed);
}

/** A third are left sound; the rest have one or two slips. */
export function documentFor(seed) {
  const random = randomFrom(seed);
  let text = soundDocument(random);
  for (let slips = seed % 3; slips > 0; slips -= 1) text = mutated(text, random);
  return text;
}
