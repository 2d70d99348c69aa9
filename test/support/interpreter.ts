import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { meaningOf } from '../../interpreter/compile/meaning.js';
import { Loopback } from '../../interpreter/endpoint/transports/loopback.js';
import { settingsOf } from '../../interpreter/run/options.js';
import { runWhole } from '../../interpreter/run/run-report.js';
import { runTests } from '../../interpreter/run/run-tests.js';
import { selectTests } from '../../interpreter/run/select.js';

let standard: ReturnType<typeof compileSuite>;

function standardSuite() {
  standard ??= compileSuite();
  return standard;
}

/**
 * The ids of the packaged tests that have one of these words in them, or in a procedure that they use.
 * An expression is searched as its tree, so only single names can be found in it.
 */
export async function testsThatSay(words) {
  const { tests, procedures } = await standardSuite();
  return tests.filter(({ node }) => words.test(JSON.stringify(meaningOf(node, procedures)))).map(({ id }) => id);
}

function withLookups(run) {
  const entries = Object.fromEntries(run.outcomes.map(({ entry }) => [entry.id, entry]));
  const having = (status) =>
    Object.keys(entries)
      .filter((id) => entries[id].status === status)
      .sort();
  const failures = () => having('fail').map((id) => `${id}: ${entries[id].detail}`);
  return { ...run, entries, having, failures };
}

/** Runs the packaged suite, at CL4 unless told otherwise. */
export async function runStandard(source, options = {}) {
  return withLookups(await runWhole(await standardSuite(), source, settingsOf({ level: 'CL4', ...options })));
}

/** Runs one packaged test, and gives its entry. */
export async function runOnly(id, source, options = {}) {
  const suite = await standardSuite();
  const settings = settingsOf({ level: 'CL4', ...options });
  const run = await runTests(selectTests(suite, { level: 'CL4', only: [id] }), suite.procedures, source, settings);
  return withLookups(run).entries[id];
}

/** Compiles specs, given as text by id, in a folder of their own beside the packaged procedures. */
export async function compileTexts(texts) {
  const folder = mkdtempSync(join(tmpdir(), 'mhs-run-specs-'));
  try {
    for (const [id, text] of Object.entries(texts)) writeFileSync(join(folder, `${id}.yaml`), text);
    const tests = Object.fromEntries(Object.keys(texts).map((id) => [id, ['PROTO-001']]));
    writeFileSync(join(folder, 'traceability.json'), JSON.stringify({ tests }));
    return await compileSuite([folder]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function specText(id, sends, body) {
  return `id: ${id}\nname: a trial\nlevel: CL2\ngroup: OP\nsends: ${sends}\nspec_ref: [PROTO-001]\nrequired: true\n${body}`;
}

/** Runs trials, each `[sends, steps]` with its steps as data, in order. */
export async function runTrials(trials, source, options = {}) {
  const texts = trials.map(([sends, steps], index) => {
    const id = `TRY-${String(index).padStart(3, '0')}`;
    return [id, specText(id, sends, `steps: ${JSON.stringify(steps)}\nassertions: { it ran: $exists($hello) }\n`)];
  });
  const suite = await compileTexts(Object.fromEntries(texts));
  const run = await runTests(selectTests(suite, { level: 'CL4' }), suite.procedures, source, settingsOf(options));
  return { ...withLookups(run), verdicts: run.outcomes.map(({ entry }) => entry.status) };
}

/** The endpoint as a client on a wire sees it: no harness, and one endpoint for the whole run. */
export function plainClient(endpoint) {
  return { fresh: false, open: async () => ({ transport: new Loopback(endpoint), close: async () => undefined }) };
}

/** The endpoint behind `relay(request, forward)`, which gives the response; `forward(request)` asks the endpoint. */
export function behind(endpoint, relay) {
  return {
    devices: endpoint.devices,
    close: () => endpoint.close(),
    connect(onNotification) {
      const channel = endpoint.connect(onNotification);
      const forward = async (request) => JSON.parse((await channel.send(JSON.stringify(request))) ?? 'null');
      return {
        close: () => channel.close(),
        async send(frame) {
          const response = await relay(JSON.parse(frame), forward);
          return response === null ? undefined : JSON.stringify(response);
        },
      };
    },
  };
}
