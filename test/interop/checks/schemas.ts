import assert from 'node:assert/strict';
import { validatorOf } from '../../../schemas/fixed-validators.js';
import { asList, asObject, type Json } from '../../../schemas/json.js';
import { SCHEMA_PARTS, type SchemaName, schemaDocument } from '../../../schemas/schema-files.js';
import { schemaErrors } from '../../../schemas/validate.js';
import { formatPath, withValueAt } from '../../../schemas/value-path.js';
import { Generator } from '../mutation/generate.js';
import { mutationsOf } from '../mutation/mutate.js';
import { type OfficialSchemas, officialSchemas } from '../mutation/official-schemas.js';
import { seeded } from '../mutation/random.js';
import { vocabularyOf } from '../mutation/vocabulary.js';
import type { OfficialData } from '../official-data.js';

const SEED = 20260901;
const GENERATED = 120;

type Pair = [ours: SchemaName, theirs: string, published: Json[]];

function pairsOf(data: OfficialData): Pair[] {
  const read = (folder: string, prefix?: string) => data.files(folder, prefix).map(({ json }) => json);
  const recordings = read('evidence');
  const devices = recordings.map(({ device }) => device ?? null);
  return [
    ['manifest', 'device', [...read('manifests', 'device.'), ...devices, ...read('manifests/invalid', 'device.')]],
    ['receipt', 'receipt', recordings.flatMap(({ receipts }) => asList(receipts))],
    ['report', 'conformance-report', read('reports')],
    ['capability', 'capability', asList(data.file('capabilities.json').json.capabilities)],
    ['bundle', 'evidence-bundle', recordings.map(({ source_evidence }) => asObject(source_evidence))],
    ['site-limits', 'site-limits', read('manifests', 'site-limits.')],
    ['snapshot', 'snapshot', []],
    ['permit', 'permit', []],
    ['descriptor', 'endpoint-descriptor', []],
  ];
}

function compare([name, theirs, published]: Pair, official: OfficialSchemas): string {
  const address = official.addressOf(theirs);
  const [accepts, weAccept] = [official.validatorAt(address), validatorOf(name)];
  const random = seeded(SEED);
  const generator = new Generator(official, random);
  const generated = Array.from({ length: GENERATED }, () => generator.valid(address));
  const unreached = [...generator.declared].filter((member) => !generator.used.has(member));
  assert.deepEqual(unreached, [], 'no generated sample has these members');
  const samples = [...generated, ...published];
  for (const sample of samples) {
    const errors = schemaErrors(name, sample);
    assert.equal(errors.length === 0, accepts(sample), `${JSON.stringify(errors)} on ${JSON.stringify(sample)}`);
  }

  const theirDocuments = [theirs, 'defs', ...(name === 'manifest' ? ['reference'] : [])].map(official.addressOf);
  const ourDocuments = [name, ...(name === 'manifest' ? SCHEMA_PARTS : (['common'] as const))].map(schemaDocument);
  const vocabulary = vocabularyOf([...theirDocuments.map(official.schemaAt), ...ourDocuments], generated);
  const counts = { accepted: 0, refused: 0 };
  for (const { sample, path, value } of mutationsOf(samples.filter(accepts), vocabulary, random)) {
    const mutant = withValueAt(sample, path, value) ?? null;
    const verdict = accepts(mutant) ? 'accepted' : 'refused';
    counts[verdict]++;
    if (weAccept(mutant) === (verdict === 'accepted')) continue;
    assert.fail(`only the official schema ${verdict} ${formatPath(path)} = ${JSON.stringify(value).slice(0, 600)}`);
  }
  assert.ok(counts.accepted > 0 && counts.refused > 0, 'the mutations must fall on both sides');
  return `${samples.length} samples; of their mutations ${counts.accepted} accepted, ${counts.refused} refused`;
}

export default function* schemas(data: OfficialData) {
  const official = officialSchemas(data.files('schema'));
  for (const pair of pairsOf(data)) {
    yield [`our ${pair[0]} schema accepts and refuses as ${pair[1]}.schema.json does`, () => compare(pair, official)];
  }
}
