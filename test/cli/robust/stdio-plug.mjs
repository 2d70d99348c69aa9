// The child of a mock driver. Its stdin, stdout and stderr lead to the test, which decides what they carry.
import { spawn } from 'node:child_process';
import { connect } from 'node:net';

const [port, role] = process.argv.slice(2);

function line(name) {
  const socket = connect({ port: Number(port), host: '127.0.0.1', noDelay: true });
  socket.write(name);
  return socket.on('error', () => process.exit(1));
}

if (role !== undefined) process.on('SIGTERM', () => undefined);
if (role === 'worker') {
  line('w')
    .on('close', () => process.exit(1))
    .resume();
} else {
  if (role === 'stubborn') spawn(process.execPath, [process.argv[1], port, 'worker'], { stdio: 'inherit' });
  const [frames, log] = [line('f'), line('l')];
  frames.pipe(process.stdout);
  log.pipe(process.stderr);
  process.stdin.pipe(frames, { end: role !== 'stubborn' });
  const ended = (socket) => new Promise((resolve) => socket.on('end', resolve));
  await Promise.all([ended(frames), ended(log)]);
  process.stdout.write('', () => process.stderr.write('', () => process.exit(7)));
}
