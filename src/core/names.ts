const LABEL = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/;
const LONGEST_NAME = 253;

/** An RFC 1123 subdomain in lower case, which Kubernetes demands of node and object names. */
export function isDnsName(text: string): boolean {
  return text.length <= LONGEST_NAME && text.split('.').every((label) => LABEL.test(label));
}
