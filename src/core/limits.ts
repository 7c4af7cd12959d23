/** Bounds on untrusted input, each far above real use. docs/limits.md lists them for users. */
export const LIMITS = {
  fileBytes: 32 * 1024 * 1024,
  /** A file larger than this is recognised by its opening text alone. */
  sniffBytes: 1024 * 1024,
  linkHops: 40,
  nesting: 200,
  /** Keys, values and items in one file; a mapping or list counts as three. */
  values: 4_000_000,
  keysInMapping: 250_000,
  aliasExpansion: 4_000_000,
  /** Tokens in one file outside plain block YAML, which take the slow, general parser. */
  yamlTokens: 600_000,
  tomlCharacters: 750_000,
  hclTokens: 500_000,
  /** Also bounds the hosts of one inventory, however they are written. */
  hostsFromRanges: 250_000,
  templateTokens: 500_000,
  templateSteps: 200_000,
  /** For all the templates in one inventory's variables together. */
  inventoryTemplateSteps: 20_000_000,
  /** How long a chain of variables that read one another is followed. */
  variableReferences: 50,
  /** How far a play is followed through includes and roles. */
  includeDepth: 30,
  tasksInPlay: 20_000,
  /** The long plays of one playbook share this equally. */
  tasksInPlaybook: 60_000,
  /** Faults that are reported for one document against one schema, and by one rule for one file. */
  violations: 10_000,
  /** Values that are compared with a schema from the repository, for one document. */
  schemaSteps: 100_000,
  schemaStepsOfValue: 100,
  /** Required fields that are reported for one mapping. */
  missingFields: 20,
  /** The choices, or the fields on one level, among which the intended one is looked for. */
  schemaCandidates: 5_000,
  policySeconds: 5,
  policyReferences: 10_000,
  /** Distinct renderings of one task's template for one inventory, and of all templates in a run. */
  renderingsOfTask: 100,
  renderings: 5_000,
  /** The hosts for which one task's conditions are evaluated, where they differ from host to host. */
  hostsOfTask: 1_000,
  /** The values in all the patches of one machine, and of all the machines that one file or command describes. */
  machineValues: 10_000,
  clusterMachineValues: 500_000,
  /** What one operation of a patch may copy. */
  copiedValues: 10_000,
  /** Kustomizations inside one another, the components that one applies, and the objects that it builds. */
  kustomizeDepth: 50,
  kustomizeComponents: 500,
  builtObjects: 20_000,
  /** Its patches, replacements and images times its objects: each is tried on each. */
  patchTrials: 2_000_000,
  /** The objects of all bases, counted wherever they are included. Past it, only small bases are followed. */
  includedObjects: 1_000_000,
  objectsOfSmallBase: 100,
  /** Flux Kustomizations or Argo CD Applications that apply one another, and how many one root may lead to. */
  deliveryDepth: 20,
  deliveries: 2_000,
  deliveredObjects: 50_000,
  /** From one ApplicationSet. */
  generatedApplications: 1_000,
  /** How often its generators are run: a matrix runs the second for each result of the first. */
  generatorRuns: 2_000,
  /** What Flux's variables may add to one value, and to all the values of one Kustomization. A replacement copies no longer text. */
  substitutedCharacters: 65_536,
  substitutedInAll: 4_000_000,
  /** From the ConfigMaps and Secrets of one Flux Kustomization. */
  fluxVariables: 2_000,
  /** The files, ConfigMaps and parameters from which one Helm release takes values. */
  valuesLayers: 500,
} as const;
