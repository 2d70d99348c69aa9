process.on('exit', () => require('node:fs').writeSync(2, `peak_kib=${process.resourceUsage().maxRSS}\n`));
