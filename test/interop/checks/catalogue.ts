import assert from 'node:assert/strict';
import { CLASSES, classOf } from '../../../catalogue/classes.js';
import { importCatalogue } from '../../../generators/import-catalogue.js';
import { lineJson } from '../../../generators/line-json.js';
import { checkValue } from '../../../schemas/device-schema.js';
import { readJsonFile } from '../../../schemas/input-file.js';
import { asList, asObject, type JsonObject } from '../../../schemas/json.js';
import { packageFile } from '../../../schemas/package-file.js';
import type { OfficialData } from '../official-data.js';

/** Read straight from the official entry, so that a fault of the importer cannot hide on both sides. */
function assertSameFacts(theirs: JsonObject): void {
  const ours = classOf(theirs.capability_id);
  assert.ok(ours, `${theirs.capability_id} is not in our catalogue`);
  const fieldsOf = (schema: unknown) => [Object.keys(asObject(asObject(schema).properties)), asObject(schema).required];
  const factsOf = (entry: JsonObject) => ({
    id: entry.capability_id,
    verb: entry.verb,
    risk: entry.risk_class ?? 'R0',
    permit: entry.requires_permit === true,
    kinds: entry.resource_kinds,
    input: fieldsOf(entry.input_schema),
    output: fieldsOf(entry.output_schema),
    limits: Object.entries(asObject(entry.limits)).flatMap(([path, rule]) =>
      ['min', 'max', 'allowed']
        .filter((side) => side in asObject(rule))
        .map((side) => [path, side, asObject(rule)[side]]),
    ),
  });
  assert.deepEqual(factsOf(ours), factsOf(theirs));
}

export default function* catalogue(data: OfficialData) {
  const official = data.file('capabilities.json').json;
  const classes = asList(official.capabilities).map(asObject);
  yield [
    'our catalogue is what the importer makes of capabilities.json',
    () => {
      const imported = JSON.parse(lineJson(importCatalogue(official)));
      assert.deepEqual(readJsonFile(packageFile('catalogue', 'classes.json')), imported);
    },
  ];
  yield [
    'each class has the official verb, risk, permit, kinds, fields and limits',
    () => {
      assert.equal(CLASSES.length, classes.length);
      classes.forEach(assertSameFacts);
      return `${classes.length} classes`;
    },
  ];
  yield [
    "each class's schemas are usable, and its examples meet its input schema",
    () => {
      for (const { capability_id: id, input_schema = null, output_schema = null, examples } of classes) {
        for (const schema of [input_schema, output_schema]) assert.equal(checkValue(schema, {}).unusable, undefined);
        for (const example of asList(examples)) {
          assert.deepEqual({ id, ...checkValue(input_schema, example) }, { id, valid: true, errors: [] });
        }
      }
    },
  ];
}
