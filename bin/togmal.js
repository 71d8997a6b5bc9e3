#!/usr/bin/env node
import './require-node.js';
import { existsSync } from 'node:fs';
import module from 'node:module';

const cli = new URL('../out/main/cli.js', import.meta.url);

if (!existsSync(cli)) {
  console.error('togmal has not been built yet. Run: npm run build');
  process.exit(1);
}

module.enableCompileCache();
await import(cli);
