// Checks the examples of upstream projects: their YAML and tfvars files, and the YAML blocks of their Markdown pages.
// Each is checked alone, under a neutral path. Usage: npx tsx scripts/oracles/upstream-examples.mjs CLONE...
import { readdirSync, readFileSync } from 'node:fs';
import { basename, extname, join, relative } from 'node:path';
import { check, memoryWorkspace } from '../../src/index.js';
const KINDS = /^(rke|kubeadm|k0s|metallb.*|kube-vip|configmap|viya4.*|Terraform variables)$/;
const NOT_EXAMPLES = /(^|\/)(\.git|\.github|vendor|node_modules|templates|testdata|roles|playbooks|design)\//;
const BLOCK = /^( *)```+ *(\w*).*\n([^]*?)^ *```/gm;
/** The command that printed the rest of a block. */
const PROMPT = /^\$ .*/;

function examplesIn(path, text) {
  const ending = extname(path);
  if (/^\.(ya?ml|tfvars)$/.test(ending)) return [{ source: path, name: `it${ending}`, text, line: 0 }];
  return [...text.matchAll(BLOCK)]
    .filter(({ 2: language }) => /^(ya?ml)?$/.test(language))
    .map(({ 1: indent, 3: block, index }) => ({
      source: path,
      name: 'it.yaml',
      text: block.replaceAll(new RegExp(`^ {0,${indent.length}}`, 'gm'), '').replace(PROMPT, ''),
      line: text.slice(0, index).split('\n').length,
    }));
}

for (const clone of process.argv.slice(2)) {
  const examples = readdirSync(clone, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.(ya?ml|tfvars|md)$/.test(entry.name))
    .map((entry) => relative(clone, join(entry.parentPath, entry.name)))
    .filter((path) => !NOT_EXAMPLES.test(path))
    .flatMap((path) => examplesIn(path, readFileSync(join(clone, path), 'utf8')));
  const tally = { checked: 0, 'with an error': 0 };
  for (const { source, name, text, line } of examples) {
    const { findings, files } = await check({ workspace: memoryWorkspace({ [name]: text }) });
    if (![...files.checked, ...(files.scanned ?? [])].some(({ kind }) => KINDS.test(kind))) continue;
    tally.checked += 1;
    if (findings.some(({ severity }) => severity === 'error')) tally['with an error'] += 1;
    for (const finding of findings.filter(({ severity }) => severity !== 'notice'))
      console.log(`  ${finding.severity} ${finding.rule} ${source}:${line + finding.line} ${finding.message}`);
  }
  console.log(`${basename(clone)}:`, tally);
}
