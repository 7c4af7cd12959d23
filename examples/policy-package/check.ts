// Usage: node check.js REPOSITORY [BASE]
import { check, defineConfig, formatReport } from 'cluster-preflight';
import { gradualShrinking, noRootLogin, redundantControlPlane } from './rules.js';

const config = defineConfig({
  rules: { 'cluster/public-range': 'error' },
  policies: [{ id: 'zone-required', hosts: 'kube_node', schema: { required: ['zone'] }, message: 'Every worker needs a zone.' }],
});

const [root, base] = process.argv.slice(2);
const report = await check({ root, base, config, rules: [noRootLogin, redundantControlPlane, gradualShrinking] });

process.stdout.write(formatReport(report, 'text'));
process.exitCode = report.findings.some(({ severity }) => severity === 'error') ? 1 : 0;
