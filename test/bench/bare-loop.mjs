// The least that a client can do: the same 1,000 reads as specs/TBENCH-001.yaml, over one kept-alive connection.
import { Agent, request } from 'node:http';

const url = new URL('/mhs/v1/rpc', process.argv[2]);
const options = {
  method: 'POST',
  agent: new Agent({ keepAlive: true }),
  headers: { 'content-type': 'application/json' },
};
let id = 0;

function call(method, params) {
  return new Promise((resolve, reject) => {
    const onResponse = (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk));
      response.on('end', () => resolve(JSON.parse(Buffer.concat(chunks)).result));
    };
    request(url, options, onResponse)
      .on('error', reject)
      .end(JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params }));
  });
}

await call('mhs.hello', { client: { name: 'bench', version: '1' }, protocol_versions: ['1.0'] });
const [{ device_id, mode }] = (await call('mhs.devices.list', {})).devices;
const { session_id } = await call('mhs.session.open', {
  principal: { id: 'bench', kind: 'agent' },
  device_ids: [device_id],
  capabilities: ['cap.world.step.v1'],
  mode,
});
for (let count = 0; count < 1000; count++) {
  const { revision } = await call('mhs.resource.read', {
    session_id,
    device_id,
    resource_id: 'workcell',
    deadline_ms: 5000,
  });
  if (!(revision >= 0)) throw new Error('no revision');
}
await call('mhs.session.close', { session_id });
