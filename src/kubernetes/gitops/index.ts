import { links } from '../../repo/links.js';
import { nameSources } from '../../repo/names.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { rules as argoRules } from '../argo/rules/index.js';
import { artifactCopies } from '../flux/artifacts.js';
import { rules as fluxRules } from '../flux/rules/index.js';
import { rules } from './rules/index.js';
import { helmReleases, allReleases } from '../helm/index.js';
import { misnamedChartFiles } from '../helm/rules/chart-file.js';
import { incompleteCharts } from '../helm/rules/chart-metadata.js';
import { rules as helmRules } from '../helm/rules/index.js';
import { releasesWithSchema } from '../helm/rules/values-schema.js';
import { chartTemplates } from '../helm/templates.js';
import { valuesFiles } from '../helm/values-files.js';
import { assemblies, builders } from '../kustomize/index.js';
import { targets } from '../target.js';
import { gitopsNames } from './names.js';
import { allTargets, builtByTools, deliveryLinks } from './targets.js';

/** Flux and Argo CD, and what each cluster gets from them or from plain Kustomize. */
export const gitops: System = {
  name: 'gitops',
  rules: [...fluxRules, ...argoRules, ...helmRules, ...rules],
  reads: [incompleteCharts, misnamedChartFiles, releasesWithSchema, valuesFiles, chartTemplates],
  supplies: [
    supply(targets, allTargets),
    supply(links, deliveryLinks),
    supply(nameSources, () => [gitopsNames]),
    supply(builders, builtByTools),
    supply(assemblies, artifactCopies),
    supply(helmReleases, allReleases),
  ],
};
