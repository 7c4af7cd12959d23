import { extensionOf, nameOf } from '../core/paths.js';
import type { Db } from '../workspace/query.js';
import { lookalikes } from './lookalikes.js';

/** Inventories go by any name, so discovery lists the endings that it need not open, not those that it must. */
const NEVER_CONFIGURATION = new Set(
  `md markdown mdx rst adoc txt html htm xml svg css scss sass less csv tsv log lock sum mod map snap patch diff tex po pot
  js mjs cjs jsx ts mts cts tsx vue svelte go rs c h cc cpp cxx hpp hh cs java kt kts scala groovy gradle rb erb php pl pm lua swift m mm dart ex exs erl
  hs ml r jl s asm sql proto graphql ps1 psm1 bat cmd py pyi pyc ipynb bzl bazel cmake mk nix dts dtsi jsonnet libsonnet cue rego
  png jpg jpeg gif webp ico bmp tif tiff pdf doc docx xls xlsx ppt pptx drawio excalidraw mp3 mp4 mov wav ogg webm ttf otf woff woff2 eot
  zip gz tgz bz2 xz zst tar 7z jar war whl rpm deb iso img bin exe dll so dylib o a class wasm db sqlite pem crt cer der csr p12 jks gpg asc pub`
    .split(/\s+/)
    .map((ending) => `.${ending}`),
);
/** A saved inventory or an inventory script may have one of these endings. */
const SOMETIMES_INVENTORY = new Set(['.txt', '.py']);
const LIKELY_NAME = /^(hosts|inventory|cluster)(\.(ya?ml|ini|json|toml))?$|\.tfvars(\.json)?$/;

/** Whether discovery opens the file at all. */
export function isCandidate(path: string): boolean {
  const ending = extensionOf(path).toLowerCase();
  return !NEVER_CONFIGURATION.has(ending) || (SOMETIMES_INVENTORY.has(ending) && /hosts|inventor/i.test(path));
}

/** Whether a reader would expect this file to be checked, and so should be told if it is not. */
export function hasLikelyName(db: Db, path: string): boolean {
  const name = nameOf(path);
  return LIKELY_NAME.test(name) || db.get(lookalikes).some((each) => each.name?.test(name));
}
