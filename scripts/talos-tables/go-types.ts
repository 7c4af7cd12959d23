// Reads the names and types of the YAML keys from Talos's Go declarations. No description, example or code is taken.
import { posix } from 'node:path';
import type { Shape, ShapeType } from '../../src/installers/talos/shapes.js';

const CERTIFICATE: Shape = { type: 'keys', keys: { crt: { type: 'text' }, key: { type: 'text' } } };

/** Types that are built in, declared elsewhere or decoded by code of their own. */
const BY_NAME: readonly (readonly [RegExp, Shape | ShapeType])[] = [
  [/^string$/, 'text'],
  [/^bool$/, 'boolean'],
  [/^(u?int\d*|(os\.)?FileMode)$/, 'integer'],
  [/^time\.Duration$/, 'duration'],
  [/(^|\.)Prefix$/, 'prefix'],
  [/(^|\.)Addr$/, 'address'],
  [/(^|\.)Unstructured$/, { type: 'map', of: { type: 'any' } }],
  [/^x509\.PEMEncoded/, CERTIFICATE],
  [/(^|\.)ArgValue$/, 'argument'],
  [/^(nethelpers|cel|netip)\.|(^|\.)(URL|AddrPort|Endpoint|Base64Bytes|PortRange|\w*Size(Matcher)?|\w+Type)$/, 'text'],
];

/** The shape of each kind of document, from Go source by path. The main document is `v1alpha1`. */
export function kindsIn(sources: ReadonlyMap<string, string>): Record<string, Shape> {
  const declared = new Map<string, string>();
  const constants = new Map<string, string>();
  const registered: (readonly [home: string, kind: string, type: string])[] = [];
  for (const [path, source] of sources) {
    const home = posix.basename(posix.dirname(path));
    const text = source.replace(/^\s*\/\/.*$/gm, '');
    for (const [, name, type] of text.matchAll(/^type (\w+) (?:= )?(struct \{\n[^]*?^\}|\S+)/gm))
      declared.set(`${home}.${name ?? ''}`, type ?? '');
    for (const [, name, value] of text.matchAll(/^(?:const |\t)(\w+) += ("\w+")/gm))
      constants.set(`${home}.${name ?? ''}`, value ?? '');
    for (const [, kind = '', type = ''] of text.matchAll(/registry\.Register\((\S+), func[^]*?return &(\w+)\{/g))
      registered.push([home, kind, type]);
  }

  function keysOf(body: string, home: string): Record<string, Shape> {
    const keys: Record<string, Shape> = {};
    for (const [, field = '', type, tags = ''] of body.matchAll(/^\t([\w.]+)(?: +([^\s`]+))?(?: +`(.*)`)?/gm)) {
      const [key = '', ...options] = (/yaml:"(.*?)"/.exec(tags)?.[1] ?? '').split(',');
      if (key === '-' || (type !== undefined && /^[a-z]/.test(field))) continue;
      const shape = shapeOf(type ?? field, home);
      if (options.includes('inline')) Object.assign(keys, shape.keys);
      else keys[key || field.toLowerCase()] = { ...shape, ...(tags.includes('merge:"replace"') && { replaced: true }) };
    }
    return keys;
  }

  function shapeOf(type: string, home: string): Shape {
    if (type.startsWith('*')) return { ...shapeOf(type.slice(1), home), optional: true };
    if (type === '[]byte') return { type: 'any' };
    const [, container, item = ''] = /^(\[\]|map\[string\])\*?(.*)/.exec(type) ?? [];
    if (container) return { type: container === '[]' ? 'list' : 'map', of: shapeOf(item, home) };
    if (type.startsWith('struct')) return { type: 'keys', keys: keysOf(type, home) };
    const known = BY_NAME.find(([pattern]) => pattern.test(type))?.[1];
    if (known) return typeof known === 'string' ? { type: known } : known;
    const name = type.includes('.') ? type : `${home}.${type}`;
    const meaning = declared.get(name);
    return meaning === undefined || meaning === type ? { type: 'any' } : shapeOf(meaning, name.split('.')[0] ?? home);
  }

  return Object.fromEntries(
    registered.map(([home, kind, type]) => [
      (constants.get(`${home}.${kind}`) ?? kind).replaceAll('"', ''),
      shapeOf(type, home),
    ]),
  );
}
