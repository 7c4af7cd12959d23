import { parseAddress } from '../../core/addresses.js';
import { isDnsName } from '../../core/names.js';
import { mapFact, type Fact } from '../../core/fact.js';

const MISPLACED: readonly (readonly [RegExp, string])[] = [
  [/:\/\//, 'it has a scheme'],
  [/@/, 'it has a user name'],
  [/\s|,/, 'it has a blank or a comma'],
  [/\/\d+$/, 'it has a prefix length'],
  [/\//, 'it has a path'],
  [/^([^:]*|\[.*\]):\d*$/, 'it has a port'],
  [/^[\d.]+$/, 'it is no valid IP address'],
];

/** What makes `text` more or less than a host name or an IP address, if anything does. It completes "..., because". */
export function hostFault(text: string): string | undefined {
  return parseAddress(text) ? undefined : MISPLACED.find(([sign]) => sign.test(text))?.[1];
}

/** Whether a certificate can name it: an IP address, or a DNS name that may start with a wildcard. */
export function isCertificateName(text: string): boolean {
  return parseAddress(text) !== undefined || isDnsName(text.toLowerCase().replace(/^\*\./, ''));
}

/** As Go splits `host:port`. Text with no port, such as a bare IPv6 address, is all host. */
export function splitEndpoint(text: string): { readonly host: string; readonly port: string | undefined } {
  const [, bracketed, plain, port] = /^(?:\[([^\]]*)\]|([^:]*)):([^:]*)$/.exec(text) ?? [];
  return { host: bracketed ?? plain ?? text, port };
}

/** The setting's host, where that is an IP address. */
export function addressOfEndpoint(endpoint: Fact<string>): Fact<string> {
  return mapFact(endpoint, (text) => parseAddress(splitEndpoint(text).host)?.text);
}
