import type { Diagnostic } from '../../../core/diagnostic.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { suggesting } from '../shapes/suggestion.js';
import { HOLE, type Format, type Line } from './lines.js';

const OF_PROCESSES =
  'User Group WorkingDirectory Environment EnvironmentFile StandardOutput StandardError SyslogIdentifier LimitNOFILE KillMode KillSignal RuntimeDirectory StateDirectory NoNewPrivileges ProtectSystem ProtectHome PrivateTmp ReadWritePaths AmbientCapabilities';
/** The most used keys. There are many more, so only a near miss or a wrong section is a mistake. */
const KEYS = new Map(
  Object.entries({
    Unit: 'Description Documentation After Before Wants Requires Requisite BindsTo BindTo PartOf Conflicts OnFailure RequiresMountsFor ConditionPathExists DefaultDependencies StartLimitIntervalSec',
    Service: `Type ExecStart ExecStartPre ExecStartPost ExecStop ExecStopPost ExecReload Restart RestartSec RemainAfterExit PIDFile TimeoutSec TimeoutStartSec TimeoutStopSec SuccessExitStatus ${OF_PROCESSES}`,
    Timer:
      'OnCalendar OnBootSec OnStartupSec OnActiveSec OnUnitActiveSec OnUnitInactiveSec Persistent RandomizedDelaySec AccuracySec Unit',
    Install: 'WantedBy RequiredBy Alias Also',
  }).map(([section, keys]) => [section, keys.split(' ')]),
);
const IGNORES = 'systemd only logs "Unknown key name", and ignores the line.';

function ofSetting(section: string, { text, at }: Line): Diagnostic | undefined {
  const keys = KEYS.get(section);
  const key = /^(\w+) *=/.exec(text)?.[1];
  if (!keys || key === undefined || keys.includes(key)) return undefined;
  const home = [...KEYS].find(([, others]) => others.includes(key))?.[0];
  if (home !== undefined)
    return {
      at,
      identity: key,
      message: `${key} belongs under [${home}], not [${section}]`,
      help: `${IGNORES} Move it.`,
    };
  const meant = didYouMean(key, keys, 1);
  return meant === undefined
    ? undefined
    : { ...suggesting(at, key, meant, `[${section}] has no key ${quote(key)}`), help: IGNORES };
}

export const systemdUnit: Format = (lines) => {
  let section = '';
  return lines
    .filter(({ text }) => !/^[#;]/.test(text))
    .flatMap((line, index, all) => {
      const before = all[index - 1]?.text ?? '';
      // A tag may write a header, so the section is then unknown.
      if (line.text.startsWith('[')) section = /^\[(\w+)\]$/.exec(line.text)?.[1] ?? '';
      else if (
        line.text.startsWith(HOLE) &&
        /^\{\{|include/.test(line.at.file.text.slice(line.at.start, line.at.start + 12))
      )
        section = '';
      if (line.text === `[${section}]` && !KEYS.has(section)) {
        const meant = didYouMean(section, KEYS.keys(), 1);
        const help = 'systemd only logs "Unknown section", and ignores all that is under it.';
        return meant === undefined
          ? []
          : { ...suggesting(line.at, section, meant, `A unit has no section ${quote(section)}`), help };
      }
      return before.includes('\\') ? [] : (ofSetting(section, line) ?? []);
    });
};
