/** The words for each stage, in the order that a change passes through them. */
const STAGES: readonly RegExp[] = [
  /^(?:dev|devel|development|sandbox)$/,
  /^(?:test|testing|qa)$/,
  /^(?:stage|staging|stg|uat|preprod|nonprod|acceptance)$/,
  /^(?:prod|production|prd)$/,
];

export const PRODUCTION = STAGES.length - 1;

function wordsOf(name: string): string[] {
  return (
    name
      .toLowerCase()
      .replace(/\b(pre|non)[-_]prod(?:uction)?/g, '$1prod')
      .match(/[a-z]+|\d+/g) ?? []
  );
}

const stageOfWord = (word: string): number => STAGES.findIndex((words) => words.test(word));

/** The stage that the first telling name shows. Of `prod-test`, the earlier one counts. */
export function stageOf(...names: readonly string[]): number | undefined {
  const stages = names.map((name) =>
    wordsOf(name)
      .map(stageOfWord)
      .filter((stage) => stage >= 0),
  );
  const telling = stages.find((found) => found.length > 0);
  return telling && Math.min(...telling);
}

/** What `web_staging` and `web_production` have in common. */
export function withoutStage(name: string): string {
  return wordsOf(name)
    .filter((word) => stageOfWord(word) < 0)
    .join(' ');
}
