import fc from 'fast-check';

const textOf = (letters: string, minLength: number, maxLength: number) =>
  fc.string({ unit: fc.noBias(fc.constantFrom(...letters)), minLength, maxLength });
const LOWER = 'abcdefghijklmnopqrstuvwxyz';

/** Random text. Its opening makes sure that it is no word of ours, and finds it in a report in whatever case. */
export const randomSecret = fc
  .tuple(
    fc.constantFrom('zq7xk', 'Zq7xK', 'ZQ7XK'),
    fc.oneof(
      textOf(LOWER, 3, 12),
      textOf('0123456789abcdef', 8, 32),
      textOf(`${LOWER}${LOWER.toUpperCase()}0123456789+/!@$%`, 4, 24),
    ),
  )
  .map((parts) => parts.join(''));
export const SECRET_MARK = /zq7xk/i;

const randomName = fc.array(textOf(LOWER, 3, 7), { minLength: 1, maxLength: 3 }).map((words) => words.join('_'));

/** `NAME` stands for a name and `TEXT` for the secret. */
const SHAPES = [
  ...['NAME: TEXT', 'NAME: "TEXT"', "NAME: 'two TEXT'", 'NAME: [TEXT]', 'NAME:\n  - TEXT', 'NAME: {a: TEXT}'],
  ...['NAME: |\n  TEXT', 'NAME: >-\n  TEXT', '# NAME: TEXT', 'NAME: 1 # TEXT', '"NAME": "TEXT",', 'NAME = "TEXT"'],
  ...['NAME: https://TEXT@example.com/a', 'NAME: https://example.com/a?b=TEXT', 'NAME: admin:TEXT', 'NAME: --x TEXT'],
  ...[`NAME: "{{ 'TEXT' | upper }}"`, 'NAME: [{name: A, value: TEXT}]', 'NAME: {{ a }}TEXT', 'NAME: "TEXT'],
  ...[
    'NAME TEXT',
    'NAME:TEXT',
    'NAME: TEXT: x',
    'NAME: *TEXT',
    'NAME: !TEXT',
    '\tNAME: TEXT',
    'NAME: \u201cTEXT\u201d',
  ],
  ...['NAME=TEXT', 'NAME=a #TEXT', 'h9 NAME=TEXT', 'h9 NAME TEXT', 'h9 NAME="TEXT', 'h9 NAME = TEXT', 'NAME = TEXT'],
];

/** Lines that hold random text under a random name, in one of many shapes, well formed or not. */
export const secretLines = fc
  .tuple(fc.constantFrom(...SHAPES), randomName, randomSecret)
  .map(([shape, name, secret]) => shape.replace('NAME', name).replace('TEXT', () => secret));
