export { manifestsIn, type Manifest, type Manifests } from './manifest.js';
