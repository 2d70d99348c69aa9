// Serves the example's bath once it has logged as many receipts as the argument says, and prints its URL.
import { serveHttp } from 'mhs-run/reference';
import { ulid } from 'ulid';
import createBath from '../../docs/example/bath.mjs';

const endpoint = createBath();
const { device_id, mode, capabilities } = endpoint.devices[0].manifest;
const { capability_id } = capabilities[0];
const call = async (method, params) =>
  JSON.parse((await endpoint.handle(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }))).frame).result;

await call('mhs.hello', { client: { name: 'bench', version: '1' }, protocol_versions: ['1.0'] });
const { session_id } = await call('mhs.session.open', {
  principal: { id: 'bench', kind: 'agent' },
  device_ids: [device_id],
  capabilities: [capability_id],
  mode,
});
for (let count = 0; count < Number(process.argv[2]); count++) {
  const input = { target_temperature: 20 + (count % 50) };
  const { status } = await call('mhs.command', {
    session_id,
    device_id,
    capability_id,
    input,
    command_id: ulid(),
    deadline_ms: 5000,
  });
  if (status !== 'completed') throw new Error(`a command ended ${status}`);
}
console.log((await serveHttp(endpoint, { port: 0 })).url);
