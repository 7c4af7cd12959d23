import type { Diagnostic } from '../../../core/diagnostic.js';
import { hasTemplate } from '../../../formats/jinja/index.js';
import { builtinNames } from '../../builtins/index.js';

interface Form extends Pick<Diagnostic, 'help'> {
  /** Tried on `module.argument`. */
  readonly of: RegExp;
  readonly accepts: RegExp;
  /** Completes "ARGUMENT of MODULE ...". */
  readonly fault: string;
  /** What an expression is taken to give. Without it, a value with one is not judged. */
  readonly filler?: string;
}

/** Arguments whose text has a set form, which their modules check only when they run. */
const FORMS: readonly Form[] = [
  {
    of: /^(?:file|copy|template|lineinfile|blockinfile|replace|get_url|unarchive|assemble)\.(?:directory_)?mode$/,
    accepts: /^\s*(?:(?:0o?)?0*[0-7]{1,4}|preserve|[ugoa]*[-+=][-+=rwxXstugo]*(?:,[ugoa]*[-+=][-+=rwxXstugo]*)*|)\s*$/,
    fault: 'is neither octal nor symbolic',
    help: 'The task fails with "mode must be in octal or symbolic form". Write it as "0644" or "u=rw,g=r,o=r".',
  },
  {
    of: /^(?:copy|template|lineinfile|blockinfile|replace|assemble)\.validate$/,
    accepts: /%s|^$/,
    fault: 'has no "%s"',
    help: 'The task fails with "validate must contain %s". Ansible puts the path of the new file there.',
  },
  {
    of: /^get_url\.checksum$/,
    accepts: /^\w+:.|^$/,
    fault: 'does not name its algorithm',
    help: 'The task fails with "The checksum parameter has to be in format <algorithm>:<checksum>". Start it with "sha256:" or the like.',
  },
  {
    of: /^(?:get_url|uri)\.url$/,
    accepts: /^\s*(?:(?:https?|ftp):\/\/[^/]|file:)/i,
    fault: 'does not start with "https://" or another scheme that Ansible knows',
    help: 'The task fails with "unknown url type". Correct the start of the address.',
  },
  {
    of: /^apt_repository\.repo$/,
    accepts: /^\s*(?:ppa:|#|deb(?:-src)?\s+(?:\[[^\]]*\]\s*)?[\w+-]+:\S+\s+\S)/,
    filler: 'x:x x',
    fault: 'is not in the form "deb URL SUITE COMPONENT"',
    help: 'The task fails with "Invalid repository string", or apt refuses the malformed entry.',
  },
  ...(
    [
      ['minute', '[0-5]?\\d', '0 to 59'],
      ['hour', '[01]?\\d|2[0-3]', '0 to 23'],
    ] as const
  ).map(([field, number, range]) => ({
    of: new RegExp(`^cron\\.${field}$`),
    accepts: new RegExp(`^\\s*(?:(?:[*~]|(?:${number})(?:[-~](?:${number}))?)(?:/\\d+)?(?:,|\\s*$))+$`),
    fault: `is not made of numbers from ${range}`,
    help: `crontab refuses it with "bad ${field}", and the job never runs.`,
  })),
];

const LONGEST_TEXT = 300;

type Fault = Pick<Diagnostic, 'message' | 'help'>;

/** `path: /srv state=directory`, where a task was only half turned from `key=value` into YAML. */
function swallowedArgument(module: string, name: string, text: string): Fault | undefined {
  const other = /^(?:path|src|dest|name|pkg|owner|group|mode|state)$/.test(name)
    ? /^(?:\S+\s+)?(\w+)=/.exec(text.replace(/\{\{.*?\}\}/g, 'x'))?.[1]
    : undefined;
  if (other === undefined || module === 'cron' || !builtinNames('arguments', module).has(other)) return undefined;
  return {
    message: `${other}= is inside the value of ${name}, so ${module} does not get it`,
    help: 'Ansible silently takes it for part of the value. Give each argument its own key.',
  };
}

export function formFault(module: string, name: string, text: string): Fault | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  const form = FORMS.find(({ of }) => of.test(`${module}.${name}`));
  const filled = form?.filler === undefined ? text : text.replace(/(?<!^\s*)\{\{.*?\}\}/g, form.filler);
  const isMalformed = form && !hasTemplate(filled) && !form.accepts.test(filled);
  return (
    swallowedArgument(module, name, text) ??
    (isMalformed ? { message: `${name} of ${module} ${form.fault}`, help: form.help } : undefined)
  );
}
