// Random inventories: formats, nesting, variable layers and awkward scalars. Some hold a fault.

/** The ansible.cfg variants; the first is Ansible's defaults. */
export const CONFIGS = [
  '',
  'hash_behaviour = merge\n',
  'force_valid_group_names = always\n',
  'precedence = all_plugins_play, groups_plugins_play, all_inventory, all_plugins_inventory, groups_plugins_inventory, groups_inventory\nrun_vars_plugins = demand\ninventory_ignore_patterns = ^9-\nyaml_valid_extensions = .yaml, .yml, .json\n',
];

const lines = (text) => text.trim().split(/\s*\n\s*| {2,}/);
const GROUPS = ['web', 'db', 'Zone', '_x', 'g10', 'g9', 'eu-west', 'eu_west', '1st', 'constructor', 'all', 'ungrouped'];
const HOSTS = ['a', 'b', 'c.example.com', 'node1', 'node2', '10.0.0.1', 'db', 'localhost', '__proto__', 'hôte'];
const PATTERNS = lines(`
  node[1:3]  node[01:03]  r[a:c]-[1:2]  n[:2]  n[0:9:4]  n[5:1:-1]  n[3:1]  n[y:B]  a:2222  b:0  node[1:2]:22  10.0.0.[1:2]:99999
  root@a:22  word:ssh  2001:db8::3:22  [2001:db8::1]:22  bad-:22  x_y:22  [a]:22  n[1_0:11]  n[ab:d]`);
const BAD_PATTERNS = lines('n[1-3]  n[01:100]  n[c:a]  n[a:3]  n[1:3:0]  n[1:  n[1:]  n]x[1:2]  n[1:2:]');
const NAMES = ['x', 'y', 'z', 'conf', 'ansible_port', 'my-var', 'groups', '10'];
const INI_VALUES = lines(String.raw`
  42  +7  -7  00  007  0x1F  0o644  0b101  1_000  1__0  (5)  -(5)  --5  1.20  1e3  12e4  .5  5.  01.5  1e999  1e-7  1e16  -0.0  -0  0x_f  1_.0
  True  False  None  true  yes  null  0644  1.2.3  1+2  2024-01-15  inf  "42"  '1.20'  "True"  "'42'"  ["x","y"]  '["x","y"]'  [1,2]  (1,2)
  80,443  1,  ()  []  {}  {3}  {3,1,1}  set()  {"k":1}  '{"k":{"a":1}}'  '{"k":{"b":[2]}}'  {"k":true}  {1:2}  {"a":1,"a":2}  abc#def  "a#b"  "a b"
  'a b'  C:\temp  'C:\temp'  "C:\Users"  "a\nb"  "\x41\u00e9\101"  r"a\n"  "a"'b'  """a"""  b'x'  1+2j  2j  -1j  ...  f"a"  "{{ a }}"  {{a}}  é  a=b  ;x
  123456789012345678901234567890  [1,,2]  [None,True]  -True  "a\"b"  a\ b  10.0.0.1  1.e2  0e0  u'a'  Truey  5#c  ''  ""  {'k':{'c':3}}`);
const VARS_ONLY_VALUES = lines(
  `5 # c  hello # c  "a" 'b'  a b=2  [1, "a"]  - 5  1 + 2j  {'k': {'a': 2}}  (1, (2, 3))  "a" # c  {{ a }}  1 2`,
);
const BAD_INI_VALUES = lines(`{{1}}  {[1]}  "open  {{ 'a' }}`);
const YAML_VALUES = lines(String.raw`
  1  -1  010  08  0x1f  0b11  0o7  1_000  22:22  52:54:00:12:34:56  00:50:56:12:34:56  1.20  1e3  1.0e+3  1.0e3  .5  -.5  1:30.5  .inf  -.INF  .nan
  y  n  yes  No  ON  off  True  tRue  ~  null  ""  '1'  "a\tb"  'it''s'  2024-01-15  2024-1-5  2024-01-15T10:20:30Z  2024-01-15 10:20:30.5 +2
  [1, a, no]  []  {}  {k: 1}  {k: {a: 1}}  {k: {b: [2]}}  {k: 5, j: {c: 1}}  {1: a, 2.0: b}  "{{ a }}"  !unsafe "{{ a }}"  !unsafe [a, 1]  !vault abc
  !!str 5  !!float 1  a#b  a #b  é  a b  http://a:80  123456789012345678901234567890  10.0.0.1  "\u00e9"  +1  1.  0.`);
const BAD_YAML_VALUES = lines(`{{ a }}  =  a: b  "open  @a  *nope  2024-02-30  !nope a  [a`);
const DATA_VALUES = [
  1,
  -2,
  1.5,
  true,
  false,
  'a',
  '1',
  '{{ a }}',
  'é',
  [1, 'a'],
  [],
  { k: 1 },
  { k: { a: 1 } },
  { k: { d: 4 } },
];

function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

class Case {
  files = {};
  /** Saved dynamic output, which Ansible must be given by a script. */
  dynamic = [];

  constructor(seed) {
    this.random = seeded(seed);
    this.faultRate = this.chance(0.3) ? 0.04 : 0;
    // Children come later in this order, so that a cycle is a rare fault and not the rule.
    this.groups = ['all', ...this.some(GROUPS.slice(0, -2), 3, 7)];
    this.hosts = this.some(HOSTS, 2, 6);
  }

  chance = (probability) => this.random() < probability;
  pick = (items) => items[Math.floor(this.random() * items.length)];
  times = (least, most, make) => Array.from({ length: least + Math.floor(this.random() * (most - least + 1)) }, make);
  some = (items, least, most) => [...new Set(this.times(least, most, () => this.pick(items)))].filter(Boolean);
  faulty = (good, bad) => (this.chance(this.faultRate) ? this.pick(bad) : good);
  group = () => (this.chance(0.04) ? 'ungrouped' : this.pick(this.groups));
  pattern = () => this.faulty(this.pick(this.chance(0.25) ? PATTERNS : this.hosts), BAD_PATTERNS);
  childrenOf = (group) =>
    this.some(
      this.faulty(group === 'ungrouped' ? [] : this.groups.slice(this.groups.indexOf(group) + 1), [this.groups]),
      0,
      3,
    );

  ini() {
    const assignment = (values, equals) =>
      `${this.pick(NAMES)}${equals}${this.faulty(this.pick(values), BAD_INI_VALUES)}`;
    const host = () =>
      [this.pattern(), ...this.times(0, 3, () => this.faulty(assignment(INI_VALUES, '='), ['word', '; note']))].join(
        this.pick([' ', '\t', '  ']),
      ) + this.pick(['', '', ' # note']);
    const used = new Set();
    const sections = this.times(1, 6, () => {
      const group = this.group();
      const kind = this.pick(['hosts', 'hosts', 'children', 'vars']);
      if (kind === 'hosts')
        return [
          this.faulty(`[${group}${this.pick(['', ':hosts'])}]`, ['[a b]', '[a:child]']),
          ...this.times(0, 3, host),
        ];
      const children = kind === 'children' ? this.childrenOf(group) : [];
      for (const name of [group, ...children]) used.add(name);
      if (kind === 'children') return [`[${group}:children] # note`, ...children];
      const priority = this.chance(0.3)
        ? [`ansible_group_priority=${this.faulty(this.pick(['0', '5', '"7"', '2.9']), ['high'])}`]
        : [];
      const values = this.chance(0.3) ? VARS_ONLY_VALUES : INI_VALUES;
      return [`[${group}:vars]`, ...priority, ...this.times(1, 3, () => assignment(values, this.pick(['=', ' = '])))];
    });
    for (const name of used)
      if (!this.chance(this.faultRate * 3))
        sections.splice(Math.floor(this.random() * (sections.length + 1)), 0, [`[${name}]`]);
    const all = [this.pick(['# note', '; note', '']), ...this.times(0, 1, host), ...sections.flat()];
    return (
      this.faulty('', ['\ufeff']) +
      all.map((line) => this.pick(['', '', ' ', '\u00a0']) + line).join(this.pick(['\n', '\n', '\r\n', '\r']))
    );
  }

  yamlVariables(indent, least) {
    const names = this.times(least, 3, () => this.pick(NAMES).replace('10', '"10"'));
    return names.map((name) => `${indent}${name}: ${this.faulty(this.pick(YAML_VALUES), BAD_YAML_VALUES)}`);
  }

  yamlGroup(group, indent) {
    const inner = `${indent}    `;
    const sections = {
      hosts: () =>
        this.times(0, 3, () => [
          `${inner}${this.faulty(JSON.stringify(this.pattern()), ['101', 'no', '- a'])}:`,
          ...this.yamlVariables(`${inner}  `, 0),
        ]).flat(),
      vars: () => [
        ...this.yamlVariables(inner, 0),
        ...(this.chance(0.2) ? [`${inner}ansible_group_priority: ${this.pick([0, 5])}`] : []),
      ],
      children: () => this.childrenOf(group).flatMap((child) => this.yamlGroup(child, inner)),
      host: () => [`${inner}a:`],
    };
    const chosen = this.some(['hosts', 'hosts', 'hosts', 'vars', 'vars', 'children', 'children', 'host'], 0, 4);
    const asText = (section) =>
      section === 'hosts' && this.chance(0.08) ? [`${inner}a`, `${inner}b`] : sections[section]();
    return [`${indent}${group}:`, ...chosen.flatMap((section) => [`${indent}  ${section}:`, ...asText(section)])];
  }

  yaml() {
    const groups = this.times(1, 3, () => this.yamlGroup(this.group(), ''));
    return `${[this.pick(['---', '# note']), ...groups.flat(), ...(this.chance(0.05) ? ['stray: 1'] : [])].join(this.pick(['\n', '\n', '\r\n']))}\n`;
  }

  data = (least = 0) => Object.fromEntries(this.times(least, 3, () => [this.pick(NAMES), this.pick(DATA_VALUES)]));

  json() {
    const group = (name) => ({
      hosts: Object.fromEntries(
        this.times(0, 3, () => [this.pattern(), this.faulty(this.pick([null, this.data()]), ['text'])]),
      ),
      children: Object.fromEntries(this.childrenOf(name).map((child) => [child, null])),
      vars: this.data(),
    });
    return JSON.stringify(Object.fromEntries(this.times(1, 3, this.group).map((name) => [name, group(name)])), null, 2);
  }

  toml() {
    const value = (data) =>
      typeof data === 'object' && !Array.isArray(data)
        ? `{ ${Object.entries(data)
            .map(([key, item]) => `${JSON.stringify(key)} = ${value(item)}`)
            .join(', ')} }`
        : JSON.stringify(data);
    const tables = [...new Set(this.times(1, 3, this.group))].flatMap((group) => [
      `[${group}]`,
      `children = ${this.faulty(value(this.childrenOf(group)), ['"web"'])}`,
      `vars = ${value(this.data())}`,
      `[${group}.hosts]`,
      ...[...new Set(this.times(0, 3, this.pattern))].map(
        (pattern) => `${JSON.stringify(pattern)} = ${value(this.data())}`,
      ),
    ]);
    return `${tables.join('\n')}\n`;
  }

  saved() {
    const group = (name) =>
      this.pick([
        () => this.some(this.hosts, 0, 3),
        () => this.data(),
        () => ({ hosts: this.some(this.hosts, 1, 3), vars: this.faulty(this.data(), [null]) }),
        () => ({ hosts: this.some(this.hosts, 0, 2), children: this.childrenOf(name) }),
      ])();
    const hostvars = Object.fromEntries(this.some(this.hosts, 0, 3).map((host) => [host, this.data()]));
    return JSON.stringify({
      ...Object.fromEntries(this.times(1, 4, this.group).map((name) => [name, group(name)])),
      _meta: { hostvars },
    });
  }

  addSource(stem, formats) {
    const format = this.pick(formats);
    const endings = {
      ini: ['.ini', '', '.ini', '.yml'],
      yaml: ['.yml', '.yaml', ''],
      json: ['.json'],
      toml: ['.toml'],
      saved: ['.json'],
    };
    const path = stem + this.faulty(this.pick(endings[format]), format === 'yaml' ? ['.ini'] : endings[format]);
    this.files[path] = this[format]();
    if (format === 'saved') this.dynamic.push(path);
    return path;
  }

  addVariables(folder) {
    for (const [kind, owners] of [
      ['group_vars', [...this.groups, 'all', 'ungrouped']],
      ['host_vars', this.hosts],
    ])
      for (const owner of this.some(owners, 0, 4))
        for (const ending of this.some(
          ['.yml', '.yml', '.yaml', '.json', '.ini', '/a.yml', '/B', '/sub/c.yaml', '/d.d/e.yml', '/.f.yml'],
          1,
          3,
        )) {
          const text = ending === '.json' ? JSON.stringify(this.data()) : `${this.yamlVariables('', 0).join('\n')}\n`;
          this.files[`${folder}${kind}/${owner}${ending}`] = this.faulty(text, ['a=1\n', '- a\n', '[]\n']);
        }
  }
}

export function generate(seed) {
  const made = new Case(seed);
  const layout = made.pick(['file', 'file', 'folder', 'several']);
  // TOML stands alone: after another format Ansible marks its strings unsafe, which is not copied.
  const mixable = ['ini', 'ini', 'yaml', 'yaml', 'json'];
  let sources = ['one'];
  if (layout === 'file') sources = [made.addSource('one/hosts', [...mixable, 'toml', 'saved'])];
  if (layout === 'several') sources = ['one/hosts', 'two/hosts'].map((stem) => made.addSource(stem, mixable));
  if (layout === 'folder')
    for (const stem of ['main', ...made.some(['10-a', '9-b', 'Z', 'east/hosts', 'east-2', '.hidden'], 0, 2)])
      made.addSource(`one/${stem}`, mixable);
  for (const folder of ['one/', 'two/', '']) if (made.chance(0.6)) made.addVariables(folder);
  const action = made.pick(['--list', '--list', '--list', '--list', '--list', '--list', '--graph', '--export']);
  return {
    seed,
    files: made.files,
    dynamic: made.dynamic,
    sources,
    action,
    config: made.pick([0, 0, 0, 0, 0, 1, 1, 1, 2, 3]),
  };
}
