import { execFileSync } from 'node:child_process';

/** Reads a local git repository. A blob that several commits share is read once, and is one object in all of them. */
export class Clone {
  #blobs = new Map();

  constructor(path) {
    this.path = path;
  }

  #run(args, input) {
    return execFileSync('git', ['-C', this.path, ...args], { input, maxBuffer: 2 ** 30, stdio: 'pipe' });
  }

  lines(...args) {
    return this.#run(args).toString().split('\n').filter(Boolean);
  }

  /** The text files of a commit that `wanted` matches, each `{ path, text }`. */
  tree(commit, wanted = /^(roles|playbooks|extra_playbooks|inventory\/sample)\/|^[^/]+\.yml$|cilium\.md$/) {
    const entries = this.lines('ls-tree', '-r', commit)
      .map((line) => /^100\d+ blob (?<id>\w+)\t(?<path>.*)$/.exec(line)?.groups)
      .filter((entry) => entry && wanted.test(entry.path) && !/\/(molecule|tests)\//.test(entry.path));
    const missing = entries.filter(({ id, path }) => !this.#blobs.has(id + path));
    const output = this.#run(['cat-file', '--batch'], missing.map(({ id }) => `${id}\n`).join(''));
    let offset = 0;
    for (const { id, path } of missing) {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('utf8', offset, start).split(' ')[2]);
      if (Number.isNaN(size)) throw new Error(`${this.path} lacks ${path} of ${commit}`);
      this.#blobs.set(id + path, { path, text: output.toString('utf8', start, start + size) });
      offset = start + size + 1;
    }
    return entries.map(({ id, path }) => this.#blobs.get(id + path));
  }
}

/** Computes once for each file. */
export function perFile(compute) {
  const cache = new WeakMap();
  return (file) => {
    if (!cache.has(file)) cache.set(file, compute(file));
    return cache.get(file);
  };
}
