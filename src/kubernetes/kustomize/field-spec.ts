/** A field that a transformer changes. An empty `kind`, `group` or `version` stands for any. */
export interface FieldSpec {
  /** The transformer, by its key in a `configurations` file. */
  readonly use: string;
  readonly kind: string;
  readonly group?: string;
  readonly version?: string;
  readonly path: readonly string[];
  readonly create: boolean;
  /** For `nameReference`: the kind of object that the field names. */
  readonly names?: string;
}
