export { addMetallbPools, type PoolSource } from './pool.js';
