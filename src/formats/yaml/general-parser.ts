import type { Node, Scalar, YAMLMap } from 'yaml';
import { yaml } from '../packages.js';
import { LIMITS } from '../../core/limits.js';
import { isScalar, type Value } from '../../core/value.js';
import { MapBuilder, overLimit, tooDeep } from '../building.js';
import { readSyntax, type Malformed } from './syntax.js';
import { applyTag } from './tags.js';
import type { TreeBuilder } from './tree-builder.js';

/** go-yaml knows the escape `\'`, which the package leaves as it is. */
function withEscapedApostrophes(written: string): string {
  const source = written.replace(/\\./gs, (escape) => (escape === "\\'" ? "'" : escape));
  return yaml().CST.resolveAsScalar(
    { type: 'double-quoted-scalar', offset: 0, indent: 0, source },
    false,
    () => undefined,
  ).value;
}

/** Turns the `yaml` package's nodes into values. */
class Conversion {
  private readonly text: string;
  private readonly base: number;
  private readonly tree: TreeBuilder;
  /** Where the text of the last node ends; the package's own ranges run on over comments and blank lines. */
  private end = 0;

  constructor(text: string, base: number, tree: TreeBuilder) {
    this.text = text;
    this.base = base;
    this.tree = tree;
  }

  value(node: unknown, depth: number, isKey = false): Value {
    if (!yaml().isNode(node)) return this.tree.plain('', this.base + this.end, this.base + this.end);
    const [start, end] = node.range ?? [this.end, this.end];
    if (yaml().isAlias(node)) {
      this.end = end;
      return this.tree.alias(node.source, this.base + start, depth);
    }
    const { anchor } = node;
    if (!anchor) return this.tagged(node, depth, isKey);
    const at = this.base + this.text.lastIndexOf(`&${anchor}`, start);
    return this.tree.anchor(anchor, at, depth, () => this.tagged(node, depth, isKey));
  }

  private tagged(node: Node, depth: number, isKey: boolean): Value {
    const value = yaml().isScalar(node) ? this.scalar(node, isKey) : this.collection(node, depth);
    if (!node.tag) return value;
    const mark = this.base + Math.max(0, this.text.lastIndexOf('!', value.start - this.base - 1));
    return applyTag(node.tag, this.tree.file.span(mark, mark + 1), value, this.tree);
  }

  private scalar({ range, source = '', type, tag }: Scalar, isKey: boolean): Value {
    const { text, base, tree } = this;
    let [start, end] = range ?? [this.end, this.end];
    const isBlock = type === 'BLOCK_LITERAL' || type === 'BLOCK_FOLDED';
    // Only Kubernetes supplies the line break that the last line of a file lacks.
    const lacksBreak =
      isBlock &&
      tree.dialect !== 'kubernetes' &&
      end === text.length &&
      !text.endsWith('\n') &&
      /\S/.test(text.slice(text.lastIndexOf('\n')));
    if (isBlock || start === end) while (end > 0 && ' \t\r\n'.includes(text.charAt(end - 1))) end -= 1;
    start = Math.min(start, end);
    this.end = end;
    if (isBlock) return tree.string(lacksBreak ? source.replace(/\n$/, '') : source, 'block', base + start, base + end);
    if (type === 'QUOTE_DOUBLE' && source.includes("\\'"))
      return tree.string(withEscapedApostrophes(text.slice(start, end)), 'quoted', base + start, base + end);
    if (type !== 'PLAIN' && type !== undefined) return tree.string(source, 'quoted', base + start, base + end);
    if (tag) return tree.string(source, 'plain', base + start, base + end);
    return isKey ? tree.plain(source, base + start, base + end) : tree.plainValue(source, base + start, base + end);
  }

  private collection(node: Node, depth: number): Value {
    const [first, last] = node.range ?? [this.end, this.end];
    const { file } = this.tree;
    const start = this.base + first;
    const isBracketed =
      (yaml().isMap(node) || yaml().isSeq(node)) && node.flow && '[{'.includes(this.text.charAt(first));
    const finish = (): number => this.base + (isBracketed ? (this.end = last) : this.end);
    this.tree.enter(depth, start);
    if (yaml().isMap(node)) return this.entries(node, depth + 1).build(file, start, finish());
    const items = yaml().isSeq(node) ? node.items.map((item) => this.value(item, depth + 1)) : [];
    return { kind: 'list', items, file, start, end: finish() };
  }

  private entries(node: YAMLMap, depth: number): MapBuilder {
    const map = new MapBuilder();
    for (const pair of node.items) {
      const key = this.value(pair.key, depth, true);
      if (!isScalar(key)) throw this.tree.reject(key, 'Only plain text, a number or a boolean can be a key');
      const anchored = yaml().isNode(pair.value) && !yaml().isAlias(pair.value) && pair.value.anchor !== undefined;
      this.tree.add(map, key, this.value(pair.value, depth), anchored);
    }
    return map;
  }
}

/** Reads any YAML. `text` stands at offset `base` in the file and inside `depth` collections; a flaw's offsets are the file's. */
export function parseGeneral(text: string, base: number, tree: TreeBuilder, depth = 0): Value | Malformed {
  const syntax = readSyntax(text, tree.dialect, LIMITS.yamlTokens - tree.usage.tokens);
  if (syntax.kind !== 'sound' && syntax.kind !== 'malformed') {
    const at = tree.file.span(base + syntax.offset, base + syntax.offset);
    const tooLong = `has more than the limit of ${LIMITS.yamlTokens} tokens outside plain "key: value" and "- item" lines`;
    throw syntax.kind === 'too-deep' ? tooDeep(at) : overLimit(at, tooLong);
  }
  tree.usage.tokens += syntax.tokens;
  if (syntax.kind === 'sound') return new Conversion(text, base, tree).value(syntax.root, depth);
  return {
    ...syntax,
    offset: base + syntax.offset,
    opened: syntax.opened === undefined ? undefined : base + syntax.opened,
  };
}
