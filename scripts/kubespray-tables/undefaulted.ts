interface File {
  readonly path: string;
  readonly text: string;
}

/** A variable that is printed as it stands, or through filters. */
const PRINTED = /\{\{-? *([a-z]\w+)(?= *[|}.[])/g;
/** A variable that something tests for, gives a fallback or assigns. Too many only silence a finding. */
const PROVIDED = [
  /\b(\w+)(?:\.\w+|\[[^\]]*\])*\)? *(?:\| *(?:default|d)\b|is +(?:not +)?(?:un)?defined)/g,
  /^[ \t-]*(\w+):/gm,
  /\b(?:register|loop_var|index_var): *["']?(\w+)/g,
  /\b(?:set|for) +(\w+)/g,
  /\bfor +\w+ *, *(\w+)/g,
  /\b(\w+)=(?!=)/g,
];
const IN_ROLE = /^roles\/.*\/(?:tasks|templates)\//;
const FROM_ANSIBLE = /^(?:ansible|inventory|playbook|group|role)_/;

const namesIn = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = '']) => name);

const read = new WeakMap<File, { readonly printed: string[]; readonly provided: string[] }>();

function usesOf(file: File): { readonly printed: string[]; readonly provided: string[] } {
  const text = (): string => file.text.replace(/^\s*#.*/gm, '');
  const uses = read.get(file) ?? {
    printed: namesIn(text(), PRINTED),
    provided: PROVIDED.flatMap((pattern) => namesIn(text(), pattern)),
  };
  read.set(file, uses);
  return uses;
}

/** The variables that a role prints although nothing in Kubespray gives them a value. */
export function undefaultedIn(files: readonly File[]): string[] {
  const code = files.filter(({ path }) => !/^(inventory|docs)\/|\.md$/.test(path));
  const provided = new Set(code.flatMap((file) => usesOf(file).provided));
  return code
    .filter(({ path }) => IN_ROLE.test(path))
    .flatMap((file) => usesOf(file).printed)
    .filter((name) => name.includes('_') && !provided.has(name) && !FROM_ANSIBLE.test(name));
}
