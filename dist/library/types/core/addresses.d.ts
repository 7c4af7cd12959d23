export type Family = 4 | 6;
/** Every address from `first` to `last`. A single address and a network are ranges too. */
export interface AddressRange {
    readonly family: Family;
    readonly first: bigint;
    readonly last: bigint;
    /** As written. */
    readonly text: string;
}
export interface Cidr extends AddressRange {
    readonly prefix: number;
    /** The text names an address inside the network, not its start. */
    readonly hasHostBits: boolean;
}
export declare const ADDRESS_BITS: Record<Family, number>;
/** One address. Leading zeros and short forms are refused, as Go and Python refuse them. */
export declare function parseAddress(text: string): AddressRange | undefined;
export declare function parseCidr(text: string): Cidr | undefined;
export declare function formatAddress(family: Family, number: bigint): string;
/** The network in its plain form, without host bits. */
export declare function formatCidr({ family, first, prefix }: Cidr): string;
export declare function overlaps(left: AddressRange, right: AddressRange): boolean;
export declare function contains(outer: AddressRange, inner: AddressRange): boolean;
export declare function sameRange(left: AddressRange, right: AddressRange): boolean;
/** Whether part of an IPv4 range belongs to someone on the internet. IPv6 is never judged: global addresses are normal there. */
export declare function isPublic(range: AddressRange): boolean;
export declare const LAST_PORT = 65535;
export declare function isPort(port: string | number): boolean;
