/** A ConfigMap for a rule's example, with these lines under `data`. */
export function configMapWith(name: string, lines: readonly string[], namespace?: string): string {
  const metadata = [`name: ${name}`, ...(namespace === undefined ? [] : [`namespace: ${namespace}`])];
  const indented = (items: readonly string[]): string => items.map((line) => `  ${line}\n`).join('');
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n${indented(metadata)}data:\n${indented(lines)}`;
}
