import { HOLE, type Format } from './lines.js';

const ASSIGNMENT = /^(?:export )?\w+=/;
const FEWEST_ASSIGNMENTS = 2;

export const environmentFile: Format = (lines) => {
  const assignments = lines.filter(({ text }) => ASSIGNMENT.test(text));
  // A quote that stays open makes the next lines part of a value.
  const hasLongValue = assignments.some(({ text }) => text.endsWith('\\') || text.split(/["']/).length % 2 === 0);
  if (assignments.length < FEWEST_ASSIGNMENTS || hasLongValue) return [];
  return lines
    .filter(({ text }) => new RegExp(`^[A-Z][A-Z\\d]*_[A-Z\\d_]+(?:[ "'${HOLE}])`).test(text) && !text.includes('='))
    .filter(({ at }) => !at.file.text.slice(at.start, at.end).includes('='))
    .map(({ text, at }) => ({
      at,
      identity: /^\w+/.exec(text)?.[0],
      message: 'This line of an environment file has no "="',
      help: 'The variable is not set: the program skips the line, or refuses the file. Write NAME=value.',
    }));
};
