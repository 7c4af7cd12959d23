import { apparentFormat } from '../reading/formats.js';
import { sealOf } from '../reading/opening.js';
import { SECTIONS } from '../reading/shapes.js';
import { significantLines } from '../../formats/ini/index.js';
import { extensionOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import type { InstallerGroups } from '../installer-groups.js';

/**
 * What a file's text says about its being an inventory, strongest first:
 * - `certain`: only an inventory is written so.
 * - `marked`: it has the shape of one, and Ansible's own variables.
 * - `shaped`: it has the shape of one, as some other files do.
 * - `faint`: it has sections, and lines that start as hosts do, but many faults.
 * - `bare`: it is a list of names.
 * - `opaque`: it may be a script, a plugin's configuration or an encrypted inventory.
 */
export type Evidence = 'certain' | 'marked' | 'shaped' | 'faint' | 'bare' | 'opaque';

/** The opening of a file shows what it is. */
const MOST_CHARACTERS = 60_000;
const MOST_LINES = 300;
const CONNECTION_VARIABLE = /\bansible_(?:host|user|port|connection|ssh_\w{1,30}|become\w{0,10}|python_interpreter)\b/;
const HOST_LINE = /^[^\s=]*[^\s=:;,(){](?:\s+(?:[\w.-]+=|#)|$)/;
const SETTING = /^[\w.-]+\s*(?:=|:$)/;
const BUILD_FILE = /(?:^|\/)(?:(?:gnu)?make|docker|container|jenkins|vagrant|just)file[^/]*$/i;
const NOT_INI = new Set(['.sh', '.bash', '.py', '.tf', '.hcl', '.service', '.repo', '.desktop']);

/** What a line of an INI file may be. A `loose` one starts as a host line does, and goes on otherwise. */
type LineKind = 'host' | 'loose' | 'variable' | 'setting' | 'other';

function kindOfLine(text: string, inVars: boolean): LineKind {
  if (inVars) return text.includes('=') ? 'variable' : 'other';
  if (HOST_LINE.test(text)) return 'host';
  if (SETTING.test(text)) return 'setting';
  return /^[\w.[\]:-]*[\w\]]\s/.test(text) ? 'loose' : 'other';
}

/** The kinds of a file's lines, and the signs among them. */
type Survey = Record<'lines' | 'misfits' | 'headers' | 'hosts' | 'loose', number> &
  Record<'marked' | 'special', boolean>;

function surveyIni(file: SourceFile, installers: InstallerGroups): Survey {
  const seen = { lines: 0, misfits: 0, headers: 0, hosts: 0, loose: 0, marked: false, special: false };
  let [inVars, inSetting] = [false, false];
  for (const line of significantLines(file)) {
    const text = line.text.slice(0, 500);
    if (/^\[[^[\]=]+(?:\]\s*(?:[#;]|$)|$)/.test(text)) {
      const [name = '', suffix = ''] = text.slice(1).split(']', 1).join('').split(/: */);
      [inVars, inSetting] = [/^vars?$/.test(suffix), false];
      seen.headers += 1;
      seen.special ||= inVars || /^child(?:ren|s)?$/.test(suffix) || installers.telling(name);
    } else {
      // In the settings of other tools, the indented lines after `key =` are the items of its value.
      const isItem: boolean = inSetting && /[ \t]/.test(file.text.charAt(line.start - 1));
      const kind: LineKind = isItem ? 'setting' : kindOfLine(text, inVars);
      const connects: boolean = !isItem && CONNECTION_VARIABLE.test(text);
      const marks = connects && (kind === 'setting' ? seen.hosts > 0 : kind !== 'other' && /[\s=]/.test(text));
      inSetting = kind === 'setting' && !connects;
      seen.marked ||= marks;
      seen.hosts += Number(kind === 'host');
      seen.loose += Number(kind === 'loose');
      seen.misfits += Number(kind !== 'host' && kind !== 'variable' && !marks && !/^ansible_\w+\s*=/.test(text));
    }
    seen.lines += 1;
    if (seen.lines >= MOST_LINES || (seen.headers === 0 && seen.misfits > 5)) break;
  }
  return seen;
}

function iniEvidence(file: SourceFile, installers: InstallerGroups): Evidence | undefined {
  const { lines, misfits, headers, hosts, loose, marked, special } = surveyIni(file, installers);
  if (headers > 0 && (special || marked) && misfits * 2 <= lines) return 'certain';
  if (marked && misfits * 3 <= lines) return 'marked';
  if (headers > 0 && (hosts > 0 ? misfits * 3 <= lines : misfits === 0)) return 'shaped';
  if (headers > 0) return (hosts + loose + headers) * 2 >= lines && hosts + loose > 0 ? 'faint' : undefined;
  return hosts > 0 && misfits === 0 ? 'bare' : undefined;
}

/** The keys at the top of a YAML file, each with the keys directly under it. It is read from the text, which may be broken. */
function outlineOf(opening: string): Map<string, string[]> {
  const outline = new Map<string, string[]>();
  let keys: string[] = [];
  let [topIndent, keyIndent] = [Infinity, Infinity];
  for (const [, { length: indent } = '', key = '', rest = ''] of opening.matchAll(
    /^([ \t\xa0]*)["']?([^\s#:"']+)["']?(.*)/gm,
  )) {
    if (key === '---' || key.startsWith('%')) continue;
    topIndent = Math.min(topIndent, indent);
    if (indent === topIndent) {
      outline.set(key, (keys = /^: *\{\s*["']?(\w+)/.exec(rest)?.slice(1) ?? []));
      keyIndent = Infinity;
    } else if (indent <= keyIndent && key !== '-') {
      keyIndent = indent;
      keys.push(key);
    }
  }
  return outline;
}

function yamlEvidence(opening: string, installers: InstallerGroups): Evidence | undefined {
  if (/^plugin: *["']?[\w.]+["']?\s*(?:#|$)/m.test(opening)) return 'opaque';
  if (!/(?:host|children|vars)s?["']?(?::|\s*$)/m.test(opening) || /^(?:apiVersion|kind):/m.test(opening))
    return undefined;
  const outline = outlineOf(opening);
  if (outline.has('-') && !outline.has('all')) return undefined;
  const hasSection = (keys: readonly string[] = []): boolean => keys.some((key) => SECTIONS.includes(key));
  const marked = CONNECTION_VARIABLE.test(opening);
  if (hasSection(outline.get('all')) || (outline.has('all') && marked)) return 'certain';
  const groups = [...outline].filter(
    ([, keys]) => keys.filter((key) => SECTIONS.includes(key)).length * 2 >= Math.max(keys.length, 1),
  );
  if (groups.some(([name]) => installers.telling(name))) return 'certain';
  const [firstKey] = outline.keys();
  if (groups.length * 2 >= outline.size && groups.length > 0) return marked ? 'marked' : 'shaped';
  return marked && (firstKey === 'hosts' || firstKey === 'children') ? 'shaped' : undefined;
}

function jsonEvidence({ text }: SourceFile, opening: string): Evidence | undefined {
  const first = /^\s*\{\s*"?([^\s":]+)"?\s*(?::\s*)?\{\s*"?(?:hosts|children|vars|hostvars)"?\s*[:[{]/.exec(
    opening,
  )?.[1];
  const hasMeta = text.includes('"hostvars"') && /"_meta"\s*(?::\s*)?\{\s*"hostvars"/.test(text);
  if (first === 'all' || first === '_meta' || (first !== undefined && hasMeta)) return 'certain';
  if (first === undefined) return hasMeta && /^\s*\{\s*"[^"]+"\s*:\s*\[\s*"/.test(opening) ? 'marked' : undefined;
  return CONNECTION_VARIABLE.test(opening) ? 'marked' : 'shaped';
}

function tomlEvidence(opening: string): Evidence | undefined {
  if (/^\[all\.(?:hosts|vars)[\].]/m.test(opening)) return 'certain';
  if (!/^\[[\w-]+\.(?:hosts|vars)[\].]|^(?:children|hosts) *= *\[/m.test(opening)) return undefined;
  if (CONNECTION_VARIABLE.test(opening)) return 'marked';
  return /^\[[\w-]+\.hosts[\].]|^children/m.test(opening) ? 'shaped' : undefined;
}

/** `hinted`: its name or its neighbours suggest an inventory. Without that, a file with no telling word is not looked at. */
export function evidenceOf(file: SourceFile, hinted: boolean, installers: InstallerGroups): Evidence | undefined {
  const opening = file.text.slice(0, MOST_CHARACTERS);
  if (
    !hinted &&
    !/ansible_|children|:vars\]|hostvars|^all:|"all"|^\[all\./m.test(opening) &&
    !installers.mention(opening)
  )
    return undefined;
  if (sealOf(file) !== undefined) return 'opaque';
  if (opening.startsWith('#!')) return file.text.includes('--list') ? 'opaque' : undefined;
  const extension = extensionOf(file.path);
  if (NOT_INI.has(extension) || BUILD_FILE.test(file.path)) return undefined;
  if (extension === '.toml') return tomlEvidence(opening);
  if (/^\s*\{(?![{%#])/.test(opening)) return jsonEvidence(file, opening);
  if (apparentFormat(file) === 'yaml')
    return yamlEvidence(opening, installers) ?? (extension === '.ini' ? iniEvidence(file, installers) : undefined);
  return iniEvidence(file, installers);
}
