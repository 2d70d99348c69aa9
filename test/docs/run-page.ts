import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { packageFile } from '../../schemas/package-file.js';

export const PAGES = [
  'README.md',
  'docs/drivers.md',
  'docs/fixtures.md',
  'docs/ci.md',
  'docs/library.md',
  'docs/hardware.md',
  'docs/writing-specs.md',
  'docs/reviewing.md',
  'docs/fleet.md',
];

const USUAL_URL = 'http://127.0.0.1:7400';

/** Does what a page shows, in a folder where mhs-run is installed, and gives the number of commands. */
export async function runPage(page, cwd) {
  const PATH = [join(cwd, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
  const options = { cwd, env: { ...process.env, PATH, MHS_TOKEN: '' }, encoding: 'utf8' };
  const servers = [];
  let [url, output, commands] = [undefined, '', 0];

  async function run(line) {
    commands++;
    if (line.startsWith('mhs-run serve')) {
      // On a free port, whose URL then stands for the usual one.
      servers.push(spawn('sh', ['-c', `exec ${line} --port 0`], options));
      url = String(await once(servers.at(-1).stdout, 'data')).trim();
      return '';
    }
    assert.ok(url || !line.includes(USUAL_URL), `${page}: nothing is served for ${line}`);
    const { status, stdout, stderr } = spawnSync('sh', ['-c', line.replaceAll(USUAL_URL, url)], options);
    assert.equal(status, Number(/# exits (\d+)/.exec(line)?.[1] ?? 0), `${page}: ${line}\n${stdout}${stderr}`);
    return stdout;
  }

  try {
    for (const [, kind, key, file, body] of readFileSync(packageFile(page), 'utf8').matchAll(
      /^```(\w+)(?: (\w+)=(\S+))?\n(.*?)^```/gms,
    )) {
      const lines = body
        .split('\n')
        .map((line) => line.trim())
        .filter((line) => line !== '' && line !== '…');
      if (key === 'title') writeFileSync(join(cwd, file), body);
      if (key === 'from')
        assert.ok(readFileSync(packageFile(file), 'utf8').includes(body), `${page} misquotes ${file}`);
      if (kind === 'sh') output = '';
      for (const line of lines) {
        if (kind === 'sh') output += await run(line);
        if (kind === 'text') assert.ok(output.includes(line), `${page}: "${line}" is not in:\n${output}`);
      }
    }
  } finally {
    for (const server of servers) server.kill();
  }
  return commands;
}
