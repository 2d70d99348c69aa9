export const ULID = '01HZY0000000000000000000AB';
export const DIGEST = `sha256:${'0'.repeat(64)}`;

export const receipt = {
  receipt_id: ULID,
  command_id: ULID,
  session_id: 'mhs_s_1',
  endpoint_id: 'mhs://localhost',
  device_id: 'mhs://localhost/pump',
  capability_id: 'cap.motion.stop.v1',
  input_digest: DIGEST,
  status: 'completed',
  mode: 'simulated',
  accepted_at: '2026-01-01T00:00:00Z',
};

export const manifest = {
  mhs_version: '1.0',
  device_id: 'mhs://localhost/pump',
  instance_id: ULID,
  display_name: 'Pump',
  mode: 'hardware',
  resources: [{ resource_id: 'pump', kind: 'lab.pump', state_schema: {} }],
  capabilities: [{ capability_id: 'cap.motion.stop.v1', resource: 'pump' }],
  safety: {
    risk_class: 'R1',
    estop: { kind: 'software', latching: true },
    safe_state: { description: 'off', achieved_by: [] },
  },
};
