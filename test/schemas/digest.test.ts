import { describe, expect, it } from 'vitest';
import { digest, inputDigest, manifestDigest, stateHash, withoutExclusions } from '../../schemas/digest.js';

describe('digests that OpenMHS has published', () => {
  it.each([
    [
      'cap.world.step.v1',
      'workcell',
      { ticks: 10 },
      '684c5702f2e54b199edcd91e4934d2ee2febfde52f3b7508c6c816eb716c7f95',
    ],
    [
      'cap.fluid.transfer.v1',
      'pipette',
      { source_well: 'A1', destination_well: 'B1', volume_ul: 10 },
      '6beeeaff04f6df2f39f26605cb16351c3c7b459daa8046c8e02e7dbfe43b13df',
    ],
    [
      'cap.motion.joint_position.v1',
      'arm',
      { joint_positions_deg: [0, 0] },
      '011e841810caad9dad73ee16f3547146f746ca04377c05d7c9568dacdcb91eae',
    ],
  ])('the input of %s', (capability, resource, input, hex) => {
    expect(inputDigest(capability, resource, input)).toBe(`sha256:${hex}`);
  });

  it("a pipette's state, with or without an excluded clock", () => {
    const tips = { tip_loaded: true, tip_volume_ul: 0, tip_capacity_ul: 200, tips_remaining: 7, tips_used: 0 };
    const state = { ...tips, cycles: 0, mode: 'idle' };
    const published = 'sha256:857ac14f22a219cab2637a0e695edbd020597aeb3ee5dca33fc7147d91c5dfa3';
    expect(stateHash(state)).toBe(published);
    expect(stateHash({ ...state, mono_ms: 5 }, ['/mono_ms'])).toBe(published);
  });
});

describe('withoutExclusions', () => {
  it.each([
    [['/a/0', '/a/0'], { a: [3], 'b/c': 1, d: { 0: 1 } }],
    [['/b~1c', '/d/0'], { a: [1, 2, 3], d: {} }],
    [['/absent/deep', '/a/9', '/*', '', '/', '#', '#/'], { a: [1, 2, 3], 'b/c': 1, d: { 0: 1 } }],
    [['a', '#/d/0', '#b~1c'], { d: {} }],
    [['a/1', 'b/c'], { a: [1, 3], 'b/c': 1, d: { 0: 1 } }],
  ])('deletes %j in order, from a copy', (pointers, rest) => {
    const state = { a: [1, 2, 3], 'b/c': 1, d: { 0: 1 } };
    expect(withoutExclusions(state, pointers)).toEqual(rest);
    expect(state).toEqual({ a: [1, 2, 3], 'b/c': 1, d: { 0: 1 } });
  });
});

it('manifestDigest sees the contracts, and neither their order nor their live state', () => {
  const first = { device_id: 'mhs://h/a', resources: [{ resource_id: 'r' }] };
  const live = { ...first, instance_id: 'x', resources: [{ resource_id: 'r', state: { n: 1 }, revision: 4 }] };
  const second = { device_id: 'mhs://h/b' };
  expect(manifestDigest([second, live])).toBe(digest([first, second]));
  expect(manifestDigest([{ ...first, mode: 'hardware' }])).not.toBe(manifestDigest([first]));
});
