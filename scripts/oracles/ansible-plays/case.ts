export type Files = Readonly<Record<string, string>>;

/** A small project in two forms. Its playbook is `site.yml`, and runs nothing but `debug` and `assert`. */
export interface Case {
  /** It must report `wrong` as an error, and say nothing of `right`. */
  readonly rule: string;
  readonly name: string;
  /** Files of both forms. Without `hosts.ini` and `ansible.cfg`, the group `web` has the local host `web1`. */
  readonly given?: Files;
  /** The base revision, for a rule about changes. */
  readonly before?: Files;
  /** Absent for a healthy look-alike. */
  readonly wrong?: Files;
  readonly right: Files;
  /** `load` asks `--syntax-check`; by default the playbook is run. */
  readonly stage?: 'load' | 'run';
  /** What Ansible prints for `wrong`, so that it does not fail for another reason. */
  readonly says?: RegExp;
  /** For a fault that the rule gives as a warning. */
  readonly severity?: 'error' | 'warning';
}

/** A playbook of one play on `web`. Each line of `body` is indented under the play. */
export function site(body: string): Files {
  return { 'site.yml': `- hosts: web\n  gather_facts: false\n${body.replace(/^(?=.)/gm, '  ')}\n` };
}
