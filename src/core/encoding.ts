import { isUtf8 } from 'node:buffer';

/** `latin1` stands for any bytes that are not UTF-8: it maps each byte to one character, so writing back loses nothing. */
export type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be' | 'latin1';

const BYTE_ORDER_MARKS: readonly (readonly [Encoding, Buffer])[] = [
  ['utf-8-bom', Buffer.from([0xef, 0xbb, 0xbf])],
  ['utf-16le', Buffer.from([0xff, 0xfe])],
  ['utf-16be', Buffer.from([0xfe, 0xff])],
];
/** As git does, look for a NUL only near the start. */
const BINARY_PROBE_BYTES = 8000;

/** The text and its encoding, or nothing for binary content. */
export function decode(content: Uint8Array): { text: string; encoding: Encoding } | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const [marked, mark] = BYTE_ORDER_MARKS.find(([, opening]) => opening.every((byte, at) => bytes[at] === byte)) ?? [];
  const body = bytes.subarray(mark?.length ?? 0);
  if (marked === 'utf-16le' || marked === 'utf-16be')
    return { text: new TextDecoder(marked).decode(body), encoding: marked };
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return undefined;
  if (!isUtf8(body)) return { text: bytes.toString('latin1'), encoding: 'latin1' };
  return { text: body.toString('utf8'), encoding: marked ?? 'utf-8' };
}

const ENCODERS: Record<Encoding, (text: string) => Buffer> = {
  'utf-8': (text) => Buffer.from(text),
  'utf-8-bom': (text) => Buffer.from(`\ufeff${text}`),
  'utf-16le': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'utf-16be': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  latin1: (text) => Buffer.from(text, 'latin1'),
};

export function encode(text: string, encoding: Encoding): Uint8Array {
  return ENCODERS[encoding](text);
}
