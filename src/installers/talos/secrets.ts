import { hasPrivateKey } from '../../core/literal-secret.js';
import { classify } from '../../core/classify.js';
import { classified } from '../../core/unknowns.js';
import type { StringValue, Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { findFiles } from '../../repo/documents.js';
import { listChecked } from '../../repo/listing.js';
import { defineQuery } from '../../workspace/query.js';
import { isSecretsFile } from './sources/recognise.js';

/** The keys that hold a key or a token of the cluster, in a machine configuration or in its secrets. */
export const SECRET_KEY = /^(?:key|token|secret|bootstraptoken|\w+encryptionsecret|privatekey|clustersecret)$/i;

const TOKEN = /^[a-z\d]{6}\.[a-z\d]{16}$/;
const RANDOM_BYTES = /^[A-Za-z\d+/]{43}=$/;

export const secretsFiles = defineQuery('Talos secrets', (db): Value[] =>
  findFiles(db, isSecretsFile).flatMap((file) => {
    listChecked(db, file.path, 'talos');
    return parseYaml(file, 'go').documents.map((root) => classified(root));
  }),
);

/** Whether it has the form of a real key or token, which a placeholder or a reference to a vault has not. */
export function isRealSecret({ value }: StringValue): boolean {
  if (TOKEN.test(value) || RANDOM_BYTES.test(value))
    return classify(value, 'secret') === 'literal' || RANDOM_BYTES.test(value);
  return [value, Buffer.from(value, 'base64').toString('latin1')].some((text) =>
    hasPrivateKey(text.replace('ED25519 ', '')),
  );
}
