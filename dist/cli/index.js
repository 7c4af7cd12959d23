#!/usr/bin/env node
import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);
import module from"node:module";module.enableCompileCache?.();await import("../shared/main-7DWNMG7D.js");
