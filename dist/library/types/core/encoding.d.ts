/** `latin1` stands for any bytes that are not UTF-8: it maps each byte to one character, so writing back loses nothing. */
export type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be' | 'latin1';
/** The text and its encoding, or nothing for binary content. */
export declare function decode(content: Uint8Array): {
    text: string;
    encoding: Encoding;
} | undefined;
export declare function encode(text: string, encoding: Encoding): Uint8Array;
