import { arm } from '../../reference/devices/arm.js';
import { createEndpoint } from '../../reference/runtime/endpoint.js';
import { digest } from '../../schemas/digest.js';

const ENDPOINT_ID = 'mhs://localhost:7400';
const HARDWARE_ID = `${ENDPOINT_ID}/twins/hardware`;

export const OPERATOR = { id: 'operator:twins', kind: 'operator' };

/** The reference arm, declared in another mode. */
function armAs(name, mode, declare) {
  const { manifest, bridge } = arm(ENDPOINT_ID, false, 0);
  Object.assign(manifest, { device_id: `${ENDPOINT_ID}/twins/${name}`, mode, models: [HARDWARE_ID] });
  manifest.profile.operating_notes = [`Mode: ${mode}.`];
  manifest.capabilities = manifest.capabilities.filter(({ resource }) => resource === 'arm');
  const pose = manifest.capabilities.find(({ capability_id }) => capability_id === 'cap.motion.cartesian_pose.v1');
  pose.limits['position.z'] = { ...pose.limits['position.x'] };
  const home = manifest.capabilities.find(({ capability_id }) => capability_id === 'cap.motion.home.v1');
  home.limits = { speed_scale: { min: 0, max: 1, unit: '1' } };
  declare(manifest, pose);
  return { manifest, bridge };
}

function simulator({ fidelity }) {
  const metrics = { joint_rmse_rad: 0 };
  fidelity.fidelity_level = 'F3';
  fidelity.validation = {
    against_device: HARDWARE_ID,
    metrics,
    validated_at: '2026-01-05T10:00:00Z',
    evidence_ref: digest(metrics),
  };
}

const ledBy = (side) => (manifest) => Object.assign(manifest.fidelity, { authority: { arm: side, world: 'model' } });

/** One arm as a validated simulator, as the attended R3 hardware that it models, and as a hybrid led by either side. */
export function twins({ heightUnlimited = false, ...options } = {}) {
  function hardware(manifest, pose) {
    delete manifest.fidelity;
    delete manifest.models;
    manifest.access = { requires_human_present: true };
    manifest.safety.risk_class = 'R3';
    pose.semantics = { risk_class: 'R3' };
    if (heightUnlimited) delete pose.limits['position.z'];
  }
  return createEndpoint({
    devices: [
      armAs('simulator', 'simulated', simulator),
      armAs('hardware', 'hardware', hardware),
      armAs('model-led', 'hybrid', ledBy('model')),
      armAs('hardware-led', 'hybrid', ledBy('hardware')),
    ],
    armed: true,
    approvalVerifier: ({ principal }) => principal !== 'mhs-conformance:nobody',
    localPrincipal: OPERATOR,
    ...options,
  });
}
