// The one place that says where the project is published.

const REPOSITORY = 'cluster-preflight/cluster-preflight';
const MAJOR_TAG = 'v1';

export const ACTION = `${REPOSITORY}@${MAJOR_TAG}`;
export const MANUAL = `https://github.com/${REPOSITORY}/blob/${MAJOR_TAG}/docs`;
export const SCHEMAS = `https://raw.githubusercontent.com/${REPOSITORY}/${MAJOR_TAG}/schemas`;
