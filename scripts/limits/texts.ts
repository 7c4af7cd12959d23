// Text that goes past a limit, or as far as it can without doing so. Each is a function, by format.

const MIB = 2 ** 20;
const DEPTH = 100_000;
export const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
const nested = `${'['.repeat(DEPTH)}1${']'.repeat(DEPTH)}`;

export type Format = 'ini' | 'yaml' | 'json' | 'toml' | 'hcl' | 'jinja';
export type ByFormat = Partial<Record<Format, () => string>>;
type Assign = (name: string, value: string | number) => string;

const ASSIGN: Record<Format, Assign> = {
  ini: (name, value) => `${name} extra=${value}`,
  yaml: (name, value) => `${name}: ${value}`,
  json: (name, value) => `"${name}": ${value},`,
  toml: (name, value) => `${name} = ${value}`,
  hcl: (name, value) => `${name} = ${value}`,
  jinja: (name, value) => `{% set ${name} = ${value} %}`,
};
const inEachFormat = (make: (assign: Assign) => string): ByFormat =>
  Object.fromEntries(Object.entries(ASSIGN).map(([format, assign]) => [format, () => make(assign)]));
const oneValue = (value: () => string): ByFormat => inEachFormat((assign) => `${assign('extra', value())}\n`);

const aliasBomb = (levels: number): string =>
  `extra:\n  a0: &a0 [x, x]\n${lines(levels, (level) => `  a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`)}`;
const doubling = (assign: Assign): string =>
  `${assign('v0', '"xx"')}\n${lines(40, (level) => assign(`v${level + 1}`, `"{{ v${level} }}{{ v${level} }}"`))}`;
const ENDLESS = '{% for a in range(9999) %}{% for b in range(9999) %}{{ b }}{% endfor %}{% endfor %}';

/** More than is read of a file that is past the size limit. */
export const LONG_OPENING = oneValue(() => `"${'x'.repeat(MIB)}"`);

/** These must draw an error that names the limit. */
export const PAST_A_LIMIT: Record<string, ByFormat> = {
  nesting: { ...oneValue(() => nested), ini: undefined },
  'alias expansion': { yaml: () => aliasBomb(60) },
  'hosts from ranges': { ini: () => 'web[0:9999]-[0:9999]\n' },
  'template steps': { jinja: () => `${ENDLESS}\n` },
};

/** These must only end, in time and memory. */
export const HEAVY: Record<string, ByFormat> = {
  'one 31 MiB value': oneValue(() => `"${'x'.repeat(31 * MIB)}"`),
  'a million and a half keys': inEachFormat((assign) => lines(1_500_000, (index) => assign(`k${index}`, 1))),
  '240,000 keys': inEachFormat((assign) => lines(240_000, (index) => assign(`k${index}`, 1))),
  'one key 100,000 times': inEachFormat((assign) => lines(100_000, () => assign('k', 1))),
  'a list of five million items': oneValue(() => `[${'1,'.repeat(5_000_000)}1]`),
  'a list of a million items': oneValue(() => `[${'1,'.repeat(1_000_000)}1]`),
  'a million keys in five mappings': {
    yaml: () => lines(5, (map) => `m${map}:\n${lines(200_000, (index) => `  k${index}: 1`)}`),
  },
  'ten million blank lines': inEachFormat(() => '\n'.repeat(10_000_000)),
  '100,000 broken lines': inEachFormat(() => lines(100_000, (index) => `k${index} "a`)),
  'nesting in a host line': { ini: oneValue(() => nested).ini },
  'aliases within the limit': { yaml: () => aliasBomb(17) },
  'ranges within the limit': { ini: () => 'web[1:249000]\n' },
  'a chain of 50,000 groups': {
    ini: () => lines(50_000, (index) => `[g${index}:children]\ng${index + 1}`) + '[g50000]\nweb1\n',
  },
  'variables that double': { yaml: () => doubling(ASSIGN.yaml) + 'ansible_host: "{{ v40 }}"\n' },
  'an endless loop in a variable': { yaml: () => `ansible_host: "${ENDLESS}"\n` },
  'megabyte lines': inEachFormat((assign) =>
    [' ', 'a', 'a ', '1.', '-', '{{ a }}', 'a=', ':', '/', '<<']
      .map((unit, index) => `${assign(`k${index}`, `"${unit.repeat(MIB / unit.length)}x"`)}\n`)
      .join(''),
  ),
  'a megabyte key': inEachFormat((assign) => `${assign('a'.repeat(MIB), 1)}\n`),
  'a megabyte of blanks': inEachFormat(() => `${' '.repeat(MIB)}x\n`),
};
