import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { quote } from 'shlex';
import { readLock } from '../../interpreter/compile/lock.js';
import { levelAwarded } from '../../reports/levels.js';
import { rowsOf } from '../support/doc-tables.js';
import { BIN, ourReport, PYTHON, SCRATCH, theirReport } from './subjects.js';

const verdictsOf = ({ tests }) => new Map(tests.map(({ id, status }) => [id, status]));

export function* sameVerdicts(subjects) {
  const explained = new Set(rowsOf('differences.md').map(([id, theirs, ours]) => `${id} ${theirs} ${ours}`));
  for (const { name, ours, theirs, env } of subjects) {
    yield [
      `verdicts: ${name}`,
      () => {
        const [our, their] = [ourReport(ours, env), theirReport(theirs, env)];
        const [ourVerdicts, theirVerdicts] = [our, their].map(verdictsOf);
        const differing = [...new Set([...theirVerdicts.keys(), ...ourVerdicts.keys()])]
          .filter((id) => ourVerdicts.get(id) !== theirVerdicts.get(id))
          .map((id) => `${id} ${theirVerdicts.get(id)} ${ourVerdicts.get(id)}`);
        const unexplained = differing.filter((difference) => !explained.has(difference));
        assert.ok(unexplained.length === 0, `not in docs/differences.md (test, theirs, ours): ${unexplained}`);
        assert.equal(our.level_achieved, their.level_achieved);
        return [our.level_achieved, ...differing].join('; ');
      },
    ];
  }
}

export function* againstOurReference() {
  for (const [subject, level] of Object.entries({ 'conveyor --test-profile': 'CL4', arm: 'CL4', lab: 'CL2' })) {
    const command = `${quote(process.execPath)} ${quote(BIN)} serve ${subject} --stdio`;
    yield [
      `their suite: our ${subject}`,
      () => {
        assert.equal(theirReport(['--command', command, '--level', 'CL4']).level_achieved, level);
        return level;
      },
    ];
  }
}

const packagesAmong = (subjects) => subjects.filter(({ ours }) => ours[0] === '--package');
const fleetOf = (packages, ...more) =>
  ourReport(['fleet', ...packages.map(({ ours }) => ours[1]), '--python', PYTHON, ...more]);

export function* fleetLevels(subjects) {
  const packages = packagesAmong(subjects);
  const levelsIn = (result) => Object.fromEntries(result.subjects.map(({ name, level }) => [name, level]));
  yield [
    'fleet: whole and in three shards, each package has the level of its own run',
    () => {
      const own = Object.fromEntries(packages.map(({ name, ours }) => [name, levelAwarded(ourReport(ours))]));
      assert.deepEqual(levelsIn(fleetOf(packages)), own);
      const shards = [1, 2, 3].map((index) => join(SCRATCH, `shard-${index}`));
      for (const [index, folder] of shards.entries())
        fleetOf(packages, '--shard', `${index + 1}/3`, '--out-dir', folder);
      assert.deepEqual(levelsIn(ourReport(['fleet', '--merge', ...shards])), own);
      return `${packages.length} packages`;
    },
  ];
}

const SERVED = ['-m', 'mhs.reference', 'conveyor', '--test-profile', '--quiet'];
const OVER_STDIO = ['--command', [PYTHON, ...SERVED, '--stdio'].map(quote).join(' '), '--level', 'CL4'];

/** Each run gets a server of its own. */
async function overHttp(reportOf, ...more) {
  const server = spawn(PYTHON, [...SERVED, '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const [ready] = await once(server.stdout, 'data');
    return reportOf(['--endpoint', /http:[^"\s]+/.exec(ready)[0], '--level', 'CL4', ...more]);
  } finally {
    server.kill();
  }
}

export function* extendedFindings(subjects) {
  const findings = new Set(rowsOf('sdk-findings.md').map(([id]) => id));
  function onlyFindings({ tests }) {
    const standard = new Set(readLock().tests.flatMap(({ id, extended }) => (extended ? [] : id)));
    const failed = tests.filter(({ id, status }) => status === 'fail' && !standard.has(id));
    const unknown = failed.filter(({ id }) => !findings.has(id)).map(({ id, detail }) => `${id}: ${detail}`);
    assert.ok(unknown.length === 0, `not in docs/sdk-findings.md:\n${unknown.join('\n')}`);
    return `${failed.length} known findings`;
  }
  for (const { name, ours, env } of subjects) {
    yield [`extended: ${name}`, () => onlyFindings(ourReport([...ours, '--extended'], env))];
  }
  yield ['extended: over stdio', () => onlyFindings(ourReport([...OVER_STDIO, '--extended']))];
  yield ['extended: over HTTP', async () => onlyFindings(await overHttp(ourReport, '--extended'))];
}

/** A benchmark, so a missed target is said and fails nothing. The two take turns. */
async function ratio(work, against, target, rounds) {
  const times = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of [work, against].entries()) times[index].push((await run()).ms);
  }
  const [ms, baseMs] = times.map((each) => Math.round(each.sort((a, b) => a - b)[rounds >> 1]));
  const missed = ms / baseMs > target ? ', MISSED' : '';
  return `${ms} ms against ${baseMs} ms: ${(ms / baseMs).toFixed(2)} ×, target ${target} ×${missed}`;
}

export function* speed(subjects) {
  const { name, ours, theirs, env } = subjects.find((subject) => subject.name === 'thermostat') ?? subjects.at(-1);
  const pairs = {
    'HTTP, against their suite': [() => overHttp(ourReport), () => overHttp(theirReport), 1, 5],
    [`--package ${name}, against their suite`]: [() => ourReport(ours, env), () => theirReport(theirs, env), 1, 9],
    [`--driver-tests on ${name}, against the standard run`]: [
      () => ourReport([...ours, '--driver-tests']),
      () => ourReport(ours),
      2,
      9,
    ],
    'a fleet of the packages, against a loop of their suite': [
      () => fleetOf(packagesAmong(subjects)),
      () => ({ ms: packagesAmong(subjects).reduce((sum, each) => sum + theirReport(each.theirs, each.env).ms, 0) }),
      0.5,
      3,
    ],
    '--extended over HTTP, against stdio': [
      () => overHttp(ourReport, '--extended'),
      () => ourReport([...OVER_STDIO, '--extended']),
      1.5,
      1,
    ],
  };
  for (const [what, pair] of Object.entries(pairs)) yield [`speed: ${what}`, () => ratio(...pair)];
}
