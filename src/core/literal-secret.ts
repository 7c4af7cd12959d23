import type { Diagnostic } from './diagnostic.js';

/** Passwords that images and courses come with, which nobody takes for secret. */
const WELL_KNOWN = /^(?:password|admin|root|ansible|cisco|raspberry|redhat|ubuntu|packer|vagrant)$/i;
const PRIVATE_KEY = /-----BEGIN (?!ENCRYPTED)[A-Z ]{0,30}PRIVATE KEY-----\s*(?:\\n)?[A-Za-z\d+/]{20}/;

/** Whether the text has a private key that is not encrypted. */
export function hasPrivateKey(text: string): boolean {
  return PRIVATE_KEY.test(text);
}

/** The finding for secrets that are committed as `texts`. Its `help` says what to do. */
export function literalSecret(
  texts: readonly string[],
  diagnostic: Diagnostic & { readonly help: string },
): Diagnostic {
  return {
    ...diagnostic,
    help: `Anyone who can read the repository or its history has it. ${diagnostic.help}`,
    severity: texts.every((text) => WELL_KNOWN.test(text)) ? 'notice' : undefined,
  };
}
