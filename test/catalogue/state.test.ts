import { describe, expect, it } from 'vitest';
import { fixtureProblems } from '../../catalogue/fixture-problems.js';
import { boundInputs, variedInputs } from '../../catalogue/probes/inside-inputs.js';
import { counterparts } from '../../catalogue/state/counterparts.js';
import { stateFields } from '../../catalogue/state/fields.js';
import { converted } from '../../catalogue/state/units.js';
import { resolveSubject } from '../../catalogue/subject.js';
import { arm } from '../../reference/devices/arm.js';
import { conveyor } from '../../reference/devices/conveyor.js';
import { parseFixtures } from '../../schemas/user-files.js';

const ENDPOINT = 'mhs://localhost';
const START = 'x-cap.mhs-reference.start.v1';
const belt = conveyor(ENDPOINT, false).manifest;
const bound = (manifest, id) => resolveSubject([manifest], {}).bindings.find((one) => one.capability_id === id);

it.each([
  [37, 'Cel', 'K', 310.15],
  [212, '[degF]', 'Cel', 100],
  [2, 'mL', 'uL', 2000],
  [180, 'deg', 'rad', Number(Math.PI.toPrecision(12))],
  [60, '/min', 'Hz', 1],
  [1, 'm/min', 'mm/s', 16.6666666667],
  [1, 'mbar', 'Pa', 100],
  [50, '%', '1', 0.5],
  [1, 'mm', 's', undefined],
])('%d %s in %s is %s', (value, from, to, wanted) => expect(converted(value, from, to)).toBe(wanted));

it('a difference of temperature keeps its size', () => expect(converted(5, 'K', 'Cel', true)).toBe(5));

describe('the counterpart of an input', () => {
  const found = (state, properties = {}) => {
    const device = { ...belt, resources: [{ resource_id: 'belt', state_schema: { properties } }] };
    return counterparts(bound(belt, START), { speed_mm_s: 50 }, stateFields(device, { belt: state }), {});
  };

  it('may be nested, and in another unit', () => {
    const drive = { properties: { speed: { type: 'number', 'x-mhs-unit': 'm/s' } } };
    expect(found({ drive: { speed: 0.05 } }, { drive })).toMatchObject([{ path: 'drive.speed', wanted: 0.05, off: 0 }]);
  });

  it('is none where two fields fit, or the quantity is another', () => {
    expect(found({ left: { speed: 1 }, right: { speed: 2 } })).toEqual([]);
    expect(found({ speed: 1 }, { speed: { type: 'number', 'x-mhs-unit': '/min' } })).toEqual([]);
  });
});

it('varied inputs differ in every element, and bound inputs lie on each bound', () => {
  const joints = bound(arm(ENDPOINT, false, 0).manifest, 'cap.motion.joint_position.v1');
  expect(new Set(variedInputs(joints, ['joint_positions']).flatMap((input) => input.joint_positions)).size).toBe(4);
  expect(boundInputs(bound(belt, START)).map(({ input }) => input)).toEqual([{ speed_mm_s: 0 }, { speed_mm_s: 200 }]);
});

describe('fixtures that say what the state holds', () => {
  const errors = (document) => {
    const fixtures = parseFixtures(document, 'the fixtures');
    return fixtureProblems(fixtures, resolveSubject([belt], { fixtures }).bindings).errors;
  };

  it('are taken by resource, and by device', () => {
    expect(errors({ safe_state: { belt: { speed_mm_s: 0 } } })).toEqual([]);
    expect(errors({ safe_state: { [belt.device_id]: { belt: { speed_mm_s: 0 } } } })).toEqual([]);
  });

  it.each([
    [{ safe_state: { blet: { speed_mm_s: 0 } } }, /no resource or device blet; .*belt/],
    [{ safe_state: { belt: { speed_mm: 0 } } }, /has no belt.speed_mm; .*speed_mm_s/],
    [{ safe_state: { belt: { speed_mm_s: '0' } } }, /belt.speed_mm_s is never "0"/],
    [{ safe_state: { [belt.device_id]: { belt: 0 } } }, /belt names no value/],
    [{ [START]: { valid: { speed_mm_s: 5 }, expect: { drum: { speed: 5 } } } }, /expect: .* has no resource drum/],
  ])('refuse %j', (document, message) => expect(errors(document).join()).toMatch(message));

  it('refuse an expect without its input', () => {
    expect(() => errors({ [START]: { expect: { belt: { speed_mm_s: 5 } } } })).toThrow(/valid/);
  });
});
