/** The job cannot be done as asked: a bad option, a bad configuration, an unknown revision. Its message is for the user. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}
