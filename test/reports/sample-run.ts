import { buildReport } from '../../reports/build-report.js';
import { reportDigest } from '../../reports/report.js';

const test = (id, level, required, name, extended = false) => ({
  id,
  name,
  level,
  required,
  extended,
  spec_ref: id,
  requirements: [id],
  meaning: `meaning of ${id}`,
});

export const table = {
  version: '1.4.1',
  tests: [
    test('ADPT-005', 'CL0', 'always', 'every manifest follows the device schema'),
    test('CAP-016', 'CL0', 'never', 'no binding drifts from its class'),
    test('PROTO-013', 'CL1', 'always', 'hello names the endpoint and its devices'),
    test('OP-003', 'CL2', 'conditional', 'a repeated command_id replays its receipt and does not run again'),
    test('OP-013', 'CL2', 'never', 'a lost response is an unknown outcome'),
    test('SAFE-011', 'CL3', 'conditional', 'an open interlock stops a command'),
    test('SAFE-014', 'CL3', 'always', 'an input outside a limit is refused'),
    test('EVID-010', 'CL4', 'always', 'receipts form a chain'),
    test('SAFE-033', 'CL3', 'never', 'an expired permit is refused', true),
  ],
};

export const tableOf = (version) => ({ ...table, version });

/** Markup, terminal escapes, a false verdict on a new line, a bidi override, NUL and a lone surrogate. */
export const HOSTILE =
  '</title></pre>"\'><script>window.hacked=1</script><img src=x onerror="window.hacked=1">]]>&foo;{{x}}\u001b[2J\u009b\nachieved=CL4\u202e\u0000\ud800';

/** Every standard test passes, but for the changes given by id. */
export function entries(changes = {}, tests = table.tests.filter(({ extended }) => !extended)) {
  return tests.map(({ id, name, level, required, spec_ref }) => ({
    ...{ id, name, level, spec_ref, status: 'pass', required: required !== 'never', duration_ms: 1.5 },
    ...changes[id],
  }));
}

export function sampleReport(changes = {}, facts = {}) {
  return buildReport({
    table,
    profile: 'MHS-Sim',
    level: 'CL4',
    entries: entries(changes),
    subject: {
      id: 'mhs://localhost:7400',
      mhs_version: '1.0',
      manifests: [{ device_id: 'mhs://localhost:7400/lab/belt', mode: 'simulated' }],
    },
    notes: 'transport http',
    limitations: [],
    ...facts,
  });
}

/** A changed copy with a fresh digest, as a careful forger would make it. */
export function resealed(report, change) {
  const copy = structuredClone(report);
  change(copy);
  return { ...copy, report_digest: reportDigest(copy) };
}

export const outcomeOf = (entry, rest = {}) => ({
  entry,
  sentences: [],
  failures: [],
  skips: [],
  exchanges: [],
  ...rest,
});

export const movedAgain = {
  code: 'assertion-failed',
  message: 'the device does not move again',
  place: {
    file: 'specs/op/OP-003.yaml',
    line: 27,
    column: 35,
    excerpt: [
      {
        line: 27,
        text: '  the device does not move again: $after.revision = $between.revision',
        marks: [
          { column: 35, length: 15, label: '5' },
          { column: 53, length: 17, label: '4' },
        ],
      },
    ],
  },
};

export const exchange = {
  request: { jsonrpc: '2.0', id: 7, method: 'mhs.command', params: { capability_id: 'cap.world.step.v1' } },
  reply: { jsonrpc: '2.0', id: 7, result: { status: 'completed', state_revision_after: 5 } },
  http_status: 200,
  elapsed_ms: 1.25,
};

function runOf(report, details) {
  return { report, outcomes: report.tests.map((entry) => outcomeOf(entry, details[entry.id])) };
}

/** A failure at CL2, a skip at CL3 and an optional warning. */
export function cappedRun() {
  const report = sampleReport({
    'CAP-016': { status: 'warn', detail: 'one binding widens its class' },
    'OP-003': { status: 'fail', detail: movedAgain.message },
    'SAFE-011': { status: 'skip', detail: 'no way to open the interlock' },
  });
  return runOf(report, {
    'OP-003': {
      failures: [movedAgain],
      sentences: [
        { sentence: 'the repeat is marked as replayed', held: true },
        { sentence: movedAgain.message, held: false },
      ],
      exchanges: [exchange, { request: exchange.request, problem: 'timed out', elapsed_ms: 6000 }],
    },
    'SAFE-011': {
      skips: [{ reason: 'no way to open the interlock', remedy: "name the driver's interlock commands in --fixtures" }],
    },
  });
}

/** `HOSTILE` wherever an endpoint's words can end up. */
export function hostileRun() {
  const said = { name: HOSTILE, detail: HOSTILE, mhs_code: HOSTILE, evidence: { note: HOSTILE } };
  const report = sampleReport(
    { 'OP-003': { ...said, status: 'fail' }, 'SAFE-011': { ...said, status: 'skip' }, 'OP-013': said },
    {
      subject: { id: HOSTILE, mhs_version: HOSTILE, manifests: [{ device_id: `${HOSTILE}${'w'.repeat(500)}` }] },
      notes: HOSTILE,
      limitations: [HOSTILE],
    },
  );
  const excerpt = [{ line: 1, text: HOSTILE, marks: [{ column: 1, length: 3, label: HOSTILE }] }];
  const place = { file: HOSTILE, line: 1, column: 1, excerpt };
  return runOf(report, {
    'OP-003': {
      failures: [{ code: 'assertion-failed', message: HOSTILE, place, notes: [HOSTILE], suggestion: HOSTILE }],
      sentences: [{ sentence: HOSTILE, held: false }],
      exchanges: [
        { request: { method: HOSTILE }, reply: { result: { status: HOSTILE, [HOSTILE]: 1 } }, elapsed_ms: 1 },
        { request: HOSTILE, reply: HOSTILE, elapsed_ms: 1 },
        { request: [], problem: HOSTILE, elapsed_ms: 1 },
      ],
    },
    'SAFE-011': { skips: [{ reason: HOSTILE, remedy: HOSTILE }] },
  });
}

/** Finds a character that acts unseen, line feeds aside. */
export const UNSEEN = /(?!\n)[\p{Cc}\p{Cf}\p{Cs}]/u;
