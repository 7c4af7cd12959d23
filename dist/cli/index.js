#!/usr/bin/env node
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
const BUNDLE = join(import.meta.dirname, 'bundle/index.js');
const require = createRequire(BUNDLE);
// An import would load Node's streams and promises too.
const fs = require('node:fs');
function isInWorkTree(folder) {
    return fs.existsSync(join(folder, '.git')) || (folder !== dirname(folder) && isInWorkTree(dirname(folder)));
}
/** Bytecode is run unchecked, so it is kept only where neither another user nor a checkout can have put it. */
function cachePath() {
    const user = process.getuid?.();
    const parent = fs.realpathSync(tmpdir());
    if (user === undefined || process.env.NODE_DISABLE_COMPILE_CACHE || isInWorkTree(parent))
        return undefined;
    const folder = join(parent, `cluster-preflight-${user}`);
    if (!fs.existsSync(folder))
        fs.mkdirSync(folder, { mode: 0o700 });
    const stats = fs.lstatSync(folder);
    if (!stats.isDirectory() || stats.uid !== user || (stats.mode & 0o077) !== 0)
        return undefined;
    const { ino, ctimeMs } = fs.statSync(BUNDLE);
    return join(folder, [process.version, process.arch, ino, ctimeMs].join('-'));
}
/** A cache that cannot be read or written costs only time. */
function ifPossible(action) {
    try {
        return action();
    }
    catch {
        return undefined;
    }
}
function save(path, script) {
    const draft = `${path}.${process.pid}`;
    fs.writeFileSync(draft, script.createCachedData());
    fs.renameSync(draft, path);
}
const path = ifPossible(cachePath);
const cachedData = path === undefined ? undefined : ifPossible(() => fs.readFileSync(path));
const code = `(function (module, require, __dirname) {${fs.readFileSync(BUNDLE, 'latin1')}\n})`;
const script = new Script(code, { filename: BUNDLE, cachedData });
// Only what ran has bytecode, and printing the help or the version runs next to nothing.
const isWorthSaving = !process.argv.some((argument) => /^(-h|--help|--version)$/.test(argument));
if (path !== undefined && isWorthSaving && (!cachedData || script.cachedDataRejected))
    process.on('exit', () => ifPossible(() => save(path, script)));
script.runInThisContext()({ exports: {} }, require, dirname(BUNDLE));
