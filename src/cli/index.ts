#!/usr/bin/env node
import module from 'node:module';

// Compiling is much of a small check. Node 20 has no such cache.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();

await import('./main.js');
