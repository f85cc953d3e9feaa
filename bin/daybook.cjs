#!/usr/bin/env node
const { loadChunk } = require('./load-chunk.cjs');

// Hooks run on every prompt, so they skip the command-line parser and all that it loads.
const isHook = process.argv[2] === 'hook' && /^[a-z]+$/.test(process.argv[3] ?? '');
loadChunk(isHook ? './hook.cjs' : './cli.cjs').main(process.argv.slice(isHook ? 3 : 2));
