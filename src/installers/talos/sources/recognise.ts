import type { SourceFile } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import { childOf, homesOf, kinds, MAIN, shapeAt, shapeOfKind } from '../shapes.js';

export const TEMPLATE_ENDING = /\.(?:j2|jinja2?|tpl|tmpl|tftpl|template)$/;
const ROOT_KEYS = ['machine', 'cluster', 'version', 'debug', 'persist', 'sops'];
/** Helm charts have these under `cluster` too. */
const COMMON_KEYS = ['id', 'secret', 'token', 'type', 'env', 'ca', 'clusterName', 'image'];
const SECTION = /^(machine|cluster):[ \t]*(?:#.*)?\r?\n((?:(?:[ \t#{%].*)?\r?\n)*[ \t].*)/gm;
const SECTION_LINE = /^ ?(machine|cluster):?[ \t]*$/im;
const OPERATION = /\bpath"?: *["']?\/(machine|cluster)\/(\w+)/;

function keysOfSection(body: string): string[] {
  const lines = [...body.matchAll(/^([ \t]+)(\w+):/gm)];
  return lines.filter(([, indent]) => indent === lines[0]?.[1]).map(([, , key = '']) => key);
}

function hasMainDocument(text: string, isExpected: boolean): boolean {
  const sections = [...text.matchAll(SECTION)].map(([, name = '', body = '']) => {
    const shape = shapeAt(MAIN, name);
    const keys = keysOfSection(body);
    const known = keys
      .map((key) =>
        childOf(shape, key) ? key : isExpected ? didYouMean(key, Object.keys(shape.keys ?? {})) : undefined,
      )
      .filter((key) => key !== undefined);
    return (
      known.length * 2 > keys.length - Number(isExpected) &&
      known.some((key) => !COMMON_KEYS.includes(key)) &&
      (name === 'machine' || isExpected || known.length === keys.length)
    );
  });
  if (!sections.includes(true)) return false;
  if (/^version: *["']?v1alpha1/m.test(text)) return true;
  const foreign = [...text.matchAll(/^(\w+):/gm)].map(([, key = '']) => key).filter((key) => !ROOT_KEYS.includes(key));
  const isAstray = (key: string): boolean =>
    didYouMean(key, ROOT_KEYS) !== undefined || homesOf(shapeOfKind(MAIN) ?? shapeAt(MAIN, ''), key).length > 0;
  return foreign.length === 0 || (isExpected && foreign.length === 1 && foreign.every(isAstray));
}

function hasDocument(text: string): boolean {
  const kind = /^kind: *["']?(\w+Config)\b/m.exec(text)?.[1];
  const version = /^apiVersion: *["']?([^\s"']+)/m.exec(text)?.[1];
  if (kind === undefined) return false;
  if (version === undefined) return shapeOfKind(kind) !== undefined && !/^(?:metadata|spec):/m.test(text);
  return version === 'v1alpha1' && (shapeOfKind(kind) ?? didYouMean(kind, Object.keys(kinds()))) !== undefined;
}

/** By its lines alone, so that it holds for a broken file and a template too. `isExpected` forgives a typo. */
export function looksLikePatch(text: string, isExpected: boolean): boolean {
  const [, section, key = ''] = OPERATION.exec(text) ?? [];
  if (section !== undefined && /^(?:\s|#.*\n|---)*(?:\[\s*\{|- +(?:op|path):)/.test(text))
    return isExpected || childOf(shapeAt(MAIN, section), key) !== undefined;
  return text
    .replace(/\r(?!\n)/g, '\n')
    .split(/^---/m)
    .some((document) => hasMainDocument(document, isExpected) || hasDocument(document));
}

export function isPatchFile({ path, text, derivation }: SourceFile): boolean {
  if (!/^(?:machine:|cluster:|kind: *["']?\w+Config\b)|\/(?:machine|cluster)\//m.test(text)) return false;
  return (
    (derivation !== undefined || /\.(?:ya?ml|json)$/.test(path) || TEMPLATE_ENDING.test(path)) &&
    looksLikePatch(text, /talos/i.test(path))
  );
}

/** It would be a patch without a lost colon, a stray space or a wrong case in the lines that show one. */
export function isDamagedPatch({ path, text }: SourceFile): boolean {
  if (!SECTION_LINE.test(text)) return false;
  const corrected = text
    .replace(new RegExp(SECTION_LINE, 'gim'), (_, name: string) => `${name.toLowerCase()}:`)
    .replace(/^( +[a-z]\w+)(?: |(?=\r?$))/gm, '$1: ');
  return corrected !== text && looksLikePatch(corrected, /talos/i.test(path));
}

/** What `talosctl gen secrets` writes, and the client's configuration. */
export function isSecretsFile({ text }: SourceFile): boolean {
  return (
    (/^trustdinfo:/m.test(text) && /^certs:/m.test(text)) ||
    (/^context:/m.test(text) && /^contexts:/m.test(text) && /^[ \t]+crt:/m.test(text))
  );
}
