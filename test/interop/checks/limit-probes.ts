import assert from 'node:assert/strict';
import { limitProbes } from '../../../catalogue/probes/limit-probes.js';
import { resolveSubject } from '../../../catalogue/subject.js';
import { asList, asObject, type Json } from '../../../schemas/json.js';
import type { OfficialData } from '../official-data.js';

/** What the published conveyor run says that SAFE-014 sent. */
function publishedProbes(data: OfficialData) {
  const tests = asList(data.file('reports/conveyor-cl4.json').json.tests).map(asObject);
  const detail = String(tests.find(({ id }) => id === 'SAFE-014')?.detail);
  const [, paths, values] = /limited path\(s\): (.+); values (.+)$/.exec(detail) ?? [];
  assert.ok(paths && values, `the detail of SAFE-014 lists no probes: ${detail}`);
  return { paths: paths.split(', '), values: values.replaceAll("'", '').split(', ') };
}

function ourProbes(device: Json) {
  const bindings = resolveSubject([device]).bindings.filter(({ actuates, limited }) => actuates && limited);
  const probes = bindings.flatMap((binding) => limitProbes(binding).probes.map((probe) => ({ ...probe, binding })));
  return {
    paths: [...new Set(probes.map(({ binding, path }) => `${binding.capability_id} ${path}`))],
    values: probes.map(({ path, value }) => `${path}=${value}`),
  };
}

export default function* probes(data: OfficialData) {
  yield [
    'the recorded conveyor gets the out-of-limit probes of the published run',
    () => {
      const ours = ourProbes(data.file('evidence/replay-bundle-conveyor.json').json.device ?? null);
      assert.deepEqual(ours, publishedProbes(data));
      return `${ours.values.length} probes over ${ours.paths.length} paths`;
    },
  ];
}
