import { digest } from '../../schemas/digest.js';
import { linkDigest } from '../../schemas/evidence.js';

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

export function bundleOf(bodies) {
  const genesis_document = {
    endpoint_id: 'mhs://localhost',
    created_at: 'now',
    mhs_version: '1.0',
    instance_salt: 's',
  };
  const genesis_digest = digest(genesis_document);
  let head_digest = genesis_digest;
  const receipts = bodies.map((body, index) => {
    const prev_digest = head_digest;
    head_digest = linkDigest(body, prev_digest);
    return { ...body, evidence: { seq: index + 1, prev_digest, digest: head_digest } };
  });
  const genesis = { kind: 'genesis', seq: 0, genesis_document, digest: genesis_digest };
  return { bundle_version: '1.0.0', endpoint_info: { genesis_digest }, genesis, receipts, head_digest };
}
